"""The table as the play-offs found it, since their rankings and withdrawals go on moving the present one."""

from collections.abc import Sequence
from copy import copy

from league.core.models import Action
from league.season.models import ClosingRanking
from league.season.queries.season import Season

WITHDREW, CAME_BACK = "withdraw_team", "reinstate_team"


def before_play_offs(seasons: Sequence[Season]) -> list[Season]:
    """One for each, read together. A season with no play-offs is as it stands."""
    leagues = [each.league for each in seasons if each.play_offs]
    rankings = ClosingRanking.objects.filter(round__competition__in=leagues, round__stage=0)
    moves = Action.objects.filter(competition__in=leagues, verb__in=(WITHDREW, CAME_BACK))
    ranked = list(rankings.values_list("round", "team", "ranking"))
    has_leavers = any(team.withdrawal for each in seasons for team in each.teams.values())
    moved = list(moves.values_list("entrants", "verb", "place")) if has_leavers else []
    return [_as_it_was(each, ranked, moved) if each.play_offs else each for each in seasons]


def _as_it_was(
    season: Season, ranked: Sequence[tuple[int, int, int]], moved: Sequence[tuple[int, str, int]]
) -> Season:
    began = next(round for round in season.rounds if round.stage).published_place or 0
    last = next((round for round in reversed(season.rounds) if not round.stage), None)
    kept = {team: ranking for round, team, ranking in ranked if last and round == last.pk}
    was_gone = {team: verb == WITHDREW for team, verb, place in moved if place < began}
    left_since = {team for team, verb, place in moved if verb == WITHDREW and place > began}

    then = Season(season.league)
    then.all_rounds, then.rulings, then.play_offs = season.all_rounds, season.rulings, season.play_offs
    then.teams = {id: copy(team) for id, team in season.teams.items()}
    for id, team in then.teams.items():
        team.ranking = kept.get(id, team.ranking)
        if id in left_since and not was_gone.get(id):
            team.withdrawal = ""
        # One that was founded since was never on that table.
        team.is_house |= bool(kept) and id not in kept
    # Its own matches, since each must name these copies of its teams.
    then.at_hand, then.all_briefs = [copy(match) for match in season.at_hand], season.all_briefs
    for match in then.at_hand:
        match.home, match.away = then.teams[match.home_id], then.teams.get(match.away_id or 0)
    return then
