"""Answers a poll from a page that is up to date. Most requests are those, so it reads the least it can."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from league.core.models import Competition, Membership
from league.core.web.access import user_of
from league.core.web.middleware import Respond

VERSIONS = Competition.objects.order_by().values_list("id", "version", "is_public")
MEMBERS = Membership.objects.values_list("id")


def nothing_new(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponse:
        return HttpResponse(status=204) if _is_up_to_date(request) else get_response(request)

    return respond


def _is_up_to_date(request: HttpRequest) -> bool:
    """Only for someone who may know the version. Anyone else is answered as if they had not polled.

    A member's rights change only by an action, and the poll after one is checked in full by its view.
    """
    if request.method != "GET" or "since=" not in request.META.get("QUERY_STRING", ""):
        return False
    slug, who = _page_at(request.path_info)
    if not (slug and (found := list(VERSIONS.filter(slug=slug)))):
        return False
    ((id, version, is_public),) = found
    if request.GET.get("since") != str(version):
        return False
    if is_public and who == "readers":
        return True
    user = user_of(request)
    return bool(user and (user.is_superuser or MEMBERS.filter(competition=id, user=user.pk)))


@lru_cache(maxsize=512)
def _page_at(path: str) -> tuple[str, str]:
    """Its competition's slug, and who may open it. Both are empty for a page of no competition."""
    try:
        route = resolve(path)
    except Resolver404:
        return "", ""
    slug, who = route.kwargs.get("slug"), getattr(route.func, "who", None)
    return (slug, who) if slug and who else ("", "")
