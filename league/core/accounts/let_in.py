"""An account after an organiser's sign-in link has been used for it, perhaps not by its owner."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format

from league.core.models import User
from rules.refusal import Refusal

LOCKED_FOR, TOLD_FOR = timedelta(days=7), timedelta(days=180)


def locked_until(user: User) -> datetime | None:
    """Until then its owner has time to notice, and to get it back as it was."""
    until = user.let_in_at and user.let_in_at + LOCKED_FOR
    return until if until and until > timezone.now() else None


def require_unlocked(user: User) -> None:
    if until := locked_until(user):
        raise Refusal(
            "An organiser’s sign-in link was used for this account, so that has to wait until "
            f"{date_format(until, 'j F, H:i T')}. The site admin can do it sooner."
        )


def warning(user: User) -> str:
    """Whoever used the link cannot dismiss it."""
    if user.let_in_at is None or user.let_in_at + TOLD_FOR < timezone.now():
        return ""
    return (
        f"An organiser’s sign-in link was used for this account on {date_format(user.let_in_at, 'j F')}. "
        "If anyone else may know your password, change it before you leave a sealed bid."
    )
