"""Reporting a match, or a whole round of them."""

from collections.abc import Mapping
from dataclasses import replace

from league.core.books import to_json
from league.core.write import Write, action
from league.grind.content import load_outs, names_in, report_of, settings_of
from league.grind.models import MatchReport
from league.season import results
from league.season.models import Match
from rules.grind.report import Report, result_of
from rules.grind.steamjacks import Steamjack
from rules.refusal import Refusal


@action
def report_match(write: Write, *, match: Match, report: Report, seen: int) -> None:
    """`seen` is the match's version when the reporter looked at it."""
    results.require_reporter(write, match)
    if match.is_walkover:
        raise Refusal(f"There is nothing to report: {match.told}.")
    if report == report_of(match):
        results.agree(write, match)
        return
    results.require_seen(match, seen)
    settings = settings_of(write.competition)
    # A draw that was legal on its day can still have its details changed.
    was_drawn = match.has_result and not match.winner
    result = result_of(
        report, names_in(match), replace(settings, allow_draws=settings.allow_draws or was_drawn)
    )
    if match.result not in (None, result):
        results.require_may_change(write, match)
    earlier = list(write.competition.actions.filter(subject=match.uuid, verb=write.verb, is_live=True))
    summary, _ = results.set_result(write, match, result)
    write.record(summary, *match.teams.values(), subject=match.uuid, voiding=earlier)
    MatchReport.objects.update_or_create(match=match, defaults={"kept": to_json(report)})
    for side, steamjacks in load_outs(match).items():
        match.load_outs.get_or_create(
            team=match.teams[side], defaults={"kept": to_json(steamjacks, list[Steamjack])}
        )


class Refusals(Refusal):
    """What is wrong with each of several reports."""

    def __init__(self, wrong: Mapping[Match, str]) -> None:
        super().__init__(" ".join(f"{match}: {why}" for match, why in wrong.items()))
        self.wrong = wrong


@action
def report_matches(write: Write, *, reports: Mapping[Match, tuple[Report, int]]) -> None:
    """Each with the version that was seen. All are saved, or none."""
    write.require_organiser()
    wrong = {}
    for match, (report, seen) in reports.items():
        try:
            report_match(write, match=match, report=report, seen=seen)
        except Refusal as refusal:
            wrong[match] = str(refusal)
    if wrong:
        raise Refusals(wrong)
