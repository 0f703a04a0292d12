"""Answers a poll from a page that is up to date. Most requests are those, so it reads the least it can."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.crypto import constant_time_compare, salted_hmac

from league.core.models import Competition
from league.core.web.middleware import Respond

SHOWN = "Touchline-Shown"
VERSIONS = Competition.objects.order_by().values_list("version", "is_public")


def nothing_new(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponse:
        if _is_up_to_date(request):
            return HttpResponse(status=204, content_type="text/plain")
        return get_response(request)

    return respond


def proof_of_showing(request: HttpRequest, version: int) -> str:
    """That this browser was shown this page at this version, so its poll needs no look at the account."""
    shown = f"{request.path} {version} {request.COOKIES.get(settings.SESSION_COOKIE_NAME)}"
    return salted_hmac("touchline.poll", shown, algorithm="sha256").hexdigest()[:32]


def _is_up_to_date(request: HttpRequest) -> bool:
    """Only for someone who may know the version. Anyone else is answered as if they had not polled.

    The first poll after any action is checked in full by its view, so a proof never opens anything new.
    """
    if request.method != "GET" or "since=" not in request.META.get("QUERY_STRING", ""):
        return False
    slug, who = _page_at(request.path_info)
    if not (slug and (found := list(VERSIONS.filter(slug=slug)))):
        return False
    ((version, is_public),) = found
    if request.GET.get("since") != str(version):
        return False
    if is_public and who == "readers":
        return True
    return constant_time_compare(request.headers.get(SHOWN, ""), proof_of_showing(request, version))


@lru_cache(maxsize=512)
def _page_at(path: str) -> tuple[str, str]:
    """Its competition's slug, and who may open it. Both are empty for a page of no competition."""
    try:
        route = resolve(path)
    except Resolver404:
        return "", ""
    slug, who = route.kwargs.get("slug"), getattr(route.func, "who", None)
    return (slug, who) if slug and who else ("", "")
