"""An organiser's adjustments to a team. Each has a reason, which everyone sees."""

from uuid import UUID, uuid4

from django.db.models import QuerySet

from league.core.models import Action
from league.core.text import clean_name, clean_note
from league.core.write import Write, action
from league.dreadball.book import as_it_stands, enter
from league.dreadball.content import position_of, settings_of
from league.season.models import Team
from rules.dreadball import adjustment
from rules.refusal import Refusal


@action
def adjust_holdings(
    write: Write, *, team: Team, reason: str, cash: int = 0, cards: int = 0, dice: int = 0
) -> None:
    why, now, settings = _reason(write, reason), as_it_stands(write, team), settings_of(write.competition)
    entries = adjustment.holdings(now, cash=cash, cards=cards, dice=dice, reason=why, settings=settings)
    enter(write, team, now, entries, is_step=False)


@action
def adjust_xp(write: Write, *, team: Team, reason: str, player: UUID, change: int) -> None:
    why, now = _reason(write, reason), as_it_stands(write, team)
    enter(write, team, now, adjustment.xp(now, player=player, change=change, reason=why), is_step=False)


@action
def add_player(write: Write, *, team: Team, reason: str, position: str, name: str = "") -> None:
    why, now = _reason(write, reason), as_it_stands(write, team)
    entries = adjustment.add_player(
        now,
        position=position_of(team, position),
        id=uuid4(),
        name=clean_name(name, "The player’s name", optional=True),
        reason=why,
        settings=settings_of(write.competition),
    )
    enter(write, team, now, entries, is_step=False)


@action
def remove_player(write: Write, *, team: Team, reason: str, player: UUID) -> None:
    why, now = _reason(write, reason), as_it_stands(write, team)
    enter(write, team, now, adjustment.remove_player(now, player=player, reason=why), is_step=False)


@action
def restore_player(write: Write, *, team: Team, reason: str, player: UUID) -> None:
    why, now = _reason(write, reason), as_it_stands(write, team)
    if player not in now.players:
        raise Refusal("That is not a former player of this team.")
    position, settings = position_of(team, now.players[player].position), settings_of(write.competition)
    entries = adjustment.restore_player(now, player=player, position=position, reason=why, settings=settings)
    enter(write, team, now, entries, is_step=False)


VERBS = frozenset(
    each.__name__ for each in (adjust_holdings, adjust_xp, add_player, remove_player, restore_player)
)


def adjustments_of(team: Team | int) -> QuerySet[Action]:
    return Action.objects.filter(entrants=team, is_live=True, verb__in=VERBS)


def _reason(write: Write, reason: str) -> str:
    write.require_organiser()
    return clean_note(reason, "The reason")
