"""An account's kept teams. Nobody else can open one."""

from typing import cast
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST

from league.core.game.interface import GAMES, game_of
from league.core.journal.write import Caller
from league.core.kept import keeping
from league.core.kept.bringing import bring
from league.core.kept.building import Building, builders
from league.core.models import Entrant, KeptTeam, User
from league.core.pictures.forms import CrestForm
from league.core.pictures.storing import crest_of
from league.core.system import address
from league.core.views.building import editor, sheet
from league.core.web.access import for_signed_in, of_entrant, user_of
from league.core.web.params import DoForm, NumberField, ParamsForm
from league.core.web.responses import announce, back, page, refusals
from rules.refusal import Refusal

A_YEAR = 365 * 24 * 60 * 60
for_its_own_coach = of_entrant(Entrant, "entrant", "whoever it belongs to", Caller.coaches)


def _own(request: HttpRequest, id: int) -> KeptTeam:
    return get_object_or_404(KeptTeam, user=request.user, pk=id, game__in=builders())


@for_signed_in
def my_teams(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    # A team that went on to a next season is listed once, as it is there.
    playing = user.entrants.filter(is_disbanded=False, competition__is_listed=True, competition__next=None)
    return page(
        request,
        "core/kept/my_teams.html",
        teams=user.kept_teams.filter(game__in=builders()),
        playing=[
            (each, each.url("keep-entrant") if each.competition.game in builders() else "")
            for each in playing.select_related("competition")
        ],
        games=GAMES.values(),
    )


@for_signed_in
def team(request: HttpRequest, id: int) -> HttpResponse:
    kept = _own(request, id)
    form = Building(kept.game, kept.typed).form
    playing = kept.entrants.filter(coach=kept.user_id, is_disbanded=False, competition__is_listed=True)
    return page(
        request,
        "core/kept/team.html",
        game=GAMES[kept.game],
        team=kept,
        total=form.total(),
        line_up=form.line_up(),
        link=address.site_url(request) + kept.link,
        playing=playing.select_related("competition"),
        upload=CrestForm(),
    )


@for_signed_in
def edit(request: HttpRequest, id: int) -> HttpResponse:
    kept = _own(request, id)
    if request.method != "POST":
        return editor(request, Building(kept.game, kept.typed), kept=kept, seen=kept.version)
    pressed = DoForm(request.POST).get("do", "")
    seen = ParamsForm(request.POST, seen=NumberField(most=10**9)).get("seen", 0)
    building = Building(kept.game, request.POST.dict(), pressed=pressed)
    if pressed == "keep":
        building.require_name()
        building.require_whole()
    if pressed == "keep" and not building.mistakes:
        try:
            keeping.change(kept, building.team, seen=seen)
        except Refusal as refusal:
            building.mistakes.append(str(refusal))
            response = editor(request, building, kept=kept, seen=kept.version)
            response.status_code = 409
            return response
        messages.success(request, f"{building.team} are saved.")
        return redirect(kept)
    return editor(request, building, kept=kept, seen=seen)


@for_signed_in
def on_paper(request: HttpRequest, id: int) -> HttpResponse:
    kept = _own(request, id)
    return sheet(request, Building(kept.game, kept.typed), kept)


@for_signed_in
def set_crest(request: HttpRequest, id: int) -> HttpResponse:
    kept = _own(request, id)
    if request.method != "POST":
        return redirect(kept)
    with refusals(request):
        if DoForm(request.POST).get("do") == "remove":
            keeping.set_crest(kept, b"")
            messages.success(request, "The crest is removed.")
        else:
            sent = CrestForm(request.POST, request.FILES)
            if not sent.is_valid():
                raise Refusal(str(sent.errors["crest"][0]))
            keeping.set_crest(kept, sent.cleaned_data["crest"])
            messages.success(request, f"{kept} have a new crest.")
    return redirect(kept)


@for_signed_in
def crest(request: HttpRequest, id: int, key: UUID) -> HttpResponse:
    """A new crest has a new address, so a browser can keep this one."""
    if (kept := _own(request, id)).crest != key:
        raise Http404
    response = HttpResponse(bytes(kept.crest_data), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=A_YEAR, immutable=True)
    return response


@for_signed_in
@require_POST
def delete(request: HttpRequest, id: int) -> HttpResponse:
    """The second of two taps finds it gone."""
    if kept := KeptTeam.objects.filter(user=user_of(request), pk=id).first():
        messages.success(request, f"{kept} are deleted.")
        kept.delete()
    return redirect("my-teams")


@for_its_own_coach
@require_POST
def keep_entrant(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    game = game_of(caller.competition)
    if game.builder is None:
        raise Http404
    typed = {**game.builder.details_of(entrant), "name": entrant.name, "colour": entrant.colour}
    building = Building(game.key, typed)
    with refusals(request):
        if building.mistakes:
            raise Refusal(" ".join([f"{entrant} could not be kept.", *building.mistakes]))
        kept = keeping.keep(cast(User, caller.user), building.team)
        if entrant.crest and not kept.crest:
            keeping.set_crest(kept, crest_of(entrant))
        kept.entrants.add(entrant)
        messages.success(request, f"{kept} are kept for next time, as a new {game.words.entrant}.")
        if building.form.lacks:
            messages.warning(
                request, f"Only their name, colour and crest could be kept. {building.form.lacks}"
            )
        return redirect(kept)
    return redirect("my-teams")


@for_its_own_coach
def bring_late(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    """For a team that an event made from a name on its list."""
    if not caller.competition.is_event:
        raise Http404
    if request.method != "POST":
        return redirect(entrant)
    with refusals(request):
        kept_id = ParamsForm(request.POST, kept=NumberField(most=10**9)).require("kept")
        announce(request, bring(caller, entrant=entrant, kept_id=kept_id))
    return back(request, entrant.get_absolute_url())
