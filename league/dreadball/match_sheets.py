"""What is known of one match, whether or not it has kicked off."""

from collections.abc import Mapping
from dataclasses import dataclass

from league.core.books import from_json
from league.dreadball.content import settings_from, settings_of
from league.dreadball.market import Market
from league.dreadball.models import MatchSheet
from league.dreadball.present import present
from league.season.models import Match, Team
from rules.dreadball.hires import Hire
from rules.dreadball.match import line_up
from rules.dreadball.report import LineUp, Report
from rules.dreadball.settings import Settings
from rules.dreadball.team import Team as TeamNow
from rules.results import Side

LineUps = dict[Side, LineUp]


@dataclass(frozen=True)
class Sheet:
    report: Report | None
    line_ups: LineUps
    settings: Settings


def sheet_of(match: Match, market: Market | None = None, teams: Mapping[int, TeamNow] | None = None) -> Sheet:
    """Until kick-off, the line-ups and settings are today's. `teams` may have been read already."""
    row = MatchSheet.objects.filter(match=match).first() if match.has_result or match.has_kicked_off else None
    report = from_json(row.report, Report) if row and row.report and match.has_result else None
    if row and match.has_kicked_off:
        return Sheet(report, from_json(row.line_ups, LineUps), settings_from(row.settings or {}))
    market = market or market_of(match)
    line_ups = {
        side: line_up(
            teams[team.pk] if teams else present(team),
            name=team.name,
            hires=hires_for(match, team, market),
            bonus_left=market.bonus_left(team.pk) if market and not match.is_friendly else 0,
        )
        for side, team in match.teams.items()
    }
    return Sheet(report, line_ups, settings_of(match.competition))


def market_of(match: Match) -> Market | None:
    """Where its hires come from, if it has any."""
    league = match.competition
    if match.is_imported:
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
