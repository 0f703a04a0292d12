"""The odds pages, which need no sign-in, and a competition's quick reference."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.forms import CharField
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from league.core.game.interface import GAMES, Game, game_of
from league.core.game.odds import THEIR, Figure
from league.core.journal.write import Caller
from league.core.models import Competition, Entrant
from league.core.web.access import for_anyone, for_readers, of_entrant
from league.core.web.pages import own_or, pages_of
from league.core.web.params import FlagField, ParamsForm, PickField
from league.core.web.reference import Reference, Topic
from league.core.web.responses import page, refusals
from league.core.web.sharing import shared

LONGEST_SEARCH = 100


@for_anyone
def odds(request: HttpRequest, game: str) -> HttpResponse:
    if (plays := GAMES.get(game)) is None or plays.odds is None:
        raise Http404
    return odds_page(request, None, plays, {key: each.default for key, each in plays.settings.items()}, {})


@of_entrant(Entrant, "entrant", "readers", lambda caller, entrant: True)
def odds_of(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    game = game_of(caller.competition)
    if game.odds is None:
        raise Http404
    return odds_page(
        request,
        caller,
        game,
        game.odds.settings(entrant),
        game.odds.figures(entrant),
        entrant=entrant,
    )


def odds_page(
    request: HttpRequest,
    caller: Caller | None,
    game: Game,
    settings: Mapping[str, Any],
    cast: Mapping[str, Sequence[Figure]],
    **more: Any,
) -> HttpResponse:
    figures = {each.id: each for within in cast.values() for each in within}
    rolls = game.odds.forms if game.odds else {}
    asked = ParamsForm(
        request.GET,
        roll=PickField({slug: slug for slug in rolls}),
        who=PickField(figures),
        against=PickField(figures),
    )
    roll, who, against = asked.get("roll", next(iter(rolls))), asked.get("who"), asked.get("against")
    known = dict(who.values) if who else {}
    known |= {THEIR + name: value for name, value in against.values.items()} if against else {}
    form, answer = rolls[roll](request.GET.dict(), known=known, settings=settings), None
    if form.is_valid():
        with refusals(form):
            answer = form.answer()
    return page(
        request,
        "core/odds.html",
        caller,
        game=game,
        roll=roll,
        rolls={slug: each.title for slug, each in rolls.items()},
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
    competition = caller.competition
    topics = shared(request, competition, "reference", lambda: _topics_of(competition))
    return reference_page(request, caller, competition.settings, {}, topics)


def _topics_of(competition: Competition) -> list[Topic]:
    """Readers share them, so they are drawn with no request."""
    gathered = Reference()
    context = {"competition": competition, "rules": competition.settings, "reference": gathered}
    context |= {"is_dialog": True, **pages_of(competition).reference(competition)}
    render_to_string(own_or("core/reference.html", competition), context)
    return gathered.topics


def reference_page(
    request: HttpRequest,
    caller: Caller,
    rules: Mapping[str, Any],
    context: Mapping[str, Any],
    topics: Iterable[Topic] = (),
) -> HttpResponse:
    asked = ParamsForm(request.GET, q=CharField(required=False), dialog=FlagField())
    return page(
        request,
        own_or("core/reference.html", caller.competition),
        caller,
        reference=Reference(asked.get("q", "")[:LONGEST_SEARCH], list(topics)),
        is_dialog=asked.get("dialog"),
        rules=rules,
        **context,
    )
