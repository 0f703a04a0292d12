"""Personal tokens for the API. Only a hash of each is stored."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from league.core.models import Site, Token, User
from league.core.system.locks import unless_busy
from league.core.text import clean_name
from rules.refusal import Refusal

MOST_TOKENS = 20
# So that one found in a file can be told for what it is.
PREFIX = "touchline_"
# A script that polls must not take the database's write lock each time.
NOTED_EVERY = timedelta(minutes=1)


@transaction.atomic
def issue(user: User, *, name: str) -> str:
    """The secret, which cannot be had again."""
    name = clean_name(name, "A token’s name")
    Site.lock()
    if user.tokens.filter(name=name).exists():
        raise Refusal(f"You have a token called “{name}” already. Revoke it, or choose another name.")
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"An account can have {MOST_TOKENS} tokens at most. Revoke one first.")
    secret = PREFIX + secrets.token_hex(20)
    user.tokens.create(name=name, digest=_digest(secret))
    return secret


def owner_of(secret: str) -> User | None:
    """Notes that it was used."""
    token = Token.objects.filter(digest=_digest(secret), user__is_active=True).select_related("user").first()
    if token is None:
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at >= NOTED_EVERY:
        with unless_busy():
            Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token.user


def _digest(secret: str) -> str:
    """It is 160 random bits, so a slow hash would add nothing."""
    return sha256(secret.encode()).hexdigest()
