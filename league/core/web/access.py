"""Who may open a route. Each decorator both declares that and enforces it."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any, TypeVar, cast

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import ResolverMatch
from django.utils import timezone

from league.core.journal.write import Caller
from league.core.models import Competition, Entrant, Membership, User
from league.core.web.params import NumberField, ParamsForm
from league.core.web.stale import FILLED_FROM

View = Callable[..., HttpResponseBase]
V = TypeVar("V", bound=View)
E = TypeVar("E", bound=Entrant)
ALL, MEMBERS = Competition.objects.order_by(), Membership.objects.select_related("competition")


def declare(view: V, who: str) -> V:
    view.who = who  # type: ignore[attr-defined]
    return view


def for_anyone(view: V) -> V:
    return declare(login_not_required(view), "anyone")


def for_signed_in(view: V) -> V:
    """LoginRequiredMiddleware does the enforcing."""
    return declare(view, "signed in")


def in_competition(who: str, admit: Callable[..., dict[str, Any] | None]) -> Callable[[View], View]:
    """From the caller and the rest of the address, `admit` gives the view's arguments. None refuses."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **rest: Any) -> HttpResponseBase:
            if not (FILLED_FROM in request.POST and user_of(request)):
                return admitted(request, slug, **rest)
            # Nothing may change between comparing what a form was filled from and saving it.
            with transaction.atomic():
                Competition.objects.select_for_update().filter(slug=slug).only("id").first()
                return admitted(request, slug, **rest)

        def admitted(request: HttpRequest, slug: str, of_game: str = "", **rest: Any) -> HttpResponseBase:
            if (caller := _reader_of(request, slug)) is None:
                # Whether it is members-only or not there at all, so that nobody can tell which.
                if request.method == "POST" and not user_of(request):
                    return redirect_to_login("/")
                raise Http404
            competition = caller.competition
            # Every league is under one address, and a game's own routes there say whose they are.
            if of_game not in ("", competition.game) or not _answers_on(competition, request.resolver_match):
                raise Http404
            arguments = admit(caller, **rest)
            if arguments is None:
                if caller.user is None:
                    return redirect_to_login(request.path if request.method == "GET" else "/")
                raise PermissionDenied(f"That is for {who}.")
            with timezone.override(competition.time_zone):
                return view(request, caller, **arguments)

        return declare(login_not_required(guarded), who)

    return decorate


def _reader_of(request: HttpRequest, slug: str) -> Caller | None:
    # Every page needs both, so for a member they come in one query.
    user = user_of(request)
    member = next(iter(MEMBERS.filter(user=user.pk, competition__slug=slug)), None) if user else None
    if (competition := member.competition if member else next(iter(ALL.filter(slug=slug)), None)) is None:
        return None
    caller = caller_of(request, competition)
    caller.membership = member
    return caller if caller.may_read else None


def _answers_on(competition: Competition, route: ResolverMatch | None) -> bool:
    if route is None or route.namespace != competition.plays.namespace:
        return False
    return competition.answers_on(route.url_name or "")


def of_entrant(
    kind: type[E], name: str, who: str, allows: Callable[[Caller, E], bool]
) -> Callable[[View], View]:
    """`name` is what the address and the view call it."""

    rows = kind._default_manager.filter(is_disbanded=False).select_related("coach")

    def admit(caller: Caller, **rest: Any) -> dict[str, Any] | None:
        row = get_object_or_404(rows, competition=caller.competition, slug=rest[name])
        row.competition = caller.competition
        return rest | {name: row} if allows(caller, cast(E, row)) else None

    return in_competition(who, admit)


for_readers = in_competition("readers", lambda caller, **rest: rest)
for_members = in_competition("members", lambda caller, **rest: rest if caller.is_member else None)
for_organisers = in_competition("organisers", lambda caller, **rest: rest if caller.is_organiser else None)


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


class PageVersionForm(ParamsForm):
    page_version = NumberField(most=10**9)


def phone_of(request: HttpRequest) -> str:
    key = request.session.session_key
    return sha256(key.encode()).hexdigest()[:16] if key else ""


def caller_of(request: HttpRequest, competition: Competition) -> Caller:
    phone = phone_of(request)
    version = PageVersionForm(request.POST).get("page_version") if request.method == "POST" else None
    return Caller(user_of(request), competition, request_key(request), phone=phone, page_version=version)


def request_key(request: HttpRequest) -> str:
    """The same form sent twice has one key. Changed and sent again, it has another."""
    if not request.POST.get("form_key"):
        return ""
    sent = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return sha256(ascii((request.path, sent)).encode()).hexdigest()
