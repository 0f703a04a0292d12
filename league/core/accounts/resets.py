"""Resetting a forgotten password by e-mail.

Even the account is looked up in another thread, so neither an answer nor its speed tells who has one.
"""

import logging
from contextlib import suppress
from datetime import timedelta
from functools import cache
from queue import Full, Queue
from threading import Thread

from django.conf import settings
from django.core.mail import send_mail
from django.db import connection, transaction
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone

from league.core.accounts import links
from league.core.mail import choices
from league.core.models import Link, User
from league.core.system import certificates

# So that nobody's inbox can be flooded: the least gap, and the most mails until a day passes with none.
GAP, MOST_MAILS, DAY = timedelta(minutes=5), 5, timedelta(days=1)
MOST_WAITING = 100

log = logging.getLogger(__name__)


def ask(who: str) -> None:
    """`who` is a username or an e-mail address. This returns at once."""
    with suppress(Full):
        asked().put_nowait(who)


@cache
def asked() -> Queue[str]:
    waiting: Queue[str] = Queue(MOST_WAITING)
    Thread(target=_keep_mailing, args=[waiting], daemon=True).start()
    return waiting


def _keep_mailing(waiting: Queue[str]) -> None:
    while True:
        who = waiting.get()
        try:
            # A parent and a child may share an address.
            named = User.objects.called(who) | User.objects.filter(email__iexact=who)
            for user in named.filter(is_active=True).exclude(email="").order_by("pk"):
                _mail(user)
        except Exception:
            log.exception("A password reset could not be made.")
        finally:
            connection.close()
            waiting.task_done()


def _mail(user: User) -> None:
    if choices.mailbox_of(user).is_in_doubt:
        return
    if not user.has_usable_password() or not (path := _link_if_allowed(user)):
        return
    context = {"username": user.username, "site": settings.PUBLIC_URL, "path": path}
    body = render_to_string("core/reset_password.txt", context)
    try:
        send_mail("Reset your Touchline password", body, None, [user.email])
    except OSError as error:
        why = certificates.explained(error)
        log.error("The password reset for %s was not sent. Check EMAIL_URL: %s", user.username, why)
        User.objects.filter(pk=user.pk, reset_mails__gt=0).update(reset_mails=F("reset_mails") - 1)


@transaction.atomic
def _link_if_allowed(user: User) -> str:
    now, user = timezone.now(), User.objects.select_for_update().get(pk=user.pk)
    since = now - user.reset_mailed_at if user.reset_mailed_at else DAY
    so_far = user.reset_mails if since < DAY else 0
    if since < GAP or so_far >= MOST_MAILS:
        return ""
    user.reset_mailed_at, user.reset_mails = now, so_far + 1
    user.save(update_fields=["reset_mailed_at", "reset_mails"])
    return links.issue(Link.Purpose.RESET, user=user)
