"""Showing, adding and removing crests and photographs."""

from collections.abc import Callable, Iterable
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.models import Entrant, Picture
from league.core.pictures import actions, storing
from league.core.pictures.forms import CrestForm, PhotographForm
from league.core.sizes import MB
from league.core.views.entrants import for_its_coach
from league.core.web.access import for_anyone, for_members, for_organisers, user_of
from league.core.web.params import ParamsForm, RowField
from league.core.web.responses import announce, back, page, posted, refusals

DAY = 24 * 60 * 60


@for_anyone
@require_safe
def picture(request: HttpRequest, picture: UUID) -> HttpResponse:
    row = get_object_or_404(Picture.objects.defer(None).select_related("competition"), uuid=picture)
    if not (row.competition.is_public or Caller(user_of(request), row.competition).may_read):
        raise Http404
    response = HttpResponse(bytes(row.data), content_type="image/webp")
    # Never in a shared cache, since it can be removed, and its league can become members-only.
    patch_cache_control(response, private=True, max_age=DAY)
    return response


@for_organisers
def of_competition(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = CrestForm(posted(request), request.FILES or None)
    if _has_set_crest(request, caller, None, form):
        return redirect(request.path)
    pictures = caller.competition.pictures.select_related("entrant", "added_by").order_by("-id")
    photographs = pictures.filter(is_crest=False)
    return page(
        request,
        "core/pictures/of_competition.html",
        caller,
        form=form,
        pictures=_listed(caller, pictures),
        megabytes=storing.weight_of(photographs) / MB,
        most=storing.MOST_MB_OF_PHOTOGRAPHS,
    )


@for_its_coach
def crest(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    form = CrestForm(posted(request), request.FILES or None)
    if _has_set_crest(request, caller, entrant, form):
        return redirect(entrant)
    worn = entrant.pictures.filter(is_crest=True).first()
    return page(request, "core/pictures/crest.html", caller, entrant=entrant, form=form, worn=worn)


@for_its_coach
def of_entrant(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    players = game_of(caller.competition).players_of(entrant)
    form = PhotographForm(
        posted(request),
        request.FILES or None,
        choices={"": f"The whole {caller.competition.words.entrant}"} | players,
        player=ParamsForm(request.GET, of=forms.CharField()).get("of", ""),
    )
    if form.is_valid():
        with refusals(form):
            data = form.cleaned_data.pop("photograph")
            announce(
                request, actions.photograph_entrant(caller, entrant=entrant, data=data, **form.cleaned_data)
            )
            return redirect(request.path)
    return _photographs(request, caller, entrant, form, entrant.pictures.filter(is_crest=False))


def of_played(request: HttpRequest, caller: Caller, played: actions.MatchOrBattle) -> HttpResponse:
    """For the views of a match and a battle."""
    form = PhotographForm(posted(request), request.FILES or None, choices={})
    if form.is_valid():
        with refusals(form):
            data = form.cleaned_data.pop("photograph")
            announce(request, actions.photograph_match(caller, played=played, data=data, **form.cleaned_data))
            return redirect(played.get_absolute_url())
    return _photographs(
        request, caller, played, form, caller.competition.pictures.filter(subject=played.uuid)
    )


@for_members
@require_POST
def remove(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        sent = ParamsForm(request.POST, picture=RowField(caller.competition.pictures.all()))
        announce(
            request, caller.already_done() or actions.remove_picture(caller, picture=sent.require("picture"))
        )
    return back(request, caller.competition.get_absolute_url())


def _has_set_crest(request: HttpRequest, caller: Caller, entrant: Entrant | None, form: CrestForm) -> bool:
    if form.is_valid():
        with refusals(form):
            announce(request, actions.set_crest(caller, entrant=entrant, data=form.cleaned_data["crest"]))
            return True
    return False


def _photographs(
    request: HttpRequest, caller: Caller, about: object, form: PhotographForm, pictures: QuerySet[Picture]
) -> HttpResponse:
    listed = _listed(caller, pictures.select_related("entrant", "added_by").order_by("-id"))
    return page(request, "core/pictures/photographs.html", caller, about=about, form=form, pictures=listed)


def _listed(caller: Caller, pictures: Iterable[Picture]) -> list[tuple[Picture, bool]]:
    return [(each, actions.may_remove(caller, each)) for each in pictures]


def poster(caller: Caller, draw: Callable[[], bytes]) -> HttpResponse:
    """Not even a member gets one of a members-only competition, so that none can be pasted by its address."""
    if not caller.competition.is_public:
        raise Http404
    response = HttpResponse(draw(), content_type="image/png")
    patch_cache_control(response, private=True, no_cache=True)
    return response
