"""Noting whom to tell what, in the same transaction as whatever brought it about."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver

from league.core.discord.outbox import NOTICE, UNANNOUNCED
from league.core.game.interface import GAMES, game_of
from league.core.game.news import Alert, Deadline
from league.core.journal.action import action_done
from league.core.models import Action, Competition, Membership, Notice, Topic
from league.core.system import steady

# Someone who is at the table has dealt with it by then, and is sent nothing.
GATHERING = timedelta(minutes=5)
# Between one e-mail and the next.
GAP = timedelta(hours=1)

# By a member's id and the alert's key.
Alerts = dict[tuple[int, str], tuple[Membership, Alert]]


def listeners() -> QuerySet[Membership]:
    """Those who have asked for e-mails, at an address that they have confirmed."""
    return Membership.objects.filter(
        competition__is_demo=False,
        competition__is_listed=True,
        competition__champion=None,
        user__is_active=True,
        user__email__gt="",
        user__mailbox__confirmed=F("user__email"),
    ).exclude(user__mailbox__topics=[])


def _listeners_in(competition: Competition) -> list[Membership]:
    return list(listeners().filter(competition=competition).select_related("user__mailbox"))


def _for(members: Sequence[Membership], alerts: Iterable[Alert]) -> Alerts:
    by_user: dict[int | None, Membership] = {member.user_id: member for member in members}
    return {
        (member.pk, alert.key): (member, alert)
        for alert in alerts
        if (member := by_user.get(alert.entrant.coach_id))
    }


@receiver(action_done)
def note_changes(competition: Competition, verb: str, recorded: Sequence[Action], **signal: object) -> None:
    # A scoresheet's taps are minor, and change nothing that anyone is told.
    if not settings.SENDS_MAIL or all(each.is_minor for each in recorded):
        return
    if not (members := _listeners_in(competition)):
        return
    subjects = {each.subject for each in recorded if each.subject}
    alerts = _for(members, game_of(competition).news.alerts(competition, subjects))
    known = Notice.objects.filter(Q(subject=None) | Q(subject__in=subjects), member__in=members)
    aware = {each.actor_id for each in recorded}
    if verb in UNANNOUNCED:
        aware.update(each.user_id for each in members)
    _bring_up_to_date(known.exclude(topic=Topic.DEADLINE), alerts, steady.now(), aware=aware)


def _bring_up_to_date(
    known: QuerySet[Notice], alerts: Alerts, now: datetime, *, aware: Collection[int | None] = ()
) -> None:
    """`aware` are the accounts that need not be told what is new."""
    ids = {(member, key): id for id, member, key in known.values_list("id", "member", "key")}
    if over := [id for which, id in ids.items() if which not in alerts]:
        Notice.objects.filter(pk__in=over).delete()
    Notice.objects.bulk_create(
        Notice(
            member=member,
            topic=alert.topic,
            key=alert.key,
            subject=alert.subject,
            send_at=None if member.user_id in aware else _when_to_send(member, alert, now),
        )
        for which, (member, alert) in alerts.items()
        if which not in ids
    )


def _when_to_send(member: Membership, alert: Alert, now: datetime) -> datetime | None:
    mailbox = member.user.mailbox
    if alert.topic not in mailbox.topics:
        return None
    at = max(now + GATHERING, mailbox.last_sent_at + GAP) if mailbox.last_sent_at else now + GATHERING
    # Whatever has a deadline leaves them half of the time that there is.
    return min(at, now + (alert.until - now) / 2) if alert.until else at


def remind(now: datetime) -> None:
    """Of each deadline in the coming day. It takes a lock only when it has something to say."""
    running = list(Competition.objects.filter(pk__in=listeners().values("competition")))
    for key, game in GAMES.items():
        deadlines = game.news.deadlines([each for each in running if each.game == key])
        for competition in {each.competition for each in deadlines if _is_near(each, now)}:
            known, alerts = _reminders_in(competition, now)
            if alerts.keys() - set(known.values_list("member", "key")):
                _remind_in(competition, now)


@transaction.atomic
def _remind_in(competition: Competition, now: datetime) -> None:
    # Read again under the lock, since an action or another server may have come first.
    competition = Competition.objects.select_for_update().get(pk=competition.pk)
    _bring_up_to_date(*_reminders_in(competition, now), now)


def _reminders_in(competition: Competition, now: datetime) -> tuple[QuerySet[Notice], Alerts]:
    members = _listeners_in(competition)
    known = Notice.objects.filter(member__in=members, topic=Topic.DEADLINE)
    return known, _for(members, _reminders(competition, now))


def _is_near(deadline: Deadline, now: datetime) -> bool:
    return now < deadline.at <= now + NOTICE


def _reminders(competition: Competition, now: datetime) -> Iterator[Alert]:
    for deadline in game_of(competition).news.deadlines([competition]):
        for entrant, line in deadline.owed_by() if _is_near(deadline, now) else ():
            yield Alert(
                topic=Topic.DEADLINE,
                entrant=entrant,
                key=f"{deadline.key}-{entrant.pk}-{deadline.at.timestamp():.0f}",
                title=f"{deadline.title}: {competition.tell_time(deadline.at)}",
                detail=line,
                path=deadline.path,
                until=deadline.at,
            )


def still_true(member: Membership, notices: Sequence[Notice], now: datetime) -> list[Alert]:
    """Those of the member's notices that they should still be sent, in today's words."""
    competition, keys = member.competition, {each.key for each in notices}
    subjects: set[UUID] = {each.subject for each in notices if each.subject}
    alerts = [*game_of(competition).news.alerts(competition, subjects)]
    if any(each.topic == Topic.DEADLINE for each in notices):
        alerts += _reminders(competition, now)
    return [
        alert
        for _, alert in _for([member], alerts).values()
        if alert.key in keys and not (alert.until and alert.until <= now)
    ]
