"""What teams won in seasons that have ended."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from django.db.models import prefetch_related_objects

from league.core.models import Competition, Entrant
from league.season.models import PlayOffs, Team
from league.season.prizes import Prize
from league.season.queries.awards import PLACES, of_the_tables, stored, with_the_leaders
from league.season.queries.league_stage import before_play_offs
from league.season.queries.placings import contested, in_order, podium
from league.season.queries.season import Season


def won_by(entrants: Sequence[Entrant]) -> dict[int, list[str]]:
    """The honours of every team in their seasons, by the team's id."""
    leagues = {each.competition_id: each.competition for each in entrants if each.competition.has_ended}
    if not leagues:
        return {}
    teams = list(Team.objects.filter(competition__in=leagues, is_disbanded=False).select_related("division"))
    for team in teams:
        team.competition = leagues[team.competition_id]
    seasons, won = ended(list(leagues.values()), teams), defaultdict(list)
    for season, stage in zip(seasons, before_play_offs(seasons), strict=True):
        for title, placed in places(season, stage).items():
            for team in placed:
                won[team.pk].append(title)
        for prize in prizes(season, stage):
            for award in prize.winners:
                won[award.team.pk].append(f"{prize.title}: {award.player}" if award.player else prize.title)
    return won


def prizes(season: Season, league_stage: Season) -> list[Prize]:
    """A season that ended before awards were stored has those of its table alone."""
    return with_the_leaders(stored(season), partial(of_the_tables, season, league_stage))


def ended(leagues: Sequence[Competition], teams: Sequence[Team]) -> list[Season]:
    """Read together, so that more seasons take no more queries."""
    over = [league for league in leagues if league.has_ended]
    prefetch_related_objects(over, "rounds", "matches", "rulings", "awards")
    play_offs = {each.pk: each for each in PlayOffs.objects.filter(competition__in=over)}
    seasons = [Season(league) for league in over]
    for season in seasons:
        season.teams = {team.pk: team for team in teams if team.competition_id == season.league.pk}
        season.all_rounds = list(season.league.rounds.all())
        # Play-offs that were taken back leave their seeds behind.
        season.play_offs = play_offs.get(season.league.pk) if season.round and season.round.stage else None
    return seasons


def places(season: Season, league_stage: Season) -> dict[str, list[Team]]:
    placed = podium(season)
    tops = [
        in_order(table)[0] for table in contested(league_stage) if season.play_offs and not table.division
    ]
    return dict(
        zip(PLACES, (placed.champions, placed.second, placed.third, next(iter(tops), [])), strict=True)
    )
