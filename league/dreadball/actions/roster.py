"""Founding a team, naming its players, buying and releasing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack
from uuid import UUID, uuid4

from django.db.models import QuerySet

from league.core.competitions import entrants
from league.core.journal.action import action
from league.core.journal.write import Caller, Write
from league.core.models import Action
from league.core.text import clean_name
from league.dreadball.journal.book import BOOKS, folded
from league.dreadball.models import Proposal, Roster, TeamType
from league.dreadball.queries import proposals
from league.dreadball.queries.content import position_of, settings_of, staff_of, team_type_of
from league.dreadball.queries.team_state import read_team
from league.events.queries.locks import why_locked
from league.season.actions.steps import require_step_taker
from league.season.game import Rosters
from league.season.models import FORFEIT, Match, Team
from rules.dreadball import roster
from rules.dreadball.entries import Shirt
from rules.refusal import Refusal


@action("found_team")
def found_team(write: Write, *, team_type: TeamType, **founding: Unpack[entrants.Founding]) -> None:
    team = Team(type_name=team_type.name)
    entrants.enter(write, team, **founding)
    if team_type.is_retired:
        raise Refusal(f"{team_type} are retired in this league.")
    Roster.objects.create(team=team, team_type=team_type)
    opened = roster.found(team_type_of(team_type), settings=settings_of(write.competition), new_id=uuid4)
    write.record(f"Created {team}, a team of {team_type}.", acting_for=team)
    BOOKS.open(write, team, opened)


class SharedRosters(Rosters):
    """What is the same in a league and in an event."""

    def carry_over(self, write: Write, done: Action, *, old: Team, new: Team, is_carried: bool) -> None:
        league, settings = write.competition, settings_of(write.competition)
        team_type = league.team_types.get(name=was.name) if (was := old.roster.team_type) else None
        Roster.objects.create(team=new, team_type=team_type)
        if is_carried or team_type is None:
            opened = roster.carry_over(folded(old), settings=settings, new_id=uuid4)
        else:
            opened = roster.found(team_type_of(team_type), settings=settings, new_id=uuid4)
        BOOKS.append(write, new, done, [opened])

    def requests(self) -> QuerySet[Proposal]:
        return proposals.still_open()


@action("rename_players")
def rename_players(write: Write, *, team: Team, shirts: Sequence[Shirt]) -> None:
    write.require_coach(team)
    if not write.is_organiser and (locked := why_locked(write, team)):
        raise Refusal(locked)
    now = read_team(team)
    shirts = [replace(shirt, name=clean_name(shirt.name, f"The name of #{shirt.number}")) for shirt in shirts]
    if entries := roster.rename(now, shirts=shirts, settings=settings_of(write.competition)):
        BOOKS.enter(write, team, now, entries, is_step=False)


@action("buy_player")
def buy_player(write: Write, *, team: Team, position: str, name: str = "") -> None:
    require_step_taker(write, team)
    if not write.competition.is_listed and not write.competition.exhibition.extra_players:
        raise Refusal("The coaches did not agree to extra players.")
    now, name = read_team(team), clean_name(name, "The player’s name", optional=True)
    settings = settings_of(write.competition)
    BOOKS.enter(
        write,
        team,
        now,
        roster.buy_player(
            now, position=position_of(team, position), id=uuid4(), name=name, settings=settings
        ),
    )


@action("buy_card")
def buy_card(write: Write, *, team: Team) -> None:
    require_step_taker(write, team)
    now = read_team(team)
    BOOKS.enter(write, team, now, roster.buy_card(now, settings=settings_of(write.competition)))


@action("buy_die")
def buy_die(write: Write, *, team: Team) -> None:
    require_step_taker(write, team)
    now = read_team(team)
    BOOKS.enter(write, team, now, roster.buy_die(now, settings=settings_of(write.competition)))


@action("buy_staff")
def buy_staff(write: Write, *, team: Team, staff: str) -> None:
    require_step_taker(write, team)
    if staff not in (for_sale := staff_of(write.competition)):
        raise Refusal("This league has no such staff.")
    now = read_team(team)
    BOOKS.enter(write, team, now, roster.buy_staff(now, staff=for_sale[staff]))


@action("release_player")
def release_player(write: Write, *, team: Team, player: UUID) -> None:
    require_step_taker(write, team)
    if reason := why_not_release(write, team):
        raise Refusal(reason)
    now = read_team(team)
    BOOKS.enter(write, team, now, roster.release(now, player=player, settings=settings_of(write.competition)))


def why_not_release(caller: Caller, team: Team) -> str:
    """It would lower the ranking, and so raise the revenue, of a match that has already been played."""
    waiting = (
        Match.objects.of(team)
        .filter(has_result=True, kick_off_place=None, is_imported=False)
        .exclude(away=None)
        .exclude(ending=FORFEIT)
        .first()
    )
    if waiting and not caller.is_organiser:
        return f"{waiting} has been played. Add its details before releasing anyone."
    return ""
