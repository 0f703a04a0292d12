from django.http import HttpRequest

from league.core.web.sharing import shared
from league.season.queries.lean_season import LeanSeason
from league.season.queries.sums import Sums, sums_of


def share_sums(request: HttpRequest, season: LeanSeason) -> Sums:
    """Gives the season its table, which only the first reader after a change adds up."""
    sums = shared(request, season.league, "sums", lambda: sums_of(season))
    # A write may land between two queries, so a line can name a team that was not read.
    season.lines = [line for line in sums.lines if line.team in season.teams]
    return sums
