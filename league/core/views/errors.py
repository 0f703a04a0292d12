import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from league.core.api.errors import error as api_error
from league.core.system import outages
from league.core.web import busy

AWAY = "The database is away or the disk is full. Try again in a minute."


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "core/stale_form.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    return unavailable(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that could not be saved for one that was deleted, and blames the request."""
    if response := unavailable(request, exception):
        return response
    # It may have come by a host name that the site refuses, which the way out must not use again.
    return HttpResponse(render_to_string("400.html", {"site": settings.PUBLIC_URL}), status=400)


def unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    damage = outages.damage_behind(error)
    if (outage := damage or outages.behind(error)) is None:
        return None
    if outages.is_busy(outage):
        return busy.answer(request)
    outages.report(outage, "answering a request")
    if request.path.startswith("/api/"):
        response = api_error(503, "unavailable", outages.DAMAGED if damage else AWAY)
    else:
        # Without the request, which would bring in its account and messages from the database.
        page = render_to_string("damaged.html" if damage else "503.html", {"is_get": request.method == "GET"})
        response = HttpResponse(page, status=503)
    response["Retry-After"], response["Cache-Control"] = "30", "no-store"
    return response
