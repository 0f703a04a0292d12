"""Asking for e-mails, showing that the address is one's own, and stopping them."""

from datetime import timedelta

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from league.core.accounts import let_in
from league.core.models import Mailbox, Notice, User
from league.core.system import steady

CONFIRM, STOP = "confirm", "stop"
# Between one request to confirm and the next, so that nobody can flood a stranger's inbox.
GAPS = (timedelta(minutes=1), timedelta(minutes=10), timedelta(hours=1), timedelta(days=1))


def mailbox_of(user: User) -> Mailbox:
    """It is not saved until there is something to keep."""
    mailbox = Mailbox.objects.filter(user=user).first() or Mailbox()
    mailbox.user = user
    return mailbox


def _locked(user: User) -> Mailbox:
    mailbox = Mailbox.objects.select_for_update().get_or_create(user=user)[0]
    mailbox.user = user
    return mailbox


@transaction.atomic
def choose(user: User, topics: list[str]) -> None:
    mailbox = _locked(user)
    was_off, mailbox.topics = not mailbox.topics, topics
    mailbox.save(update_fields=["topics"])
    Notice.objects.filter(member__user=user).exclude(topic__in=topics).update(send_at=None)
    if was_off or not topics:
        ask_to_confirm(user)


@transaction.atomic
def ask_to_confirm(user: User) -> None:
    """If the address needs it, and otherwise calls off any request that is waiting."""
    mailbox, now = _locked(user), steady.now()
    mailbox.ask_at = None
    if user.email and mailbox.topics and not mailbox.is_confirmed:
        gap = GAPS[min(mailbox.times_asked, len(GAPS)) - 1] if mailbox.times_asked else timedelta()
        # An address in doubt gets no password reset, and whoever used the link must not bring that about.
        mailbox.ask_at = max(now, (mailbox.asked_at or now) + gap, let_in.locked_until(user) or now)
    mailbox.has_failed = False
    mailbox.save(update_fields=["ask_at", "has_failed"])


@transaction.atomic
def confirm(user: User) -> None:
    mailbox = _locked(user)
    mailbox.confirmed, mailbox.ask_at, mailbox.times_asked = user.email, None, 0
    mailbox.save(update_fields=["confirmed", "ask_at", "times_asked"])


def token_for(user: User, purpose: str) -> str:
    """It works for as long as the account keeps this address, so an old e-mail's link still stops them."""
    secret = salted_hmac(f"touchline.mail.{purpose}", f"{user.pk} {user.email}", algorithm="sha256")
    return f"{user.pk}-{secret.hexdigest()[:32]}"


def holder_of(token: str, purpose: str) -> User | None:
    id = token.partition("-")[0]
    user = User.objects.exclude(email="").filter(pk=id).first() if id.isdecimal() and len(id) < 18 else None
    return user if user and constant_time_compare(token, token_for(user, purpose)) else None
