"""What an organiser does about Discord. The history never holds the address."""

from django.db.models import Q

from league.core.discord import addresses, outbox
from league.core.game.interface import game_of
from league.core.game.news import Story
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Write
from league.core.models import Webhook
from league.core.system import steady
from rules import words
from rules.refusal import Refusal


@action("set_webhook")
@even_after_the_end
def set_webhook(write: Write, *, address: str) -> None:
    """Posts that are waiting go to the new address."""
    write.require_organiser()
    address = addresses.checked(address)
    write.require_seen(Q(verb=write.verb))
    webhook, is_new = Webhook.objects.get_or_create(
        competition=write.competition, defaults={"address": address}
    )
    if is_new:
        outbox.take_as_told(webhook)
    elif address == webhook.address:
        raise Refusal("That is the address already. For another, make a new webhook in Discord.")
    else:
        webhook.address, webhook.stopped_because = address, ""
        webhook.not_before, webhook.last_sent_at = steady.now(), None
        webhook.save(update_fields=["address", "stopped_because", "not_before", "last_sent_at"])
        webhook.posts.filter(has_failed=False).update(tries=0, trouble="", not_before=steady.now())
    write.record("Connected Discord." if is_new else "Changed the Discord webhook.")


@action("remove_webhook")
@even_after_the_end
def remove_webhook(write: Write) -> None:
    _webhook(write).delete()
    write.record("Disconnected Discord.")


@action("post_a_test")
@even_after_the_end
def post_a_test(write: Write) -> None:
    webhook, competition = _working(write), write.competition
    lines = [f"Touchline will post {game_of(competition).news.covers} here."]
    outbox.queue(webhook, Story(f"A test from {competition}", lines, competition.get_absolute_url()))
    _hurry(webhook)
    write.record("A test post is on its way.", is_minor=True)


@action("retry_failed_posts")
@even_after_the_end
def retry_failed_posts(write: Write) -> None:
    webhook = _working(write)
    count = webhook.posts.filter(has_failed=True).update(has_failed=False, tries=0, trouble="")
    _hurry(webhook)
    write.record(f"{words.count(count, 'post')} will be tried again.", is_minor=True)


@action("drop_failed_posts")
@even_after_the_end
def drop_failed_posts(write: Write) -> None:
    count, _ = _webhook(write).posts.filter(has_failed=True).delete()
    write.record(f"Dropped {words.count(count, 'failed post')}.", is_minor=True)


def _hurry(webhook: Webhook) -> None:
    """Cuts short our own pauses. Discord's rate limit is on the webhook, and stands."""
    webhook.posts.filter(has_failed=False).update(not_before=steady.now())


def _webhook(write: Write) -> Webhook:
    write.require_organiser()
    if (webhook := Webhook.objects.filter(competition=write.competition).first()) is None:
        raise Refusal("Discord is not connected. Give a webhook’s address first.")
    return webhook


def _working(write: Write) -> Webhook:
    if (webhook := _webhook(write)).stopped_because:
        raise Refusal("This webhook no longer works. Give a new address first.")
    return webhook
