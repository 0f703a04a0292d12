"""A match's result in any game: who may give it, and saving it."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from league.core.game.interface import kept_with_a_result
from league.core.journal.write import Caller, NotAllowed, OutOfDate, Write
from league.core.models import Action
from league.season.game import game_of
from league.season.models import Match, Team
from rules.refusal import Refusal
from rules.results import Result

REPORT = "report_match"
NO_PART = "Only a coach in this match, or an organiser, can do that."
RULED = "An organiser has ruled on this result, so only an organiser can change it."


class NeedsCorrection(Refusal):
    def __init__(self, match: Match) -> None:
        super().__init__(
            "An organiser’s change to a report is a correction, with a preview and a reason. "
            f"Make it at {match.url('report')}."
        )


class PassesOverScoresheet(Refusal):
    def __init__(self, match: Match, left_out: str) -> None:
        super().__init__(
            f"The scoresheet of {match} has recorded more than this says. {left_out} "
            "Finish the scoresheet, or use the match’s own report page, which it has filled in."
        )


def may_report(caller: Caller, match: Match) -> bool:
    return any(caller.may_act_for(team) for team in match.teams.values())


def speaks_for(caller: Caller, team: Team) -> bool:
    """Its coach confirms its results and writes them up, or an organiser if it has none."""
    return caller.coaches(team) or (caller.is_organiser and team.coach_id is None)


def require_a_part_in(write: Write, match: Match) -> None:
    write.require(may_report(write, match), NO_PART)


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


def is_unseen(match: Match, seen: int) -> bool:
    """Whether less than its whole report can confirm it. Nobody drops a dispute without looking."""
    return seen != match.version and not match.dispute


def require_may_change(write: Write, match: Match) -> None:
    if write.is_organiser:
        return
    if match.is_ruled:
        raise NotAllowed(RULED)
    if match.is_in_a_closed_round:
        raise NotAllowed(f"{match.round} is closed, so only an organiser can change its results.")


def is_another_result(match: Match, result: Result, *, was_a_margin: bool = False) -> bool:
    """Adding both scores to a result that gave only its margin does not change it."""
    if match.result in (None, result):
        return False
    return not (was_a_margin and match.result and result.bears_out(match.result))


def set_result(
    write: Write,
    match: Match,
    result: Result,
    *,
    settings: Mapping[str, Any] | None = None,
    was_a_margin: bool = False,
) -> tuple[str, bool]:
    """Whoever reports agrees with it, and the other coach is asked afresh.

    `settings` are those that it was played under, if not today's.
    Gives the sentence for the history, and whether an earlier result has changed.
    """
    had_result, was_told, had_details = match.has_result, match.told, match.is_fully_reported
    if match.stage and result.winner is None:
        raise Refusal("A play-off match cannot be drawn: play on until one side wins.")
    is_another = is_another_result(match, result, was_a_margin=was_a_margin)
    if is_another or (match.is_ruled and had_details):
        require_may_change(write, match)
    if is_another and match.is_in_a_closed_round and not write.correction:
        raise NeedsCorrection(match)
    if not had_result:
        match.result_place = write.competition.version
        match.rules = kept_with_a_result(write.competition, settings)
    match.has_result, match.home_score, match.away_score = True, result.home_score, result.away_score
    match.winner, match.ending = result.winner or "", result.ending
    # An organiser who settles a dispute has the last word, as when the report is let stand.
    settles = bool(match.dispute) and write.is_organiser
    is_one_off = not write.competition.is_listed
    match.home_agrees, match.away_agrees = (
        settles or is_one_off or speaks_for(write, team) for team in match.teams.values()
    )
    match.is_ruled |= settles
    # A coach cannot make the other's dispute go away by saving again, but they are asked to look.
    match.changed_since_dispute = bool(match.dispute)
    if write.is_organiser or write.coaches(match.disputed_by):
        match.drop_dispute()
    # In a game with steps it stays imported, since the rosters hold what it brought.
    match.is_imported &= game_of(write.competition).has_steps
    match.reported_by = write.user
    match.version += 1
    match.save()
    if not had_result:
        return f"{match.told}{', in a friendly' if match.is_friendly and not is_one_off else ''}.", False
    if was_told != match.told:
        return f"Changed the result: {match.told}. It had been: {was_told}.", True
    return f"{'Changed' if had_details else 'Added'} details: {match.told}.", False


def reports_of(match: Match) -> QuerySet[Action]:
    """Those that stand, in order."""
    return match.competition.actions.filter(subject=match.uuid, verb=REPORT, is_live=True)
