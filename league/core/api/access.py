"""Who is asking, and which competitions they can see."""

from collections.abc import Callable

from django.http import HttpRequest
from ninja.security import HttpBearer

from league.core.accounts import tokens
from league.core.api.errors import Stop
from league.core.models import User

MOST_BYTES = 512 * 1024
Admit = Callable[[HttpRequest, User], None]


class PersonalToken(HttpBearer):
    """A bad token is an error, or a script would carry on as a visitor and quietly see less."""

    openapi_description = "Make one at /account/tokens/."

    def __init__(self, admit: Admit | None = None) -> None:
        """`admit` raises to turn a request away before its body is parsed."""
        super().__init__()
        self.admit = admit

    def __call__(self, request: HttpRequest) -> User | None:
        if (header := request.headers.get("Authorization")) is None:
            return None
        scheme, _, secret = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Stop(401, "bad_token", "Send a token as “Authorization: Bearer TOKEN”.")
        return self.authenticate(request, secret.strip())

    def authenticate(self, request: HttpRequest, token: str) -> User:
        if (user := tokens.owner_of(token)) is None:
            raise Stop(401, "bad_token", "That token is unknown or revoked, or its account is switched off.")
        if self.admit:
            self.admit(request, user)
        return user


def browser_or_visitor(request: HttpRequest) -> object:
    return request.user


READING = [PersonalToken(), browser_or_visitor]


def require_small_body(request: HttpRequest) -> None:
    """Django reads no more than the header says."""
    length = request.META.get("CONTENT_LENGTH") or ""
    if length.isdecimal() and int(length) > MOST_BYTES:
        raise Stop(413, "too_big", f"The body can be {MOST_BYTES // 1024} KB at most.")


def asker(request: HttpRequest) -> User | None:
    user = getattr(request, "auth", None)
    return user if isinstance(user, User) else None
