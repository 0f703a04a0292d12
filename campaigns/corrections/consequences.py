"""What a correction cannot do, and what it leaves for the organiser to look at."""

from collections import Counter
from collections.abc import Iterator, Sequence

from campaigns.corrections.changed_since import marches
from campaigns.journal.book import BOOKS
from campaigns.models import Army
from campaigns.queries.battle_names import BattleNames
from campaigns.queries.campaign import Campaign
from league.core.journal.write import Write
from league.core.models import Competition, Entrant, Entry
from rules import words
from rules.grunt import entries as e
from rules.grunt.audit import kit_taken
from rules.grunt.settings import LEADER
from rules.grunt.story import tell_kit
from rules.refusal import Refusal


def refuse_to_refund(write: Write, entrants: Sequence[Entrant]) -> None:
    """A purchase that a later battle has used up cannot be withdrawn."""
    # Undoing an undoing withdraws again whatever the first correction did.
    corrections, latest = [], write.recorded[0].correction
    while latest:
        corrections.append(latest)
        latest = latest.undoes
    voided = Entry.objects.filter(kind=e.KitBought.kind, action__voided_by__correction__in=corrections)
    for army in entrants:
        things = dict(voided.filter(entrant=army).values_list("action__place", "data__thing"))
        book = BOOKS.steps(army) if things else []
        gone, marched, paid = things.keys() - {step.place for step in book}, marches(book), kit_taken(book)
        for battle in write.competition.battles.filter(uuid__in=marched) if gone else ():
            bought = (each for step in paid[battle.uuid] for each in step.entries)
            unpaid = Counter(battle.forces[battle.side_of(army)].kit)
            unpaid -= Counter(each.thing for each in bought if isinstance(each, e.KitBought))
            if kit := unpaid & Counter(things[place] for place in gone if place < marched[battle.uuid]):
                raise Refusal(
                    f"{army} took {tell_kit(kit)} to {BattleNames(write.competition)[battle.uuid]}, "
                    "which stays as it was played, so that cannot be refunded."
                )


def battles_in_the_way(competition: Competition, entrants: Sequence[Entrant]) -> Iterator[str]:
    """A correction leaves these as they are, so the organiser may have more to do."""
    ids = {each.pk for each in entrants}
    for battle in Campaign(competition).under_way:
        if battle.pair & ids and not battle.is_waiting:
            yield (
                f"{battle} is under way, with the armies that it was set up with. "
                "To change those, call it off."
            )
        elif battle.pair & ids and battle.turn and (out := battle.armies_out):
            yield (
                f"{battle} cannot be fought in turn {battle.turn.number}, since {words.listed(out)} are out. "
                "To draw other neighbours, choose Manage → Change this turn."
            )


def needless_leaders(competition: Competition, entrants: Sequence[Entrant]) -> Iterator[str]:
    """Those who joined during a battle to replace a Leader who, as the record now stands, had not fallen."""
    for row in Army.objects.filter(pk__in=[each.pk for each in entrants]):
        joined = {
            unit.id: (unit, entry.battle)
            for entry in BOOKS.read(row)
            if isinstance(entry, e.Fought)
            for unit in entry.joined
            if unit.rank == LEADER
        }
        stayed = set(row.units.filter(uuid__in=joined, is_undone=False).values_list("uuid", flat=True))
        for id, (unit, battle) in joined.items():
            if id not in stayed:
                yield (
                    f"{unit} joined {row} during {BattleNames(competition)[battle]}. The army still had "
                    "its Leader, so the new one served for that battle only."
                )
