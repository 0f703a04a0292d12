"""Reporting a match: its result alone, then its details, and changing those.

In each action, `seen` is the match's version when the reporter looked at it. A report that agrees with
the saved one only confirms it. Only someone who saw the scoresheet can leave out anything that it has.
"""

from dataclasses import asdict

from league.core.journal.action import action
from league.core.journal.stored_json import to_json
from league.core.journal.write import Write
from league.core.models import Action
from league.dreadball.actions.killed_mvps import follow_killed_mvps
from league.dreadball.actions.leaving import leave_auction
from league.dreadball.actions.matches import TeamsNow, begin_match, save_facts, teams_now
from league.dreadball.actions.steps_in_the_way import steps_to_take_back
from league.dreadball.journal.book import BOOKS
from league.dreadball.queries.market import Market
from league.dreadball.queries.matches import (
    MatchFacts,
    board_of,
    counts_both_scores,
    facts_of,
    is_only_imported,
    is_tapped,
    market_of,
    market_to_leave,
)
from league.season.actions import disputes, result_corrections, results
from league.season.models import Match, Team
from rules import words
from rules.dreadball.agreement import agrees, left_out
from rules.dreadball.entries import Played
from rules.dreadball.match import play
from rules.dreadball.report import Report, check_details, result_of
from rules.dreadball.report_words import Details
from rules.refusal import Refusal
from rules.results import Result


@action("report_match")
def save_result(
    write: Write, *, match: Match, report: Report, seen: int, saw_scoresheet: bool = False
) -> None:
    """Only the result counts, and the rest of the report is kept for later."""
    _require_reportable(write, match)
    market = market_of(match)
    facts = facts_of(match, market)
    if _confirms_the_result(match, facts, report, seen):
        disputes.agree(write, match)
        return
    results.require_seen(match, seen)
    _require_nothing_lost(match, facts, report, saw_scoresheet=saw_scoresheet)
    left = _leave_auction(write, match, market)
    summary, _ = _set_result(write, match, facts, report)
    write.record(summary + left, *match.teams.values(), subject=match.uuid, voiding=_last_report(match))
    save_facts(match, report=to_json(report), settings=asdict(facts.settings))


@action("report_match")
def add_details(
    write: Write,
    *,
    match: Match,
    report: Report,
    seen: int,
    without_fans: bool = False,
    saw_scoresheet: bool = False,
) -> None:
    """The first whole report, whether or not its result was saved before. It goes in both teams' books."""
    _require_reportable(write, match)
    market, now = market_to_leave(match), teams_now(match)
    facts = facts_of(match, market, now)
    if _confirms_the_details(match, facts, report, seen):
        disputes.agree(write, match)
        return
    if not _completes_an_unseen_result(match, facts, report, seen):
        results.require_seen(match, seen)
    _require_nothing_lost(match, facts, report, saw_scoresheet=saw_scoresheet)
    left = _leave_auction(write, match, market)
    summary, is_changed = _set_result(write, match, facts, report)
    played = _played(write, match, facts, report, without_fans=without_fans)
    if not match.has_kicked_off:
        begin_match(write, match, facts, now, note=left)
    match.has_details = True
    match.save(update_fields=["has_details"])
    done = write.record(
        summary, *match.teams.values(), subject=match.uuid, voiding=_last_report(match) if is_changed else []
    )
    _save_details(write, match, facts, report, done, played, now)


@action("report_match")
def replace_report(
    write: Write,
    *,
    match: Match,
    report: Report,
    seen: int,
    without_fans: bool = False,
    take_back: bool = False,
) -> None:
    """If steps rest on the old report, this raises StepsInTheWay unless it is to `take_back` those."""
    _require_reportable(write, match)
    facts = facts_of(match)
    if _confirms_the_details(match, facts, report, seen):
        disputes.agree(write, match)
        return
    old = _report_to_replace(match, seen)
    summary, _ = _set_result(write, match, facts, report)
    played = _played(write, match, facts, report, without_fans=without_fans)
    if undone := steps_to_take_back(write, match, old, played, is_agreed=take_back):
        summary += f" That took back {words.count(len(undone), 'step')}."
    done = write.record(summary, *match.teams.values(), subject=match.uuid, replacing=old, voiding=undone)
    _save_details(write, match, facts, report, done, played)


@action("report_match")
def correct_report(
    write: Write, *, match: Match, report: Report, seen: int, without_fans: bool = False
) -> None:
    """Replaces it as part of a correction, which then goes through the later steps one by one."""
    write.require_organiser()
    _require_reportable(write, match)
    facts = facts_of(match)
    if _confirms_the_details(match, facts, report, seen):
        raise Refusal(result_corrections.UNCHANGED)
    old = _report_to_replace(match, seen)
    summary, _ = _set_result(write, match, facts, report)
    played = _played(write, match, facts, report, without_fans=without_fans)
    done = write.record(summary, *match.teams.values(), subject=match.uuid, replacing=old)
    _save_details(write, match, facts, report, done, played)


@action("change_imported_result")
def change_imported_result(write: Write, *, match: Match, result: Result, seen: int) -> None:
    """It has no report, and nothing in the books."""
    write.require_organiser()
    results.require_seen(match, seen)
    if not match.is_imported or match.is_walkover:
        raise Refusal("This match has no imported score.")
    if result == match.result:
        raise Refusal("That is what the result says already.")
    write.record(results.set_result(write, match, result)[0], *match.teams.values(), subject=match.uuid)


def _require_reportable(write: Write, match: Match) -> None:
    results.require_reporter(write, match)
    if match.is_walkover:
        raise Refusal(f"There is nothing to report: {match.told}.")
    if is_only_imported(match):
        raise Refusal("This result was imported, so it takes no report. An organiser can correct its score.")


def _confirms_the_result(match: Match, facts: MatchFacts, report: Report, seen: int) -> bool:
    """It may say less than the saved report, if that has details or its sender has not seen it."""
    if facts.report is None:
        return False
    if report == facts.report and not match.has_details:
        return True
    may_say_less = match.has_details or results.is_unseen(match, seen)
    return may_say_less and agrees(report, with_saved=facts.report, settings=facts.settings)


def _confirms_the_details(match: Match, facts: MatchFacts, report: Report, seen: int) -> bool:
    """Someone who has not seen the saved report need only agree with it as far as they go."""
    if facts.report is None or not match.has_details:
        return False
    return report == facts.report or (
        results.is_unseen(match, seen) and agrees(report, with_saved=facts.report, settings=facts.settings)
    )


def _completes_an_unseen_result(match: Match, facts: MatchFacts, report: Report, seen: int) -> bool:
    """Whether it agrees with a result that was saved without details, and leaves nothing of that out."""
    if facts.report is None or match.has_kicked_off or not results.is_unseen(match, seen):
        return False
    return agrees(facts.report, with_saved=report, settings=facts.settings)


def _require_nothing_lost(match: Match, facts: MatchFacts, report: Report, *, saw_scoresheet: bool) -> None:
    """A first report must not overwrite saved details, or leave out taps that its sender has not seen."""
    if match.has_details:
        raise Refusal("This match has its details already. Change the whole report instead.")
    if saw_scoresheet or not is_tapped(match):
        return
    if missing := str(Details(left_out(board_of(match, facts).report(), by=report), facts.line_ups)):
        raise results.PassesOverScoresheet(match, missing)


def _last_report(match: Match) -> list[Action]:
    return list(results.reports_of(match).reverse()[:1])


def _report_to_replace(match: Match, seen: int) -> Action:
    results.require_seen(match, seen)
    if not match.has_details:
        raise Refusal("This match has no details to change. Add them instead.")
    return _last_report(match)[0]


def _leave_auction(write: Write, match: Match, market: Market | None) -> str:
    return "" if match.has_result or match.has_kicked_off else leave_auction(write, match, market)


def _set_result(write: Write, match: Match, facts: MatchFacts, report: Report) -> tuple[str, bool]:
    result = result_of(report, facts.settings)
    if report.gives_only_the_margin and counts_both_scores(match):
        raise Refusal("This league’s table counts strike points scored. Give the loser’s, or every strike.")
    return results.set_result(
        write, match, result, settings=asdict(facts.settings), was_a_margin=facts.has_only_a_margin
    )


def _played(
    write: Write, match: Match, facts: MatchFacts, report: Report, *, without_fans: bool
) -> dict[Team, Played]:
    """Each team's entry, once the details are found sound. Only an organiser can do without the fans.

    An event's matches stay out of the books, which is why they change no roster and leave no step.
    """
    has_steps = write.competition.plays.has_steps
    check_details(report, facts.line_ups, facts.settings, earns_xp=has_steps)
    if not has_steps:
        return {}
    if report.fans is None and match.winner and not (without_fans and write.is_organiser):
        raise Refusal("Give each team’s fans, even if that is 0. They decide who has a Man of the Match.")
    return {
        team: play(
            match=match.uuid,
            side=side,
            report=report,
            line_ups=facts.line_ups,
            settings=facts.settings,
            is_friendly=match.is_friendly,
            is_play_off=bool(match.stage),
        )
        for side, team in match.teams.items()
    }


def _save_details(
    write: Write,
    match: Match,
    facts: MatchFacts,
    report: Report,
    done: Action,
    played: dict[Team, Played],
    now: TeamsNow | None = None,
) -> None:
    """`now` is given for a first report, whose entries go at the end of the books."""
    for team, entry in played.items():
        BOOKS.append(write, team, done, [entry], state=now[team.pk] if now else None)
    follow_killed_mvps(write, match, facts, report)
    save_facts(match, report=to_json(report), settings=asdict(facts.settings))
