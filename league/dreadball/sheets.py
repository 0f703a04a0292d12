"""What is known of one match, whether or not it has kicked off."""

from dataclasses import dataclass

from league.core.books import from_json
from league.dreadball.content import settings_from, settings_of
from league.dreadball.models import MatchSheet
from league.dreadball.present import present
from league.season.models import Match
from rules.dreadball.match import line_up
from rules.dreadball.report import LineUp, Report
from rules.dreadball.settings import Settings
from rules.results import Side

LineUps = dict[Side, LineUp]


@dataclass(frozen=True)
class Sheet:
    report: Report | None
    line_ups: LineUps
    settings: Settings


def sheet_of(match: Match) -> Sheet:
    """Until kick-off, the line-ups and settings are today's."""
    row = MatchSheet.objects.filter(match=match).first() if match.has_result else None
    report = from_json(row.report, Report) if row else None
    if row and match.has_kicked_off:
        return Sheet(report, from_json(row.line_ups, LineUps), settings_from(row.settings or {}))
    line_ups = {side: line_up(present(team.roster), name=team.name) for side, team in match.teams.items()}
    return Sheet(report, line_ups, settings_of(match.competition))
