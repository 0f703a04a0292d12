"""An event's rosters: entering a team, building it from the budget, and rolling the advancements bought."""

from dataclasses import replace
from typing import Unpack
from uuid import uuid4

from league.core.competitions import entrants
from league.core.journal.action import action
from league.core.journal.rolls import RollFor
from league.core.journal.write import Write
from league.core.text import clean_name, clean_note
from league.dreadball.actions.roster import found_team
from league.dreadball.journal.book import BOOKS
from league.dreadball.models import Roster, TeamType
from league.dreadball.queries.builds import are_locked, shop_of, why_not_build
from league.dreadball.queries.content import settings_of, tables_of, types_on_offer
from league.dreadball.queries.team_state import read_team
from league.season.models import Team
from rules import words
from rules.dreadball import tournament
from rules.dreadball.sequence import ADVANCE
from rules.dreadball.team import Team as TeamNow
from rules.refusal import Refusal


@action("found_team")
def enter_team(write: Write, *, type_name: str = "", **founding: Unpack[entrants.Founding]) -> None:
    """With no type it has no players, and can still play for bare results."""
    if type_name:
        team_type = write.competition.team_types.filter(name=type_name).first()
        if team_type is None:
            raise Refusal(f"There is no team type called “{type_name}” here.")
        found_team(write, team_type=team_type, **founding)
        return
    team = Team()
    entrants.enter(write, team, **founding)
    if not write.competition.is_event:
        raise Refusal("In a league, a team needs its type.")
    Roster.objects.create(team=team)
    write.record(f"Created {team}, with no team type yet.", acting_for=team)
    BOOKS.open(write, team, tournament.opening(TeamNow()))


@action("build_roster")
def build_roster(
    write: Write, *, team: Team, team_type: TeamType, build: tournament.Build, reason: str = ""
) -> None:
    """In place of the roster that it had. Once that is locked, only an organiser can, and gives a reason."""
    _require_event(write, team)
    if locked := why_not_build(write, team):
        write.require(write.is_organiser, locked)
        reason = clean_note(reason, "The reason")
    is_same_type = team_type.pk == team.roster.team_type_id
    if not is_same_type and team_type not in types_on_offer(write.competition):
        raise Refusal(f"{team_type} are not on offer in this event.")
    named = (
        replace(each, name=clean_name(each.name, "A player’s name", optional=True)) for each in build.players
    )
    build, shop, was = (
        replace(build, players=tuple(named)),
        shop_of(write.competition, team_type),
        read_team(team),
    )
    now = shop.team_from(
        build, was=was, is_same_type=is_same_type, keeps_former=are_locked(team), new_id=uuid4
    )
    if is_same_type and (now.roster, replace(now, players={})) == (was.roster, replace(was, players={})):
        return
    Roster.objects.filter(pk=team.pk).update(team_type=team_type)
    Team.objects.filter(pk=team.pk).update(type_name=team_type.name)
    bought = words.listed(what for what, _ in shop.bill(build)) or "nothing"
    spent = f"{shop.spent(build)}mc of {shop.budget}mc"
    told = f"the roster of {team}: {team_type} with {bought} added, for {spent}."
    summary = f"Put right {told} “{reason}”" if locked else f"Built {told}"
    BOOKS.append(
        write, team, write.record(summary, acting_for=team), [tournament.opening(now)], state=TeamNow()
    )


def die_for(team: Team, roll: tournament.NextRoll) -> RollFor:
    return RollFor(team, team.uuid, ADVANCE, str(roll.number))


@action("roll_bought_advancements")
def roll_bought_advancements(write: Write, *, team: Team, gain: str = "") -> None:
    """Until one gives a choice, which `gain` then makes. Nobody sees a die while they can still rebuild."""
    _require_event(write, team)
    if not are_locked(team):
        raise Refusal("Advancements are rolled once the rosters are locked.")
    now, tables, settings = read_team(team), tables_of(write.competition), settings_of(write.competition)
    told = []
    while roll := tournament.next_roll(now, tables=tables, settings=settings):
        if not roll.table:
            told.append(f"No table has anything left for {roll.player}.")
            roll.take(0, None, settings)
            continue
        was_rolled = die_for(team, roll).stored() is not None
        (face,) = die_for(team, roll).take(write, None, dice=1).faces
        outcome, rolled = roll.outcome(face), f"{roll.player} rolled a {face} on the {roll.table} table"
        if outcome.is_choice and not (gain and was_rolled):
            told += [f"{rolled}, and has a choice to make."] * (not was_rolled)
            break
        taken = next((each for each in outcome.gains if each.key == gain or not outcome.is_choice), None)
        if taken is None:
            offered = words.listed((each.name for each in outcome.gains), "or")
            raise Refusal(f"That roll lets {roll.player} choose {offered}.")
        told.append(f"{rolled}, and {'chose' if outcome.is_choice else 'gained'} {taken.name}.")
        roll.take(face, taken, settings)
        gain = ""
    if told:
        done = write.record(" ".join(told), acting_for=team)
        BOOKS.append(write, team, done, [tournament.opening(now)], state=TeamNow())


def _require_event(write: Write, team: Team) -> None:
    write.require_coach(team)
    if not write.competition.is_event or team.is_disbanded:
        raise Refusal("Only a team in a one-day event is built from a budget.")
