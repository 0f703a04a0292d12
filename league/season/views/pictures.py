"""A match's photographs, and the pictures that a chat shows beside a league's links."""

from django.http import HttpRequest, HttpResponse

from league.core.journal.write import Caller
from league.core.pictures import posters
from league.core.views.pictures import of_played, poster
from league.core.web.access import for_readers
from league.season.game import game_of
from league.season.models import Match, Team
from league.season.queries.lean_season import LeanSeason
from league.season.queries.match_story import story_of
from league.season.queries.season import Season
from league.season.views.access import match_for_its_coaches, match_for_readers, team_for_readers
from rules import words


@match_for_its_coaches
def photographs(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    return of_played(request, caller, match)


@for_readers
def league_poster(request: HttpRequest, caller: Caller) -> HttpResponse:
    return poster(caller, lambda: _of_league(LeanSeason(caller.competition)))


@team_for_readers
def team_poster(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    return poster(caller, lambda: _of_team(LeanSeason(caller.competition), team))


@match_for_readers
def match_poster(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    return poster(caller, lambda: _of_match(match))


def _of_league(season: Season) -> bytes:
    """Once it has a champion, who need not have topped the table, it is of them."""
    if season.champion:
        return _of_team(season, season.champion)
    top = next(iter(season.tables), None)
    # A table in order of ranking would look wrong without it.
    is_ranked = season.league.settings["table_order"].split(",")[0] == "ranking"
    unit, rows = game_of(season.league).phrases.ranking_unit, []
    for team, line in top.lines if top else ():
        points = words.figure(line.points)
        last = (points, f"{line.ranking}{unit}") if is_ranked else (words.signed(line.difference), points)
        rows.append(posters.Row(line.position, team, (line.won, line.lost, *last)))
    headings = ("Won", "Lost", *(("Points", "Ranking") if is_ranked else ("±", "Points")))
    title = top.name if top and top.name else "Table"
    return posters.of_table(season.league, rows, title=title, headings=headings)


def _of_team(season: Season, team: Team) -> bytes:
    figures: dict[str, object] = {}
    if line := season.line_of(team):
        drawn = {"Drawn": line.drawn} if line.drawn else {}
        figures = {"Won": line.won, **drawn, "Lost": line.lost, "Points": words.figure(line.points)}
    if unit := game_of(season.league).phrases.ranking_unit:
        figures["Ranking"] = f"{team.ranking}{unit}"
    place = "Champions" if team == season.champion else season.place_of(team)
    return posters.of_entrant(
        team, standing=" · ".join(filter(None, (team.type_name, place))), figures=figures
    )


def _of_match(match: Match) -> bytes:
    headline = story_of(match).headline if match.has_result else match.headline
    return posters.of_result(match.competition, match.home, match.away, headline, occasion=match.occasion)
