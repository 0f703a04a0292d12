"""A campaign's latest battles, deaths and news."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from campaigns.models import Battle, Unit
from campaigns.queries.campaign import Campaign
from league.core.writing.latest import SHOWN, Happening, Latest, with_the_news
from rules import words
from rules.grunt.settings import GRUNT, LEADER

MOST_NAMED = 3


def latest_in(campaign: Campaign) -> Latest:
    recent = campaign.fought[-SHOWN:]
    happenings = [*map(_result, recent), *_deaths(recent)]
    return with_the_news(campaign.competition, happenings, order=attrgetter("posted_at"))


def _result(battle: Battle) -> Happening:
    winner = next((army for side, army in battle.armies.items() if side == battle.winner), None)
    order, url = (battle.fought_at, battle.pk, 1), battle.get_absolute_url()
    return Happening(order, str(battle.turn or "Battle"), f"{battle.told}.", url, winner, battle.fought_at)


def _deaths(battles: Sequence[Battle]) -> Iterator[Happening]:
    """Grunts fall in every battle, so only those above them are news."""
    armies = {army.pk for battle in battles for army in battle.armies.values()}
    units = Unit.objects.filter(army__in=armies, fell_in__in=[each.uuid for each in battles], is_undone=False)
    fallen = sorted(units.exclude(rank=GRUNT), key=lambda unit: (unit.rank != LEADER, -unit.worth))
    for battle in battles:
        told = [
            f"{army} lost {_named(its)}."
            for army in battle.armies.values()
            if (its := [unit for unit in fallen if (unit.fell_in, unit.army_id) == (battle.uuid, army.pk)])
        ]
        if told:
            label, order = f"{battle.turn or 'Battle'} · the fallen", (battle.fought_at, battle.pk, 0)
            yield Happening(order, label, " ".join(told), battle.get_absolute_url())


def _named(units: Sequence[Unit]) -> str:
    named = map(_called, units[:MOST_NAMED])
    rest = units[MOST_NAMED:]
    return words.listed([*named, *[words.count(len(rest), "other")] * bool(rest)])


def _called(unit: Unit) -> str:
    if unit.name == LEADER:
        return "their Leader"
    return f"their Leader {unit}" if unit.rank == LEADER else unit.name
