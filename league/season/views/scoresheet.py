from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.books import from_json
from league.core.responses import page
from league.core.scoresheets import holding
from league.core.views.scoresheets import answer_tap
from league.core.write import Caller
from league.season import scoring
from league.season.models import Match, game_of
from league.season.results import may_report
from league.season.routes import match_for_its_coaches, match_for_readers
from league.season.steps import latest_match
from rules.refusal import Refusal


@match_for_readers
def scoresheet(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    game = game_of(caller.competition)
    if match.is_walkover or not match.is_published:
        return redirect(match)
    board = game.scorer.board(match)
    may_play = may_report(caller, match) and not caller.competition.has_ended
    own = max(match.teams.values(), key=caller.coaches)
    return page(
        request,
        f"{game.templates}/scoresheet.html",
        caller,
        match=match,
        board=board,
        story=board.story[::-1],
        tap_url=match.url("tap"),
        odds_url=own.url("odds-of"),
        may_play=may_play,
        with_steps=[
            team
            for team in match.teams.values()
            if match.has_details and caller.may_act_for(team) and latest_match(team) == match
        ],
        **holding(caller, match.uuid, may_record=may_play and match.is_under_way),
        **game.scorer.details(caller, match, board),
    )


@match_for_its_coaches
@require_POST
def tap(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    def record(caller: Caller, match: Match) -> None:
        scoring.record_tap(caller, match=match, tap=_tap_in(request, match))

    buttons: dict[str, Callable[..., object]] = {
        "start": scoring.start_scoresheet,
        "undo": scoring.undo_tap,
        "take-over": partial(scoring.pass_scoresheet, take=True),
        "hand-over": partial(scoring.pass_scoresheet, take=False),
        "finish": scoring.finish_scoresheet,
        "abandon": scoring.abandon_scoresheet,
    }
    do = buttons.get(request.POST.get("do", ""), record)
    return answer_tap(request, caller, partial(do, caller, match=match), match.url("scoresheet"))


def _tap_in(request: HttpRequest, match: Match) -> object:
    """A button or a tile can say several things at once, as in `strike&points=3`."""
    said = request.POST.dict()
    said |= dict(parse_qsl(f"{said.get('who', '')}&tap={said.get('do', '')}"))
    try:
        return from_json(said, game_of(match.competition).scorer.taps)
    except ValueError as error:
        raise Refusal("That tap was incomplete. Have another go.") from error
