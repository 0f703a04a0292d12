"""What the hall is shown: the big screen, and the pairings on paper for where there is none."""

from django.http import Http404, HttpRequest, HttpResponse

from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.responses import page, whole_page_load
from league.season.queries.bracket import bracket_of
from league.season.queries.cards import by_table
from league.season.queries.lean_season import LeanSeason, season_with_round
from league.season.queries.marks import Marks
from league.season.queries.seating import from_a_to_z, seats_from_a_to_z
from league.season.queries.sections import in_sections
from league.season.queries.tables import ordering_of
from league.season.views.sharing import share_sums

# Up to so many teams, the list of tables is on the screen all at once, and needs no index.
FOUND_AT_A_GLANCE = 16


@for_readers
def screen(request: HttpRequest, caller: Caller) -> HttpResponse:
    if again := whole_page_load(request):
        return again
    league = caller.competition
    season = LeanSeason(league)
    share_sums(request, season)
    round = season.published_round
    matches = by_table(season, round) if round else []
    if round and not any(match.table_number for match in matches):
        matches = in_sections(season, round, matches)
    seats = seats_from_a_to_z(matches) if not all(match.has_result for match in matches) else []
    return page(
        request,
        "season/screen.html",
        caller,
        season=season,
        round=round,
        matches=matches,
        seats=seats if len(seats) > FOUND_AT_A_GLANCE else [],
        entered=[] if round else from_a_to_z(team for team in season.teams.values() if not team.withdrawal),
        table=season.table,
        marks=Marks(season),
        stages=bracket_of(season)[-3:],
        **ordering_of(league),
    )


@for_readers
def print_pairings(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    season = season_with_round(caller.competition, number)
    round = next((each for each in season.rounds if each.number == number and each.is_published), None)
    if round is None:
        raise Http404
    matches = by_table(season, round)
    return page(
        request,
        "season/paper/pairings.html",
        caller,
        round=round,
        matches=matches,
        seats=seats_from_a_to_z(matches),
    )
