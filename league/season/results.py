"""A match's result in any game: who may give it, agreeing on it, and withdrawing it."""

from collections.abc import Callable
from functools import partial
from math import inf

from django.db.models import Q

from league.core.corrections import Change
from league.core.history import KICK_OFF
from league.core.mending import bring_into_line
from league.core.models import Action
from league.core.prepared import Prepared
from league.core.rows import address
from league.core.text import clean_note
from league.core.write import Caller, NotAllowed, Write, action
from league.season.models import FORFEIT, Match, Round, Team, game_of
from rules import words
from rules.refusal import Refusal
from rules.results import Result

REPORT = "report_match"
RULED = "An organiser has ruled on this result, so only an organiser can change it."
# The verbs that go when a result is withdrawn. Every game's action for a report has the same name.
OF_A_RESULT = (
    KICK_OFF,
    REPORT,
    "collect_bye",
    "forfeit",
    "confirm_result",
    "dispute_result",
    "uphold_result",
)
# Played or begun, but not yet in the books.
UNSETTLED = Q(has_result=True, kick_off_place=None, is_imported=False) | (
    Q(kick_off_place__gt=0, has_details=False, away__isnull=False) & ~Q(ending=FORFEIT)
)


class OutOfDate(Refusal):
    """Someone else has reported since this person last looked."""


def may_report(caller: Caller, match: Match) -> bool:
    return any(caller.may_act_for(team) for team in match.teams.values())


def speaks_for(caller: Caller, team: Team) -> bool:
    """Its coach confirms its results, or an organiser if it has none."""
    return caller.coaches(team) or (caller.is_organiser and team.coach_id is None)


def require_a_part_in(write: Write, match: Match) -> None:
    write.require(may_report(write, match), "Only a coach in this match, or an organiser, can do that.")


def require_reporter(write: Write, match: Match) -> None:
    require_a_part_in(write, match)
    if match.round and match.round.is_planned and not match.is_early:
        raise Refusal(f"{match.round} has not begun. To play this match now, both coaches must agree to.")
    if not match.is_published:
        raise Refusal(f"The pairings for round {match.round_number} are not published yet.")


def require_seen(match: Match, version: int) -> None:
    if version != match.version:
        if not match.has_result:
            raise OutOfDate("An organiser withdrew this match’s report while you had the page open.")
        raise OutOfDate(
            f"{match.reported_by or 'Someone'} saved a report while you had the page open: {match.told}."
        )


_UNSETTLED = Prepared(lambda team: Team(pk=team).engagements.filter(UNSETTLED))


def earlier_matches(match: Match) -> list[Match]:
    """Those played before it that must be settled first. One that was never played holds up nothing."""
    if not game_of(match.competition).has_steps:
        return []
    waiting = {each for team in match.engaged for each in _UNSETTLED(team.pk)} - {match}
    return sorted((each for each in waiting if each.is_under_way or _when(each) < _when(match)), key=_when)


def require_not_under_way(match: Match) -> None:
    if match.is_under_way:
        raise Refusal(f"{match} has kicked off. Report how it ended, or abandon its scoresheet first.")


def _when(match: Match) -> tuple[int, float, int]:
    """By round, then by when the result came in. One order for all, so that none waits in a ring."""
    number = match.round_number if match.early_in is None else match.early_in
    return number, match.result_place if match.has_result else inf, match.pk


def kick_off(write: Write, match: Match, *, note: str = "") -> Action:
    for earlier in earlier_matches(match):
        needs = "to be collected" if earlier.is_walkover else "its details"
        raise Refusal(words.sentence(f"{earlier.in_full} needs {needs} first"))
    summary = f"{match.engaged[0]} began their walkover." if match.is_walkover else f"{match} kicked off."
    done = write.record(
        summary + note, *match.engaged, subject=match.uuid, verb=KICK_OFF, is_minor=match.is_walkover
    )
    match.kick_off_place = done.place
    match.save(update_fields=["kick_off_place"])
    return done


def require_may_change(write: Write, match: Match) -> None:
    if write.is_organiser:
        return
    if match.is_ruled:
        raise NotAllowed(RULED)
    if match.round and match.round.status == Round.Status.CLOSED:
        raise NotAllowed(f"{match.round} is closed, so only an organiser can change its results.")


def set_result(write: Write, match: Match, result: Result) -> tuple[str, bool]:
    """Whoever reports agrees with it, and the other coach is asked afresh.

    Gives the sentence for the history, and whether an earlier result has changed.
    """
    had_result, was_told, had_details = match.has_result, match.told, match.is_finished
    if match.stage and result.winner is None:
        raise Refusal("A play-off match cannot be drawn: play on until one side wins.")
    if match.result and (not result.bears_out(match.result) or (match.is_ruled and had_details)):
        require_may_change(write, match)
    if not had_result:
        match.result_place = write.competition.version
    match.has_result, match.home_score, match.away_score = True, result.home_score, result.away_score
    match.winner, match.ending = result.winner or "", result.ending
    # An organiser who settles a dispute has the last word, as when the report is let stand.
    settles = bool(match.dispute) and write.is_organiser
    match.home_agrees, match.away_agrees = (
        settles or speaks_for(write, team) for team in match.teams.values()
    )
    match.is_ruled |= settles or (write.correction is not None and write.is_organiser)
    # A coach cannot make the other's dispute go away by saving again.
    if write.is_organiser or write.coaches(match.disputed_by):
        match.dispute, match.disputed_by = "", None
    # In a game with steps it stays imported, since the rosters hold what it brought.
    match.is_imported &= game_of(write.competition).has_steps
    match.reported_by = write.user
    match.version += 1
    match.save()
    if not had_result:
        return f"{match.told}{', in a friendly' if match.is_friendly else ''}.", False
    if was_told != match.told:
        return f"Changed the result: {match.told}. It had been: {was_told}.", True
    return f"{'Changed' if had_details else 'Added'} details: {match.told}.", False


def agree(write: Write, match: Match) -> None:
    """Two phones that say the same thing agree."""
    if write.correction:
        raise Refusal("That is what the report says already.")
    for team in match.teams.values():
        if speaks_for(write, team):
            confirm_result(write, match=match, team=team, seen=match.version)


def correction_of(match: Match, make: Callable[[Write], object], *, verb: str = "Corrected") -> Change:
    return Change(
        title=f"{verb} {match if match.is_bye else f'the result of {match}'}",
        entrants=list(match.teams.values()),
        make=make,
        subject=match.uuid,
        plain_rows=[address(Match, match.pk), *game_of(match.competition).rows_of(match)],
    )


def withdrawal_of(match: Match, *, seen: int) -> Change:
    return correction_of(match, partial(withdraw_result, match=match, seen=seen), verb="Withdrew")


def has_a_report(match: Match) -> bool:
    """Something to withdraw. A bye always has its result, so for that it is the collection."""
    return match.has_kicked_off if match.is_bye else match.has_result


def played_since(team: Team, match: Match) -> bool:
    return team.engagements.filter(kick_off_place__gt=match.kick_off_place or 0).exists()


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
    """As if it had not been played. If steps rest on it, this must be made as a correction."""
    write.require_organiser()
    require_seen(match, seen)
    if not has_a_report(match):
        raise Refusal("There is no report to withdraw.")
    teams = match.teams.values()
    if match.by_withdrawal and (gone := [team for team in teams if team.withdrawal]):
        raise Refusal(f"{words.listed(gone)} have withdrawn. Bring them back first.")
    done = write.competition.actions.filter(subject=match.uuid, is_live=True, is_step=False)
    summary = (
        f"Took back the collection of {match}." if match.is_bye else f"Withdrew the report that {match.told}."
    )
    if match.is_forfeit:
        summary = f"Took back the forfeit of {match}."
    write.record(summary, *teams, subject=match.uuid, voiding=done.filter(verb__in=OF_A_RESULT))
    game_of(write.competition).withdrawing(write, match)
    write.competition.scoresheets.filter(subject=match.uuid).delete()
    for field in {*Match.of_the_result} - ({"has_result", "winner"} if match.is_bye else set()):
        setattr(match, field, getattr(Match(), field))
    match.version += 1
    match.save()
    for team in teams:
        bring_into_line(write, team)


def _require_a_say(write: Write, match: Match, team: Team, seen: int) -> None:
    write.require_coach(team)
    if team not in match.teams.values():
        raise Refusal(f"{team} are not in this match.")
    require_seen(match, seen)
    if not match.has_result or match.is_walkover:
        raise Refusal("This match has no report yet.")
