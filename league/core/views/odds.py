"""The odds pages, which need no sign-in, and a competition's quick reference."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from league.core.games import GAMES, Game
from league.core.models import Entrant
from league.core.odds import THEIR, Figure
from league.core.responses import page, refusals
from league.core.routes import for_anyone, for_readers, of_entrant
from league.core.write import Caller


@for_anyone
def odds(request: HttpRequest, game: str) -> HttpResponse:
    if (plays := GAMES.get(game)) is None:
        raise Http404
    return _odds_page(request, None, plays, {key: each.default for key, each in plays.settings.items()}, {})


@of_entrant(Entrant, "entrant", "readers", lambda caller, entrant: True)
def odds_of(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    game = caller.competition.plays
    return _odds_page(
        request,
        caller,
        game,
        game.settings_for_odds(entrant),
        game.figures_for_odds(entrant),
        entrant=entrant,
    )


def _odds_page(
    request: HttpRequest,
    caller: Caller | None,
    game: Game,
    settings: Mapping[str, Any],
    cast: Mapping[str, Sequence[Figure]],
    **more: Any,
) -> HttpResponse:
    roll = request.GET.get("roll", "")
    roll = roll if roll in game.odds else next(iter(game.odds))
    figures = {each.id: each for within in cast.values() for each in within}
    who, against = (figures.get(request.GET.get(name, "")) for name in ("who", "against"))
    known = dict(who.values) if who else {}
    known |= {THEIR + name: value for name, value in against.values.items()} if against else {}
    form, answer = game.odds[roll](request.GET.dict(), known=known, settings=settings), None
    if form.is_valid():
        with refusals(form):
            answer = form.answer()
    return page(
        request,
        "core/odds.html",
        caller,
        game=game,
        roll=roll,
        rolls={slug: each.title for slug, each in game.odds.items()},
        odds=form,
        answer=answer,
        cast=cast,
        who=who,
        against=against,
        is_opposed=any(name.startswith(THEIR) for name in form.fields),
        **more,
    )


@for_readers
def reference(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, game = caller.competition, caller.competition.plays
    template = f"{game.templates}/reference.html"
    return page(request, template, caller, rules=competition.settings, **game.reference_details(competition))
