"""Putting news in the outbox, in the same transaction as whatever made it news."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import receiver

from league.core.discord import markdown
from league.core.game.interface import GAMES, game_of
from league.core.game.news import Deadline, Story, Verdict
from league.core.journal.action import action_done
from league.core.models import Action, Announcement, Competition, Post, Webhook
from league.core.system import steady

# Actions that bring in the past, or take it out again, which is news to nobody.
UNANNOUNCED = frozenset(["import_sheets", "undo_import"])
NOTICE = timedelta(hours=24)


def queue(webhook: Webhook, story: Story, *, stale_at: datetime | None = None) -> None:
    Post.objects.bulk_create(
        Post(
            webhook=webhook,
            title=f"{story.title}, continued" if is_later else story.title,
            content=content,
            not_before=steady.now(),
            stale_at=stale_at,
        )
        for is_later, content in enumerate(markdown.messages(story))
    )


@receiver(action_done)
def announce(competition: Competition, verb: str, recorded: Sequence[Action], **signal: object) -> None:
    done = [each for each in recorded if not each.is_minor]
    if not done or not (webhook := Webhook.objects.filter(competition=competition).first()):
        return
    webhook.competition, news = competition, game_of(competition).news
    if verb in UNANNOUNCED:
        take_as_told(webhook)
        return
    for story in news.stories(competition, done):
        queue(webhook, story)
    if subjects := {each.subject for each in done if each.subject}:
        for verdict in news.verdicts(competition, subjects):
            _announce_if_changed(webhook, verdict)


def take_as_told(webhook: Webhook) -> None:
    """Every result as it stands is old news."""
    verdicts = game_of(webhook.competition).news.verdicts(webhook.competition, None)
    Announcement.objects.bulk_create(
        (
            Announcement(webhook=webhook, key=str(each.subject), gist=each.gist, told=each.told)
            for each in verdicts
        ),
        update_conflicts=True,
        unique_fields=["webhook", "key"],
        update_fields=["gist", "told"],
    )


def _announce_if_changed(webhook: Webhook, now: Verdict) -> None:
    key = str(now.subject)
    last = webhook.announcements.filter(key=key).first() or Announcement(webhook=webhook, key=key)
    if now.gist == last.gist:
        return
    if not last.gist:
        queue(webhook, Story(f"{now.occasion}: result", [f"{now.told}."], now.path))
    elif not now.gist:
        queue(webhook, Story(f"{now.occasion}: result withdrawn", [f"It had been: {last.told}."], now.path))
    elif now.told != last.told:
        lines = [f"{now.told}.", f"It had been: {last.told}."]
        queue(webhook, Story(f"{now.occasion}: result corrected", lines, now.path))
    last.gist, last.told = now.gist, now.told
    last.save()


def remind(now: datetime) -> None:
    """Of each deadline in the coming day. It takes a lock only when it has something to say."""
    running = list(Competition.objects.filter(webhook__stopped_because="", champion=None))
    for key, game in GAMES.items():
        for deadline in game.news.deadlines([each for each in running if each.game == key]):
            if _is_due(deadline, now):
                _remind_in(deadline.competition, now)


def _is_due(deadline: Deadline, now: datetime) -> bool:
    told = Announcement.objects.filter(
        webhook__competition=deadline.competition, key=deadline.key, gist=deadline.at.isoformat()
    )
    return now < deadline.at <= now + NOTICE and not told.exists() and bool(deadline.owed())


@transaction.atomic
def _remind_in(competition: Competition, now: datetime) -> None:
    # Read again under the lock, since an action or another server may have come first.
    competition = Competition.objects.select_for_update().get(pk=competition.pk)
    webhook = Webhook.objects.filter(competition=competition).first()
    for deadline in game_of(competition).news.deadlines([competition]):
        if webhook and _is_due(deadline, now):
            title = f"{deadline.title}: {competition.tell_time(deadline.at)}"
            queue(webhook, Story(title, deadline.owed(), deadline.path), stale_at=deadline.at)
            webhook.announcements.update_or_create(
                key=deadline.key, defaults={"gist": deadline.at.isoformat()}
            )
