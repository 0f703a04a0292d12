"""Deleting an account. Its row stays, with nothing personal in it, because the history rests on it."""

import secrets

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import Q, QuerySet

from league.core.models import Action, Competition, Membership, Site, User
from league.core.write import Caller, Write, action, even_after_the_end
from rules.refusal import Refusal

NOBODY = "A former member"
# Each verb whose sentence names an account, and the words on either side of the name.
NAMED_BETWEEN = {
    "join": [("", " joined."), ("", " joined as an organiser."), ("", " became the ")],
    "set_organiser": [("", " is now an organiser."), ("", " is no longer an organiser.")],
    "remove_member": [("Removed ", ".")],
}


def to_do_first(user: User) -> list[str]:
    """What would be left with nobody to run it."""
    others = User.objects.filter(is_active=True).exclude(pk=user.pk)
    first = []
    if user.is_superuser and not others.filter(is_superuser=True).exists():
        first.append("You are the only site admin. Make someone else one first, under Accounts in the admin.")
    organisers = Membership.objects.filter(is_organiser=True)
    theirs = Competition.objects.filter(
        is_listed=True, champion=None, pk__in=organisers.filter(user=user).values("competition")
    )
    for each in theirs.exclude(pk__in=organisers.filter(user__in=others).values("competition")):
        first.append(
            f"You are the only organiser of {each}. Make someone else an organiser first, "
            f"or end the {each.words.season}."
        )
    return first


@transaction.atomic
def delete_account(user: User) -> None:
    # In the order that starting a next season takes them, or the two could wait for each other.
    been_in = list(Competition.objects.select_for_update().filter(pk__in=_been_in(user)).order_by("pk"))
    Site.lock()
    user = User.objects.select_for_update().get(pk=user.pk)
    if first := to_do_first(user):
        raise Refusal(" ".join(first))
    _forget_records(user)
    for competition in been_in:
        leave(Caller(user, competition))
    for relation in User._meta.get_fields(include_hidden=True):
        # Whatever would have gone with the row: links, tokens, uploads.
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            relation.field.model._default_manager.filter(**{relation.field.name: user}).delete()
    blank = User(pk=user.pk, username=f"deleted-{secrets.token_hex(8)}", name=NOBODY, is_active=False)
    blank.set_unusable_password()
    blank.save()


@action
@even_after_the_end
def leave(write: Write) -> None:
    """Their teams stay, for an organiser to run or hand over."""
    if (user := write.user) is None:
        raise Refusal("Only an account can leave.")
    write.require(True, "")
    competition = write.competition
    theirs = competition.entrants.filter(coach=user)
    names = {str(user), user.username, *user.former_names}
    # Anyone can take another's name, which must not let them wipe that person out of the history.
    others = User.objects.filter(
        Q(memberships__competition=competition) | Q(pk__in=competition.actions.values("actor"))
    )
    shared = {*map(str, others.exclude(pk=user.pk))}
    shared |= {*competition.entrants.exclude(coach=user).values_list("coach_label", flat=True)}
    _unname(competition.actions.filter(verb="join", actor=user), names)
    _unname(competition.actions.exclude(verb="join", actor__isnull=False), names - shared)
    # An organiser may have typed their name for a team before they claimed it.
    _unlabel(competition, {*theirs.values_list("coach_label", flat=True), *names} - shared - {""})
    competition.actions.filter(actor_label__in=names - shared).update(actor_label=NOBODY)
    write.record(f"{NOBODY} deleted their account.", *theirs, is_minor=write.membership is None)
    theirs.update(coach=None, coach_label="")
    competition.memberships.filter(user=user).delete()


def _been_in(user: User) -> set[int]:
    ids = {*user.memberships.values_list("competition", flat=True)}
    ids |= {*user.entrants.values_list("competition", flat=True)}
    ids |= {*user.actions.order_by().values_list("competition", flat=True).distinct()}
    # A next season takes its members along, and may have removed them before they did anything.
    later = ids
    while later := {*Competition.objects.filter(previous__in=later).values_list("pk", flat=True)} - ids:
        ids = ids | later
    return ids


def _unname(actions: QuerySet[Action], names: set[str]) -> None:
    """Only where a sentence names a person, since a team or a player may be called the same."""
    for done in actions.filter(verb__in=NAMED_BETWEEN):
        for before, after in NAMED_BETWEEN[done.verb]:
            for name in names:
                opening = before + name + after
                if done.summary == opening or (after.endswith(" ") and done.summary.startswith(opening)):
                    nobody = NOBODY.lower() if before else NOBODY
                    done.summary = before + nobody + done.summary.removeprefix(before + name)
                    done.save(update_fields=["summary"])


def _unlabel(competition: Competition, names: set[str]) -> None:
    now = f"{competition.words.coach} now "
    for done in competition.actions.filter(verb="edit_entrant", summary__contains=now):
        for said, end in ((now + name, end) for name in names for end in ".;"):
            done.summary = done.summary.replace(said + end, now + NOBODY.lower() + end)
        done.save(update_fields=["summary"])


def _forget_records(user: User) -> None:
    """Those that name an account without pointing to its row."""
    for log in (AccessAttempt, AccessFailureLog, AccessLog):
        log.objects.filter(username__in=[user.username, user.username.lower()]).delete()
    about = Q()
    for model, rows in ((User, [user]), (Membership, user.memberships.all())):
        kind = ContentType.objects.get_for_model(model)
        about |= Q(content_type=kind, object_id__in=[str(row.pk) for row in rows])
    LogEntry.objects.filter(about).delete()
    sessions = Session.objects.iterator()
    theirs = [each.pk for each in sessions if _signed_in_as(each) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()


def _signed_in_as(session: Session) -> object:
    return session.get_decoded().get(SESSION_KEY)
