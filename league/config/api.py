"""The API, made of each app's router."""

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from ninja import NinjaAPI

from league.core.routes import for_anyone
from league.dreadball.api import router as dreadball
from league.grind.api import router as grind
from rules.refusal import Refusal

api = NinjaAPI(title="Touchline", version="1", urls_namespace="api", docs_url=None)
for router in (dreadball, grind):
    api.add_router("", router)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal | type[Refusal]) -> HttpResponse:
    """In the shape that a parameter out of range has."""
    return api.create_response(
        request, {"detail": [{"type": "refusal", "loc": [], "msg": str(refusal)}]}, status=422
    )


def urls() -> tuple[list[URLPattern | URLResolver], str, str]:
    patterns, app, namespace = api.urls
    for each in patterns:
        # Each operation says for itself whom it lets in.
        if isinstance(each, URLPattern):
            for_anyone(each.callback)
    return patterns, app, namespace
