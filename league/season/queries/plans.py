"""Whether a season follows a planned round robin, and whether that still fits its teams."""

from itertools import combinations

from league.season.models import Match, Round
from league.season.queries.season import Season, teams_in

MOST_PLANNED_TEAMS = 40


def most_to_plan(season: Season) -> int:
    """How many teams the largest round robin has: each division plays its own."""
    return max((len(pool.teams) for pool in season.pools), default=0)


def cycles_of(season: Season) -> int:
    """1 or 2 while the season follows a plan for a single or a double round robin, and otherwise 0."""
    last = season.all_rounds[-1] if season.all_rounds else None
    if last is None or not last.was_planned or most_to_plan(season) > MOST_PLANNED_TEAMS:
        return 0
    if last.is_imported and last.method != Round.Method.ROUND_ROBIN:
        return _cycles_imported(season)
    return last.cycles


def _cycles_imported(season: Season) -> int:
    """A sheet's fixtures can be anything, and are left alone unless they make a round robin."""
    record = season.round_robin_record(season.all_briefs)
    if any(is_across(season, match) for match in _coming(season)):
        return 0
    pools = [[team.pk for team in pool.teams if record.played[team.pk]] for pool in season.pools]
    met = {record.met(*pair) for teams in pools for pair in combinations(teams, 2)}
    is_most = sum(map(len, pools)) > max(2, len(season.contenders) / 2)
    return met.pop() if met in ({1}, {2}) and is_most else 0


def _coming(season: Season) -> list[Match]:
    return [match for round in season.planned for match in season.matches_in(round) if not match.is_early]


def is_across(season: Season, match: Match) -> bool:
    """Between teams that no round robin holds both of, and not in place of byes."""
    is_between_contenders = not any(team.is_house or team.withdrawal for team in match.teams.values())
    is_within = match.is_bye or match.replaces_byes or any(pool.holds(match) for pool in season.pools)
    return is_between_contenders and not is_within


def is_out_of_date(season: Season) -> bool:
    """After an import, say, or a round that was paired otherwise than as planned."""
    may_plan = not (season.league.has_ended or (season.round and season.round.is_pairing))
    if not (may_plan and most_to_plan(season) > 1 and (cycles := cycles_of(season))):
        return False
    coming, record = _coming(season), season.round_robin_record(season.all_briefs)
    return (
        not all(map(season.matches_in, season.planned))
        or any(team.withdrawal for team in teams_in(coming))
        or any(record.met(match.home_id, match.away_id or 0) > cycles for match in coming)
        or any(is_across(season, match) for match in coming)
        or any(pool.times_all_have_met(record) < cycles for pool in season.pools)
    )
