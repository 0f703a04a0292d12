from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.params import ParamsForm, PickField
from league.core.web.responses import page
from league.season.models import Match, Round
from league.season.queries.season import Season
from league.season.queries.sections import in_sections

# Each round with its matches, and the friendlies that were started in it.
Rounds = list[tuple[Round | None, list[Match], list[Match]]]


@for_readers
def fixtures(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = Season(caller.competition)
    teams = {team.slug: team for team in season.teams.values()}
    shown: dict[str, object]
    if only := ParamsForm(request.GET, of=PickField(teams)).get("of"):
        shown = {"only": only, "matches": [*season.matches_of(only), *season.coming_for(only)]}
    else:
        shown = _by_round(request, season)
    mine = [team for team in teams.values() if caller.coaches(team)]
    return page(request, "season/fixtures.html", caller, season=season, mine=mine, **shown)


def _by_round(request: HttpRequest, season: Season) -> dict[str, object]:
    is_coming = bool(season.planned) and ("coming" in request.GET or not season.rounds)
    rounds = _to_come(season) if is_coming else _so_far(season)
    # About sixty matches to a page, however big the league.
    to_a_page = max(1, 120 // max(2, len(season.teams)))
    shown = Paginator(rounds, to_a_page).get_page(request.GET.get("page"))
    for round, matches, _ in shown:
        if round:
            matches[:] = in_sections(season, round, matches)
            round.resting = season.resting_in(round) if is_coming else []
    index = [(round, 1 + at // to_a_page) for at, (round, _, _) in enumerate(rounds)]
    return {"rounds": shown, "is_coming": is_coming, "index": index if is_coming else index[::-1]}


def _to_come(season: Season) -> Rounds:
    return [(round, season.matches_in(round), []) for round in season.planned]


def _so_far(season: Season) -> Rounds:
    """The latest first."""
    friendlies, last = [match for match in season.matches if match.is_friendly], len(season.rounds)
    return [
        (
            round,
            season.matches_in(round),
            [match for match in friendlies if min(max(1, match.round_number), last) == round.number],
        )
        for round in reversed(season.rounds)
    ] or [(None, [], friendlies)]
