"""A match's result in any game: who may give it, agreeing on it, and withdrawing it."""

from math import inf

from league.core.models import Action
from league.core.text import clean_note
from league.core.write import Caller, NotAllowed, Write, action
from league.season.models import Match, Round, Team, game_of
from rules import words
from rules.refusal import Refusal
from rules.results import Result

KICK_OFF = "kick_off"


class OutOfDate(Refusal):
    """Someone else has reported since this person last looked."""


def may_report(caller: Caller, match: Match) -> bool:
    return any(caller.may_act_for(team) for team in match.teams.values())


def speaks_for(caller: Caller, team: Team) -> bool:
    """Its coach confirms its results, or an organiser if it has none."""
    return caller.coaches(team) or (caller.is_organiser and team.coach_id is None)


def require_reporter(write: Write, match: Match) -> None:
    write.require(may_report(write, match), "Only a coach in this match, or an organiser, can do that.")
    if not match.is_published:
        raise Refusal(f"The pairings for round {match.round_number} are not published yet.")


def require_seen(match: Match, version: int) -> None:
    if version != match.version:
        if not match.has_result:
            raise OutOfDate("An organiser withdrew this match’s report while you had the page open.")
        raise OutOfDate(
            f"{match.reported_by or 'Someone'} saved a report while you had the page open: {match.told}."
        )


def earlier_matches(match: Match) -> list[Match]:
    """Those played before it that must be settled first. One that was never played holds up nothing."""
    waiting = {
        each
        for team in match.engaged
        for each in team.engagements.filter(has_result=True, kick_off_place=None)
    }
    return sorted((each for each in waiting if _when(each) < _when(match)), key=_when)


def _when(match: Match) -> tuple[int, float, int]:
    """By round, then by when the result came in. One order for all, so that none waits in a ring."""
    return match.round_number, match.result_place if match.has_result else inf, match.pk


def kick_off(write: Write, match: Match) -> Action:
    for earlier in earlier_matches(match):
        needs = "to be collected" if earlier.is_walkover else "its details"
        raise Refusal(words.sentence(f"{earlier.in_full} needs {needs} first"))
    summary = f"{match.engaged[0]} began their walkover." if match.is_walkover else f"{match} kicked off."
    done = write.record(summary, *match.engaged, subject=match.uuid, verb=KICK_OFF)
    match.kick_off_place = done.place
    match.save(update_fields=["kick_off_place"])
    return done


def set_result(write: Write, match: Match, result: Result) -> None:
    """Whoever reports agrees with it, and the other coach is asked afresh."""
    if match.result and not result.bears_out(match.result) and not write.is_organiser:
        if match.is_ruled:
            raise NotAllowed("An organiser has ruled on this result, so only an organiser can change it.")
        if match.round and match.round.status == Round.Status.CLOSED:
            raise NotAllowed(f"{match.round} is closed, so only an organiser can change its results.")
    if not match.has_result:
        match.result_place = write.competition.version
    match.has_result, match.home_score, match.away_score = True, result.home_score, result.away_score
    match.winner, match.ending = result.winner or "", result.ending
    match.home_agrees, match.away_agrees = (speaks_for(write, team) for team in match.teams.values())
    match.is_ruled |= bool(match.dispute) and write.is_organiser
    # A coach cannot make the other's dispute go away by saving again.
    if write.is_organiser or write.coaches(match.disputed_by):
        match.dispute, match.disputed_by = "", None
    match.reported_by = write.user
    match.version += 1
    match.save()


def played_since(team: Team, match: Match) -> str:
    """Names the last match that the team kicked off after this one, if there is any."""
    if match.kick_off_place is None:
        return ""
    later = team.engagements.filter(kick_off_place__gt=match.kick_off_place).order_by("kick_off_place").last()
    return later.in_full if later else ""


@action
def confirm_result(write: Write, *, match: Match, team: Team, seen: int) -> None:
    _require_a_say(write, match, team, seen)
    side = match.side_of(team)
    if not match.agrees(side):
        setattr(match, f"{side}_agrees", True)
        if match.disputed_by == team:
            match.dispute, match.disputed_by = "", None
        match.save()
        write.record(f"{team} confirmed the report of {match}.", acting_for=team, subject=match.uuid)


@action
def dispute_result(write: Write, *, match: Match, team: Team, seen: int, reason: str) -> None:
    _require_a_say(write, match, team, seen)
    if match.disputed_by not in (None, team):
        raise Refusal(f"{match.disputed_by} dispute this report already, and an organiser will settle it.")
    setattr(match, f"{match.side_of(team)}_agrees", False)
    match.dispute, match.disputed_by = clean_note(reason, "The reason"), team
    match.save()
    write.record(
        f"{team} disputed the report of {match}: “{match.dispute}”", acting_for=team, subject=match.uuid
    )


@action
def uphold_result(write: Write, *, match: Match, seen: int) -> None:
    write.require_organiser()
    require_seen(match, seen)
    if not match.dispute:
        raise Refusal("Nobody disputes this report.")
    match.dispute, match.disputed_by, match.home_agrees, match.away_agrees = "", None, True, True
    match.is_ruled = True
    match.save()
    write.record(f"Ruled that the report of {match} stands.", *match.teams.values(), subject=match.uuid)


@action
def withdraw_result(write: Write, *, match: Match, seen: int) -> None:
    """As if it had not been played: its kick-off and both teams' steps go with it."""
    write.require_organiser()
    require_seen(match, seen)
    if not (match.has_kicked_off if match.is_bye else match.has_result):
        raise Refusal("There is no report to withdraw.")
    teams = match.teams.values()
    if match.by_withdrawal and (gone := [team for team in teams if team.withdrawal]):
        raise Refusal(f"{words.listed(gone)} have withdrawn. Bring them back first.")
    for team in match.engaged:
        if later := played_since(team, match):
            raise Refusal(f"{team} have kicked off since. Withdraw {later} first.")
    undone = write.competition.actions.filter(subject=match.uuid, is_live=True).exclude(
        verb__in=[write.verb, "start_friendly"]
    )
    summary = (
        f"Took back the collection of {match}." if match.is_bye else f"Withdrew the report that {match.told}."
    )
    if match.is_forfeit:
        summary = f"Took back the forfeit of {match}."
    write.record(summary, *teams, subject=match.uuid, voiding=undone)
    fixture = [
        "id",
        "competition",
        "uuid",
        "round",
        "round_number",
        "home",
        "away",
        "was_picked",
        "was_forced",
    ]
    if match.is_bye:
        fixture += ["has_result", "winner"]
    Match(**{field: getattr(match, field) for field in fixture}, version=match.version + 1).save()
    for team in teams:
        game_of(write.competition).bring_into_line(team)


def _require_a_say(write: Write, match: Match, team: Team, seen: int) -> None:
    write.require_coach(team)
    if team not in match.teams.values():
        raise Refusal(f"{team} are not in this match.")
    require_seen(match, seen)
    if not match.has_result or match.is_walkover:
        raise Refusal("This match has no report yet.")
