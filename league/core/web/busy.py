"""The answer to a request that has waited too long for its turn, or has found no room to wait."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from league.core.api.errors import error
from league.core.system import outages

# The server sets it in the WSGI environment, where no header can.
TURNED_AWAY = "touchline.turned_away"
SAID = "Touchline is busy, perhaps with a large import, and could not take that. Send it again in a moment."


def answer(request: HttpRequest) -> HttpResponse:
    outages.log_seldom("Requests are being turned away, behind a long job or too many others.")
    if request.path.startswith("/api/"):
        response = error(503, "unavailable", SAID)
    else:
        # Without the request, whose messages must wait for a page that is seen.
        page = render_to_string("core/busy.html", {"is_get": request.method == "GET"})
        response = HttpResponse(page, status=503)
    # A form that htmx sent stays on its page, which shows this above it.
    response["Touchline-Busy"] = SAID
    response["Retry-After"], response["Cache-Control"] = "5", "no-store"
    return response
