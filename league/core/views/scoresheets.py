"""Answering a tap, and what lets a phone keep the site on its home screen."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from league.core.assets import ICON, SCRIPTS, STYLES
from league.core.routes import for_anyone
from league.core.scoresheets import OnAnotherPhone
from league.core.write import Caller
from rules.refusal import Refusal


def answer_tap(request: HttpRequest, caller: Caller, take: Callable[[], object], then: str) -> HttpResponse:
    """A phone's queue gets a bare yes or the reason why not. A plain form gets the page."""
    is_queued = "Touchline-Queue" in request.headers
    try:
        # A repeat may no longer make sense as a tap, so it is known before it is read.
        if not caller.already_done():
            take()
    except Refusal as refusal:
        if is_queued:
            status = 409 if isinstance(refusal, OnAnotherPhone) else 422
            return HttpResponse(str(refusal), status=status, content_type="text/plain; charset=utf-8")
        messages.error(request, str(refusal))
    return HttpResponse(status=204) if is_queued else redirect(then)


@for_anyone
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"core/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    colours = {"theme_color": "#161b22", "background_color": "#f4f2ec"}
    return JsonResponse(
        {"name": "Touchline", "start_url": "/", "display": "standalone", "icons": icons, **colours},
        content_type="application/manifest+json",
    )


@for_anyone
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, because it can look after only the addresses below its own."""
    return render(request, "core/sw.js", {"files": [*SCRIPTS, *STYLES, ICON]}, content_type="text/javascript")
