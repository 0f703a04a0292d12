"""Secret links. Only a hash of each is stored, and each expires."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db.models import Exists, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from league.core.models import Competition, Entrant, Link, Site, User

Purpose = Link.Purpose
TO_A_COMPETITION = (Purpose.INVITATION, Purpose.ORGANISER, Purpose.CLAIM)
LASTS = {
    Purpose.SET_UP: timedelta(days=1),
    Purpose.SIGN_IN: timedelta(days=1),
    Purpose.INVITATION: timedelta(days=30),
    Purpose.ORGANISER: timedelta(days=7),
    Purpose.CLAIM: timedelta(days=7),
    Purpose.RESET: timedelta(hours=1),
    Purpose.MEMBER: timedelta(hours=1),
    # A subscription lasts until its owner ends it.
    Purpose.CALENDAR: timedelta(days=36_500),
}
ROUTES = {
    Purpose.SET_UP: "set-up",
    Purpose.SIGN_IN: "sign-in-link",
    Purpose.RESET: "reset-password",
    Purpose.MEMBER: "member-link",
    Purpose.CALENDAR: "own-calendar-feed",
}


def issue(
    purpose: Purpose,
    *,
    user: User | None = None,
    competition: Competition | None = None,
    entrant: Entrant | None = None,
    made_by: User | None = None,
) -> str:
    """The path of a new link, which takes the place of any earlier one to the same end."""
    end = {"purpose": purpose, "user": user, "competition": competition, "entrant": entrant}
    nonce = secrets.token_hex(16)
    Link.objects.filter(**end).delete()
    Link.objects.create(
        **end,
        made_by=made_by,
        digest=_digest(_token(nonce)),
        nonce=nonce if competition or purpose == Purpose.CALENDAR else "",
        expires_at=timezone.now() + LASTS[purpose],
    )
    return reverse(ROUTES.get(purpose, "join"), args=[_token(nonce)])


def path_of(link: Link) -> str:
    """A competition's links can be shown again."""
    return reverse(ROUTES.get(Purpose(link.purpose), "join"), args=[_token(link.nonce)])


def calendar_token(user: User) -> str:
    """So can the secret in a person's calendar addresses. It is empty if they have none."""
    link = unexpired().filter(purpose=Purpose.CALENDAR, user=user).first()
    return _token(link.nonce) if link else ""


def revoke(purpose: Purpose, user: User) -> None:
    Link.objects.filter(purpose=purpose, user=user).delete()


def unexpired() -> QuerySet[Link]:
    return Link.objects.filter(expires_at__gt=timezone.now())


def find(token: str, *purposes: Purpose) -> Link | None:
    return unexpired().filter(digest=_digest(token), purpose__in=purposes).first()


def spend(link: Link) -> bool:
    """False for whoever comes second."""
    return Link.objects.filter(pk=link.pk).delete()[0] > 0


def makes_accounts(competition: Competition) -> bool:
    """Anyone can start a one-off, so its link admits a newcomer only if whoever runs it could invite one."""
    if competition.is_listed:
        return True
    could_invite = (
        Q(user__is_superuser=True)
        | Q(user__may_create_leagues=True)
        | Q(user__memberships__is_organiser=True, user__memberships__competition__is_listed=True)
        | Exists(Site.objects.filter(Q(open_sign_up=True) | Q(anyone_may_create_leagues=True)))
    )
    return competition.memberships.filter(could_invite, is_organiser=True).exists()


def _token(nonce: str) -> str:
    return salted_hmac("touchline.link", nonce, algorithm="sha256").hexdigest()[:32]


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
