"""Sending what waits, outside any transaction. Safe from any number of servers."""

import logging
import time
from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused
from threading import Event

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import close_old_connections
from django.db.models import F, Q

from league.core.mail import letters, outbox
from league.core.models import Mailbox, Notice
from league.core.system import certificates, outages, steady
from league.core.system.threads import in_the_background

# It outlasts any talk with a mail server, and lapses so that a server that died holds up nothing for long.
CLAIM = timedelta(minutes=5)
FIRST_PAUSE, LONGEST_PAUSE, MOST_TRIES = timedelta(minutes=1), timedelta(hours=1), 12
# So many accounts can ask one address to confirm in a day. A family may share one.
MOST_ASKING, DAY = 3, timedelta(days=1)
# In seconds.
BETWEEN_LOOKS, BETWEEN_REMINDERS = 2, 60

log = logging.getLogger(__name__)


class TryAgain(Exception):
    """The mail server could not take it just now."""


def sending() -> AbstractContextManager[None]:
    """In a thread apart from Discord's, so that a slow mail server holds up no post."""
    return in_the_background(_keep_sending) if settings.SENDS_MAIL else nullcontext()


def _keep_sending(stop: Event) -> None:
    next_reminders = time.monotonic()
    while not stop.wait(BETWEEN_LOOKS):
        try:
            if time.monotonic() >= next_reminders:
                next_reminders = time.monotonic() + BETWEEN_REMINDERS
                outbox.remind(steady.now())
            for id in with_mail_due(steady.now()):
                if not stop.is_set():
                    send_next(id, steady.now())
        except Exception as error:
            # The database may be away for a moment, and the outbox must outlast that.
            outages.report(error, "working through the e-mail outbox")
        finally:
            close_old_connections()


def with_mail_due(now: datetime) -> list[int]:
    """The mailboxes' ids. This only reads, so an idle site takes no lock."""
    with_notices = Notice.objects.filter(send_at__lte=now).values("member__user")
    due = Q(is_warning_due=True) | Q(ask_at__lte=now) | Q(user__in=with_notices)
    return list(Mailbox.objects.filter(due, not_before__lte=now).order_by("id").values_list("id", flat=True))


def send_next(id: int, now: datetime) -> None:
    row = Mailbox.objects.filter(pk=id)
    # One statement, so of two servers only one changes the row.
    if not row.filter(not_before__lte=now).update(not_before=now + CLAIM):
        return
    if (mailbox := row.select_related("user").first()) is None:
        return
    try:
        if mailbox.is_warning_due:
            _warn(mailbox)
        elif mailbox.ask_at and mailbox.ask_at <= now:
            _ask(mailbox, now)
        else:
            _alert(mailbox, now)
    except TryAgain:
        pause = min(FIRST_PAUSE * 2**mailbox.tries, LONGEST_PAUSE)
        row.update(not_before=now + pause, tries=mailbox.tries + 1)
    else:
        row.update(not_before=now, tries=0)


def _warn(mailbox: Mailbox) -> None:
    if mailbox.user.email and not mailbox.is_in_doubt:
        _send(letters.warning_of_link(mailbox.user), mailbox)
    Mailbox.objects.filter(pk=mailbox.pk).update(is_warning_due=False)


def _ask(mailbox: Mailbox, now: datetime) -> None:
    user, row, again_at = mailbox.user, Mailbox.objects.filter(pk=mailbox.pk), None
    others = Mailbox.objects.filter(asked__iexact=user.email, asked_at__gt=now - DAY).exclude(pk=mailbox.pk)
    if others.count() >= MOST_ASKING:
        again_at = now + DAY
    elif user.email and user.is_active:
        # Before it goes, so that a stranger who reads it can never be sent a password reset.
        row.update(asked=user.email, asked_at=now)
        _send(letters.asking_to_confirm(user), mailbox)
        row.update(times_asked=F("times_asked") + 1)
    # They may have asked again meanwhile, for another address.
    row.filter(ask_at=mailbox.ask_at).update(ask_at=again_at)


def _alert(mailbox: Mailbox, now: datetime) -> None:
    """Once one is due, all that wait go with it."""
    waiting = Notice.objects.filter(member__user=mailbox.user).exclude(send_at=None)
    by_member, due = defaultdict(list), set()
    for notice in waiting:
        by_member[notice.member_id].append(notice)
        if notice.send_at and notice.send_at <= now:
            due.add(notice.key)
    members = outbox.listeners().filter(pk__in=by_member).select_related("competition").order_by("id")
    alerts = {
        member.competition: true
        for member in members
        if (true := outbox.still_true(member, by_member[member.pk], now))
    }
    read = waiting.filter(pk__in=[each.pk for each in waiting])
    if any(alert.key in due for within in alerts.values() for alert in within):
        _send(letters.of_alerts(mailbox.user, alerts), mailbox)
        read.update(send_at=None)
        Mailbox.objects.filter(pk=mailbox.pk).update(last_sent_at=now)
    else:
        # What was due is no longer true, so the rest keep their own times.
        read.filter(key__in=due).update(send_at=None)


def _send(letter: EmailMessage, mailbox: Mailbox) -> None:
    """It returns once the letter has been sent, or given up on."""
    row = Mailbox.objects.filter(pk=mailbox.pk)
    try:
        letter.send()
    except (OSError, ValueError) as error:
        log.error("An e-mail for %s was not sent: %s", mailbox.user.username, certificates.explained(error))
        if mailbox.tries + 1 < MOST_TRIES and not _is_final(error):
            raise TryAgain from error
        row.update(has_failed=True)
    else:
        row.update(has_failed=False)


def _is_final(error: Exception) -> bool:
    """The address is no good. Anything else may be the server's own trouble, which its host can mend."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return not isinstance(error, OSError)
