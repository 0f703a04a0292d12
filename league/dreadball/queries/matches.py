"""What is known of one match, whether or not it has kicked off."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from league.core.journal.scoresheets import taps_of
from league.core.journal.stored_json import from_json
from league.core.models import Competition
from league.dreadball.models import MatchSheet
from league.dreadball.queries.content import settings_from
from league.dreadball.queries.market import Market, TwoSides
from league.dreadball.queries.team_state import read_teams
from league.season.models import Match, Team
from rules.dreadball.hires import Hire
from rules.dreadball.match import line_up
from rules.dreadball.report import LineUp, Report, report_of
from rules.dreadball.scoresheet import Scoreboard, Tap
from rules.dreadball.settings import Settings
from rules.dreadball.team import Team as TeamNow
from rules.results import Side

LineUps = dict[Side, LineUp]


@dataclass(frozen=True)
class MatchFacts:
    report: Report | None
    line_ups: LineUps
    settings: Settings

    @property
    def has_only_a_margin(self) -> bool:
        return bool(self.report and self.report.gives_only_the_margin)


def facts_of(
    match: Match, market: Market | None = None, teams: Mapping[int, TeamNow] | None = None
) -> MatchFacts:
    """The line-ups are today's until kick-off, and the settings until that or a result.

    `teams` may have been read already.
    """
    row = MatchSheet.objects.filter(match=match).first() if match.has_result or match.has_kicked_off else None
    report = from_json(row.report, Report) if row and row.report and match.has_result else None
    if not match.competition.plays.has_steps:
        return _outside_the_books(match, row, report, market, teams)
    if row and match.has_kicked_off:
        return MatchFacts(report, from_json(row.line_ups, LineUps), settings_from(row.settings or {}))
    market = market or _market_for_hires(match)
    teams = teams or read_teams(list(match.teams.values()))
    line_ups = {
        side: line_up(
            teams[team.pk],
            name=team.name,
            hires=hires_for(match, team, market),
            bonus_left=market.bonus_left(team.pk) if market and not match.is_friendly else 0,
        )
        for side, team in match.teams.items()
    }
    return MatchFacts(report, line_ups, settings_from((row and row.settings) or match.settings))


def _outside_the_books(
    match: Match,
    row: MatchSheet | None,
    report: Report | None,
    market: Market | None,
    teams: Mapping[int, TeamNow] | None,
) -> MatchFacts:
    """In an event or a one-off. The line-ups are always today's, so they follow a mended roster."""
    teams = teams or read_teams(list(match.teams.values()))
    if match.is_imported and match.result and not match.is_walkover:
        report = report_of(match.result)
    named = report.named if report else set()
    if is_tapped(match) and any(len(each.players) > len(each.roster) for each in teams.values()):
        named |= {id for tap in _taps(match) for id in vars(tap).values() if isinstance(id, UUID)}
    market = market or _market_for_hires(match)
    line_ups = {
        side: line_up(teams[team.pk], name=team.name, hires=hires_for(match, team, market), former=named)
        for side, team in match.teams.items()
    }
    return MatchFacts(report, line_ups, settings_from((row and row.settings) or match.settings))


def is_only_imported(match: Match) -> bool:
    """In a league such a result takes no report, since the rosters hold what it brought."""
    return match.is_imported and match.competition.plays.has_steps


def is_tapped(match: Match) -> bool:
    """Its scoresheet has not become its report, though in an event a bare result has finished it."""
    return match.is_under_way or (match.has_kicked_off and not match.is_fully_reported)


def board_of(match: Match, facts: MatchFacts) -> Scoreboard:
    reports_fans = match.competition.plays.has_steps
    return Scoreboard(facts.line_ups, facts.settings, _taps(match), reports_fans=reports_fans)


def _taps(match: Match) -> list[Tap]:
    return from_json(taps_of(match.uuid), list[Tap])


def counts_strike_points(league: Competition) -> bool:
    return "scored" in league.settings["table_order"].split(",")


def counts_both_scores(match: Match) -> bool:
    """A margin alone would count as that score to 0."""
    return match.is_in_the_table and counts_strike_points(match.competition)


def _market_for_hires(match: Match) -> Market | None:
    market = market_of(match)
    return TwoSides(market.league, market.round, [match]) if market and match.round else market


def market_to_leave(match: Match) -> Market | None:
    """While a lot is open, a team that leaves the auction can change who leads, so every purse is needed."""
    market = _market_for_hires(match)
    return market_of(match) if market and market.open_lots else market


def market_of(match: Match) -> Market | None:
    """Where its hires come from, if it has any."""
    league = match.competition
    if match.is_imported or league.is_event:
        return None
    if match.round:
        return None if match.is_walkover or not match.is_published else Market(league, match.round)
    return Market.latest(league) if league.settings["mvps_play_friendlies"] else None


def hires_for(match: Match, team: Team, market: Market | None) -> list[Hire]:
    if market is None or team.pk not in market.purses:
        return []
    if match.is_friendly:
        return [] if market.purses[team.pk].match.has_result else market.mvps(team.pk)
    return market.hires(team.pk)
