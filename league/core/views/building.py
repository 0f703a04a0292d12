"""Building and printing a team with no league, and no account."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import replace_url
from django_htmx.middleware import HtmxDetails

from league.core.game.interface import GAMES
from league.core.kept import holding
from league.core.kept.building import LONGEST_QUERY, Building, builders
from league.core.kept.keeping import keep
from league.core.models import KeptTeam, Site
from league.core.system import address
from league.core.web.access import for_anyone, user_of
from league.core.web.params import DoForm
from league.core.web.responses import page
from rules.refusal import Refusal

# Chat apps add marks of their own to a link.
LONGEST_ADDRESS = LONGEST_QUERY + 500


@for_anyone
def build(request: HttpRequest, game: str) -> HttpResponse:
    if refusal := _refuse(request, game):
        return refusal
    if request.method != "POST":
        return editor(request, Building(game, request.GET.dict()))
    pressed = DoForm(request.POST).get("do", "")
    building = Building(game, request.POST.dict(), pressed=pressed)
    if pressed == "keep":
        building.require_name()
    if pressed in ("keep", "print"):
        building.require_whole()
    if not building.mistakes:
        try:
            return _go_on(request, building, pressed)
        except Refusal as refusal_to_keep:
            building.mistakes.append(str(refusal_to_keep))
    response = editor(request, building)
    return replace_url(response, False)


def _go_on(request: HttpRequest, building: Building, pressed: str) -> HttpResponse:
    team, htmx = building.team, HtmxDetails(request)
    if pressed == "print":
        return redirect(f"{reverse('print-built', args=[team.game])}?{team.query}")
    if pressed == "keep" and (user := user_of(request)):
        kept = keep(user, team)
        messages.success(request, f"{kept} are kept in My teams.")
        return redirect(kept)
    if pressed == "keep":
        response = redirect(f"{reverse('keep-built', args=[team.game])}?{team.query}")
        holding.hold(request, response, team)
        return response
    # The address follows each change, so that Back and Reload lose nothing.
    return replace_url(editor(request, building), team.link) if htmx and not htmx.boosted else redirect(team)


def editor(
    request: HttpRequest, building: Building, *, kept: KeptTeam | None = None, seen: int = 0
) -> HttpResponse:
    """`kept` is the team that it will be saved over, and `seen` the version that it was filled from."""
    game = GAMES[building.team.game]
    response = page(
        request,
        f"{game.templates}/kept/form.html",
        game=game,
        building=building,
        team=building.team,
        total=building.form.total(),
        link=address.site_url(request) + building.team.link,
        kept=kept,
        seen=seen,
    )
    response.status_code = 422 if building.mistakes else 200
    return response


@for_anyone
def on_paper(request: HttpRequest, game: str) -> HttpResponse:
    return _refuse(request, game) or sheet(request, Building(game, request.GET.dict()))


def sheet(request: HttpRequest, building: Building, kept: KeptTeam | None = None) -> HttpResponse:
    building.require_whole()
    if building.mistakes:
        return redirect(reverse("edit-kept", args=[kept.pk]) if kept else _as_asked(request, building))
    game = GAMES[building.team.game]
    context = {"entrant": kept or building.team, "game": game, **building.form.printed()}
    return page(request, f"{game.templates}/paper/sheet.html", **context)


@for_anyone
def sign_in_to_keep(request: HttpRequest, game: str) -> HttpResponse:
    if refusal := _refuse(request, game):
        return refusal
    building = Building(game, request.GET.dict())
    # Opened from a link, and not by the button, it would promise to keep what is not held.
    if not holding.holds(request, building.team):
        return redirect(_as_asked(request, building))
    return page(
        request,
        "core/kept/sign_in.html",
        game=GAMES[game],
        team=building.team,
        total=building.form.total(),
        link=address.site_url(request) + building.team.link,
        may_sign_up=Site.objects.filter(open_sign_up=True).exists(),
        days=holding.DAYS_HELD,
    )


def _as_asked(request: HttpRequest, building: Building) -> str:
    """The builder, which says what is wrong with it."""
    return f"{reverse('build-alone', args=[building.team.game])}?{request.GET.urlencode()}"


def _refuse(request: HttpRequest, game: str) -> HttpResponse | None:
    if game not in builders():
        raise Http404
    if len(request.META.get("QUERY_STRING", "")) > LONGEST_ADDRESS:
        return render(request, "core/kept/too_long.html", {"game": GAMES[game]}, status=414)
    return None
