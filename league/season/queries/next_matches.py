"""The match that each of someone's teams plays next."""

from zoneinfo import ZoneInfo

from league.core.game.agenda import Fixture
from league.core.journal.write import Caller
from league.season.models import Match, Team
from league.season.queries.season import Season


def next_matches(caller: Caller, season: Season) -> list[Fixture]:
    if season.league.has_ended:
        return []
    mine = [team for team in season.teams.values() if caller.coaches(team) and not team.withdrawal]
    # Two of their teams may meet.
    matches = dict.fromkeys(match for team in mine if (match := _next_of(team, season)))
    return [_fixture(match, match.away_id) for match in matches if match.away_id]


def _next_of(team: Team, season: Season) -> Match | None:
    """One that is under way, then this round's, then any other published one, then a planned one."""
    to_play = [match for match in season.matches_of(team) if not (match.has_result or match.is_bye)]
    to_play.sort(key=lambda match: (not match.is_under_way, match.is_friendly, match.round != season.round))
    return next((match for match in [*to_play, *season.coming_for(team)] if not match.is_bye), None)


def _fixture(match: Match, away_id: int) -> Fixture:
    time = match.agreed_time and match.agreed_time.astimezone(ZoneInfo(match.competition.time_zone))
    url = match.get_absolute_url()
    return Fixture(url, match.home_id, away_id, match.occasion, time or match.day, match.table_number)
