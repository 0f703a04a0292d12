"""Getting into the site: its first admin, sign-in links and lockouts."""

from datetime import timedelta
from typing import Any

from axes.utils import reset
from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from league.core.accounts import let_in, links
from league.core.mail import choices
from league.core.models import Link, Site, User
from league.core.models.accounts import fold_username
from rules.refusal import Refusal

DEMO_ORGANISER = "demo-organiser"
CAME_BY_LINK, FRESH_FOR = "came-by-link-at", timedelta(hours=1)


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Otherwise each way of capitalising a username would get its own tries."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return _as_locked(str(typed))


def _as_locked(username: str) -> str:
    return fold_username(username).strip()[:150]


def lift_lockout(username: str) -> None:
    reset(username=_as_locked(username))


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    lift_lockout(user.username)


def sign_in_by_link(request: HttpRequest, user: User) -> None:
    sign_in(request, user)
    request.session[CAME_BY_LINK] = timezone.now().timestamp()
    warn_if_let_in(request, user)


def warn_if_let_in(request: HttpRequest, user: User) -> None:
    if warning := let_in.warning(user):
        messages.warning(request, warning)


def came_by_link(request: HttpRequest) -> bool:
    """A link stands in for the password, but not for whoever picks the phone up next month."""
    at: float = request.session.get(CAME_BY_LINK, 0)
    return timezone.now().timestamp() - at < FRESH_FOR.total_seconds()


def note_former_name(user: User) -> None:
    """Before a change is saved. The history keeps the old name, and deleting the account must find it."""
    was = User.objects.filter(pk=user.pk).first()
    if was and str(was) not in (str(user), *was.former_names):
        user.former_names = [*was.former_names, str(was)]


def sign_in_link(user: User) -> str:
    if not user.is_active:
        raise Refusal(f"The account {user.username} is switched off. Tick “active” in the admin first.")
    return links.issue(Link.Purpose.SIGN_IN, user=user)


@transaction.atomic
def claim_site(*, link: Link, user: User) -> None:
    Site.lock()
    if not links.spend(link) or User.objects.filter(is_superuser=True).exists():
        raise Refusal("This site has its admin already.")
    user.is_superuser = user.is_staff = True
    user.save()


def set_password(user: User, password: str) -> None:
    set_hashed_password(user, make_password(password))


def set_hashed_password(user: User, hashed: str) -> None:
    """Hashing is slow, so whoever takes a lock does that first."""
    user.password = hashed
    user.save(update_fields=["password"])
    password_changed(user)


def password_changed(user: User) -> None:
    """The links that stood in for the old one end, and wrong guesses at it no longer count."""
    links.revoke(Link.Purpose.RESET, user)
    links.revoke(Link.Purpose.SIGN_IN, user)
    links.revoke(Link.Purpose.MEMBER, user)
    if user.let_in_at:
        # An organiser may have been in the account, and these would outlast their session.
        links.revoke(Link.Purpose.CALENDAR, user)
        user.tokens.all().delete()
    lift_lockout(user.username)


@transaction.atomic
def set_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])
    links.revoke(Link.Purpose.RESET, user)
    choices.ask_to_confirm(user)


@transaction.atomic
def renew_calendar(user: User, *, only_if_none: bool) -> None:
    Site.lock()
    if not (only_if_none and links.calendar_token(user)):
        links.issue(Link.Purpose.CALENDAR, user=user)
