"""The API, made of each app's operations."""

import logging
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, path, re_path, reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema

from campaigns import api as campaigns
from league.core.api import paging, site
from league.core.api.errors import MEANINGS, Error, Stop, error, errors, out_of_date
from league.core.api.reference import arranged
from league.core.responses import page
from league.core.routes import for_anyone
from league.core.views.errors import unavailable
from league.core.write import NotAllowed
from league.dreadball import api as dreadball
from league.grind import api as grind
from league.season import api as season
from league.season.results import OutOfDate
from rules.refusal import Refusal


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        return _document()


api = Api(
    title="Touchline",
    version="1",
    description="Read a club's leagues and campaigns, and report results with a personal token.",
    urls_namespace="api",
    # Ninja's own pages need 8 MB of scripts, a looser Content-Security-Policy, and a wide screen.
    docs_url=None,
)
for each in (site.operations, *season.ALL, *dreadball.ALL, *grind.ALL, *campaigns.ALL):
    api.add_router("", each.router)


@cache
def _document() -> OpenAPISchema:
    document = NinjaAPI.get_openapi_schema(api, path_prefix=reverse("api:front-page"))
    schema = Error.model_json_schema(ref_template=REF_TEMPLATE)
    document["components"]["schemas"] |= {**schema.pop("$defs"), Error.__name__: schema}
    _tidy_shapes(document)
    return document


def _tidy_shapes(document: OpenAPISchema) -> None:
    """Ninja files PageOfTeam under Page_Team_, and lists the query strings' models, which nothing uses."""
    shapes, used = document["components"]["schemas"], {}
    for part, shape in [(part, shapes[part["$ref"].rpartition("/")[2]]) for part in _references(document)]:
        part["$ref"] = REF_TEMPLATE.format(model=shape["title"])
        used[shape["title"]] = shape
    document["components"]["schemas"] = used


def _references(part: object) -> Iterator[dict[str, Any]]:
    if isinstance(part, dict):
        if "$ref" in part:
            yield part
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _references(each)


def failed(request: HttpRequest, failure: Any) -> HttpResponse:
    match failure:
        case Stop():
            return error(failure.status, failure.type, str(failure))
        case ValidationError():
            return errors(422, failure.errors)
        case AuthenticationError():
            return error(401, "no_token", f"That takes a personal token. Make one at {reverse('tokens')}.")
        case NotAllowed():
            return error(403, "not_allowed", str(failure))
        case OutOfDate():
            return failed(request, out_of_date("match"))
        case Refusal():
            return error(422, "refusal", str(failure))
        case HttpError(status_code=400):
            return error(400, "not_json", MEANINGS[400])
        case RequestDataTooBig():
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return error(413, "too_big", f"The body can be {most:,} bytes at most.")
        case TooManyFieldsSent():
            return error(422, "too_big", "The query has too many parameters.")
    if response := unavailable(request, failure):
        return response
    logging.getLogger(__name__).error("%s %s failed", request.method, request.path, exc_info=failure)
    return error(500, "server_error", "Something went wrong on the site. Its log says what.")


# The last two have handlers of Ninja's own, in other shapes.
for kind in (Exception, HttpError, ValidationError):
    api.add_exception_handler(kind, failed)


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    shown = arranged(_document(), root=reverse("api:front-page"))
    sizes: dict[str, Any] = {"usual_size": paging.USUAL_SIZE, "most_on_a_page": paging.MOST_ON_A_PAGE}
    return page(request, "core/api.html", **shown, **sizes)


@csrf_exempt
def nowhere(request: HttpRequest) -> HttpResponse:
    slash = " None ends in a slash." if request.path.endswith("/") else ""
    return error(404, "not_found", f"The API has no such address.{slash} See {reverse('api:docs')}.")


def _finished(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def finish(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = error(405, "wrong_method", f"This address takes {allowed}, not {request.method}.")
            response["Allow"] = allowed
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return finish


def urls() -> tuple[list[URLPattern | URLResolver], str, str]:
    patterns, app, namespace = api.urls
    # Ninja's own root answers nothing, and ours is at the same address.
    ours = [each for each in patterns if isinstance(each, URLPattern) and each.name != "api-root"]
    ours += [path("docs", docs, name="docs"), re_path("", nowhere, name="nowhere")]
    for each in ours:
        # Past the sign-in page, since each operation says for itself whom it lets in.
        each.callback = for_anyone(_finished(each.callback))
    return [*ours], app, namespace
