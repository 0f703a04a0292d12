"""Emptying the outbox, in order and outside any transaction. Safe from any number of servers."""

import time
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from threading import Event
from urllib.parse import urlsplit

from django.db import close_old_connections, transaction

from league.core.discord import addresses, outbox
from league.core.discord.delivery import WHOLE, Answer, Fate, deliver
from league.core.models import Post, Webhook
from league.core.system import outages, steady
from league.core.system.threads import in_the_background
from rules.refusal import Refusal

# It outlasts any request, and lapses so that a server that died holds up nothing for long.
CLAIM = timedelta(seconds=2 * WHOLE)
MOST_TRIES = 12
# In seconds. The gap keeps a server well under Discord's limit of 50 requests a second.
FIRST_PAUSE, LONGEST_PAUSE, GAP, BETWEEN_REMINDERS = 10, 60 * 60, 0.05, 30


def sending() -> AbstractContextManager[None]:
    return in_the_background(_keep_sending)


def _keep_sending(stop: Event) -> None:
    next_reminders, pause = time.monotonic(), 0.0
    while not stop.wait(pause):
        pause = 1
        try:
            if time.monotonic() >= next_reminders:
                next_reminders = time.monotonic() + BETWEEN_REMINDERS
                outbox.remind(steady.now())
            for webhook in with_posts_due():
                if stop.wait(GAP):
                    break
                send_next(webhook)
                pause = 0
        except Exception as error:
            # The database may be away for a moment, and the outbox must outlast that.
            outages.report(error, "working through the Discord outbox")
            pause = 5
        finally:
            close_old_connections()


def with_posts_due() -> list[Webhook]:
    """This only reads, so an idle site takes no lock."""
    now = steady.now()
    free = Webhook.objects.filter(posts__has_failed=False, not_before__lte=now, claimed_until__lte=now)
    return [each for each in free.distinct().order_by("id") if _first_if_due(each, now)]


def _first_if_due(webhook: Webhook, now: datetime) -> Post | None:
    """A post that is waiting to be tried again holds up those behind it."""
    first = webhook.posts.filter(has_failed=False).first()
    return first if first and first.not_before <= now else None


def send_next(webhook: Webhook) -> None:
    now, row = steady.now(), Webhook.objects.filter(pk=webhook.pk)
    # One statement, so of two servers only one changes the row.
    if not row.filter(not_before__lte=now, claimed_until__lte=now).update(claimed_until=now + CLAIM):
        return
    claimed = row.filter(claimed_until=now + CLAIM)
    if (fresh := claimed.first()) and (post := _first_if_due(fresh, now)):
        if post.stale_at and post.stale_at <= now:
            post.delete()
        else:
            _note(fresh, post, _try(fresh, post))
    claimed.update(claimed_until=now)


def _try(webhook: Webhook, post: Post) -> Answer:
    if webhook.stopped_because:
        return Answer(Fate.WEBHOOK_GONE, webhook.stopped_because)
    try:
        address = addresses.checked(webhook.address)
    except Refusal:
        return Answer(Fate.REFUSED, "The site admin no longer allows posts to this address.")
    return deliver(address, post.content)


@transaction.atomic
def _note(webhook: Webhook, post: Post, answer: Answer) -> None:
    now, row = steady.now(), Post.objects.filter(pk=post.pk)
    if answer.wait:
        parts, until = urlsplit(webhook.address), now + timedelta(seconds=answer.wait)
        # Two leagues can share a webhook, and so its limit.
        shared = f"{parts.scheme}://{parts.netloc}{'/' if answer.is_global else parts.path}"
        Webhook.objects.filter(address__startswith=shared, not_before__lt=until).update(not_before=until)
    same = Webhook.objects.filter(pk=webhook.pk, address=webhook.address)
    if answer.fate == Fate.SENT:
        same.update(last_sent_at=now)
        row.delete()
    elif not same.exists():
        # An organiser has changed the address meanwhile, and this says nothing of the new one.
        return
    elif answer.fate == Fate.WEBHOOK_GONE:
        same.update(stopped_because=answer.trouble)
        webhook.posts.filter(has_failed=False).update(has_failed=True, trouble=answer.trouble)
    elif answer.fate == Fate.REFUSED:
        row.update(has_failed=True, trouble=answer.trouble)
    elif (tries := post.tries + 1) >= MOST_TRIES:
        row.update(has_failed=True, tries=tries, trouble=f"Gave up after {tries} tries. {answer.trouble}")
    else:
        pause = answer.wait or min(FIRST_PAUSE * 2**post.tries, LONGEST_PAUSE)
        row.update(tries=tries, trouble=answer.trouble, not_before=now + timedelta(seconds=pause))
