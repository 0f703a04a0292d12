"""Who may open a route. Each decorator both declares that and enforces it."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any, TypeVar, cast

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import F, FilteredRelation, Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch
from django.utils import timezone

from league.core.models import Competition, Entrant, Membership, User
from league.core.prepared import Prepared
from league.core.write import Caller

View = Callable[..., HttpResponseBase]
V = TypeVar("V", bound=View)
E = TypeVar("E", bound=Entrant)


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
        def guarded(request: HttpRequest, slug: str, of_game: str = "", **rest: Any) -> HttpResponseBase:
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
            if request.GET.get("since") == str(competition.version):
                return HttpResponse(status=204)
            with timezone.override(competition.time_zone):
                return view(request, caller, **arguments)

        return declare(login_not_required(guarded), who)

    return decorate


_WITH_MEMBERSHIP = Prepared(
    lambda slug, user: (
        Competition.objects.filter(slug=slug)
        .annotate(theirs=FilteredRelation("memberships", condition=Q(memberships__user=user)))
        .annotate(member=F("theirs__id"), organises=F("theirs__is_organiser"))
        .order_by()
    )
)


def _reader_of(request: HttpRequest, slug: str) -> Caller | None:
    user_id = request.user.pk or 0
    found: list[Any] = _WITH_MEMBERSHIP(slug, user_id)
    if not found:
        return None
    (competition,) = found
    caller = caller_of(request, competition)
    member = Membership(
        id=competition.member,
        competition_id=competition.pk,
        user_id=user_id,
        is_organiser=competition.organises,
    )
    caller.membership = member if member.pk else None
    return caller if caller.may_read else None


def _answers_on(competition: Competition, route: ResolverMatch | None) -> bool:
    game = competition.plays
    if route is None or route.namespace != game.namespace:
        return False
    return competition.is_listed or route.url_name in game.unlisted_routes


def of_entrant(
    kind: type[E], name: str, who: str, allows: Callable[[Caller, E], bool]
) -> Callable[[View], View]:
    """`name` is what the address and the view call it."""

    rows = kind._default_manager.filter(is_disbanded=False).select_related("coach")
    find = Prepared(lambda competition, slug: rows.filter(competition=competition, slug=slug))

    def admit(caller: Caller, **rest: Any) -> dict[str, Any] | None:
        if (row := find.first(caller.competition.pk, rest[name])) is None:
            raise Http404
        row.competition = caller.competition
        return rest | {name: row} if allows(caller, cast(E, row)) else None

    return in_competition(who, admit)


for_readers = in_competition("readers", lambda caller, **rest: rest)
for_members = in_competition("members", lambda caller, **rest: rest if caller.is_member else None)
for_organisers = in_competition("organisers", lambda caller, **rest: rest if caller.is_organiser else None)


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def caller_of(request: HttpRequest, competition: Competition) -> Caller:
    key = request.session.session_key
    phone = sha256(key.encode()).hexdigest()[:16] if key else ""
    return Caller(user_of(request), competition, request_key(request), phone=phone)


def request_key(request: HttpRequest) -> str:
    """The same form sent twice has one key. Changed and sent again, it has another."""
    if not request.POST.get("form_key"):
        return ""
    sent = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return sha256(ascii((request.path, sent)).encode()).hexdigest()
