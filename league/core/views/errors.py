import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from league.core import outages

AWAY = "The database is away or the disk is full. Try again in a minute."


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "core/stale_form.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that could not be saved for one that was deleted, and blames the request."""
    return _unavailable(request, exception) or defaults.bad_request(request, exception)


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if (outage := outages.behind(error)) is None:
        return None
    outages.report(outage, "answering a request")
    headers = {"Retry-After": "30", "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        cause = {"type": "unavailable", "loc": [], "msg": AWAY}
        return JsonResponse({"detail": [cause]}, status=503, headers=headers)
    # Without the request, which would bring in its account and messages from the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)
