"""The awards that a DreadBall season's reports decide."""

from collections import Counter
from collections.abc import Sequence

from league.core.journal.stored_json import as_text, from_text
from league.core.models import Competition
from league.dreadball.models import MatchSheet
from league.dreadball.records.reports import Reported, Reports
from league.season.models import Match, Team
from league.season.prizes import COUNTED, Prize, best, may_win, top_scorer
from rules import words
from rules.dreadball.report import Report
from rules.dreadball.result import CONCEDED
from rules.results import other

MOST_VIOLENT = "Most violent"


def awards(league: Competition, played: Sequence[Match]) -> list[Prize]:
    reports = Reports(league, played)
    reported = reports.all
    strikes = (
        (each.match, each.match.teams[strike.side], scorer, scorer.name, strike.points)
        for each in reported
        for strike in each.report.strikes
        if (scorer := reports.person(strike.player, each, strike.side))
    )
    # A concession is stored with a margin that nobody scored.
    scored = [each for each in played if each.ending != CONCEDED]
    top = top_scorer(scored, strikes, unit="strike point", by_margins=_has_bare_margins(league, scored))
    return [top, _most_violent(reported)]


def _has_bare_margins(league: Competition, played: Sequence[Match]) -> bool:
    """A margin is stored as a score against 0, so only the report can tell the two apart."""
    doubtful = {each.pk for each in played if not min(each.home_score, each.away_score)}
    sheets = MatchSheet.objects.filter(match__competition=league, report__isnull=False)
    return any(
        match in doubtful and from_text(report, Report).gives_only_the_margin
        for match, report in sheets.values_list("match", as_text("report"))
    )


def _most_violent(reported: Sequence[Reported]) -> Prize:
    """A team's, since a report always says whose player fell, but need not say who felled them."""
    kills, injuries = Counter[Team](), Counter[Team]()
    for each in reported:
        for injury in each.report.injuries:
            if may_win(team := each.match.teams[other(injury.side)]):
                (kills if injury.killed else injuries)[team] += 1
    if not (teams := best({team: (kills[team], injuries[team]) for team in kills + injuries})):
        return Prize(MOST_VIOLENT, [], "No death or serious injury has been reported.")

    def harm(team: Team) -> str:
        return f"{words.count(kills[team], 'kill')}, {words.count(injuries[team], 'injury', 'injuries')}"

    how = (
        "The team whose opponents had the most deaths reported, and then the most other injuries of three "
        f"hits or more. A kill stands if the victim is revived. {COUNTED}"
    )
    return Prize.won_by(MOST_VIOLENT, how, ((team, "", harm(team)) for team in teams))
