from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse

from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.params import ParamsForm, PickField
from league.core.web.responses import page
from league.season.models import Match, Round
from league.season.queries.lean_season import LeanSeason
from league.season.queries.season import Season
from league.season.queries.sections import in_sections


@for_readers
def fixtures(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = LeanSeason(caller.competition)
    teams = {team.slug: team for team in season.teams.values()}
    shown: dict[str, object]
    if only := ParamsForm(request.GET, of=PickField(teams)).get("of"):
        season.include(teams=[only])
        shown = {"only": only, "matches": [*season.matches_of(only), *season.coming_for(only)]}
    else:
        shown = _by_round(request, season)
    mine = [team for team in teams.values() if caller.coaches(team)]
    return page(request, "season/fixtures.html", caller, season=season, mine=mine, **shown)


def _by_round(request: HttpRequest, season: LeanSeason) -> dict[str, object]:
    is_coming = bool(season.planned) and ("coming" in request.GET or not season.rounds)
    rounds = season.planned if is_coming else season.rounds[::-1]
    # About sixty matches to a page, however big the league.
    to_a_page = max(1, 120 // max(2, len(season.teams)))
    shown: Page[Any] = Paginator(rounds, to_a_page).get_page(request.GET.get("page"))
    season.include(rounds=shown, friendlies=not is_coming)
    friendlies = [] if is_coming else [match for match in season.at_hand if match.is_friendly]
    shown.object_list = [_with_its_matches(season, round, friendlies) for round in shown] or [
        (None, [], friendlies)
    ]
    index = [(round, 1 + at // to_a_page) for at, round in enumerate(rounds)]
    return {"rounds": shown, "is_coming": is_coming, "index": index if is_coming else index[::-1]}


def _with_its_matches(
    season: Season, round: Round, friendlies: list[Match]
) -> tuple[Round, list[Match], list[Match]]:
    """And with the friendlies that were started in it."""
    round.resting, last = season.resting_in(round) if round.is_planned else [], len(season.rounds)
    return (
        round,
        in_sections(season, round, season.matches_in(round)),
        [match for match in friendlies if min(max(1, match.round_number), last) == round.number],
    )
