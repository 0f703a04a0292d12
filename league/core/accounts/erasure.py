"""Deleting an account. Its row stays, with nothing personal in it, because the history rests on it."""

import secrets
from collections.abc import Collection, Sequence

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import Q
from django.dispatch import Signal

from league.core.competitions.entrants import set_coach
from league.core.competitions.members import end_organiser_link, last_organisers
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Caller, Write
from league.core.models import Action, Competition, Membership, Site, User
from league.core.models.accounts import fold_username
from league.core.one_offs.leaving import clear_up
from league.core.pictures.storing import forget_pictures
from rules import words
from rules.refusal import Refusal

NOBODY, DELETED = "A former member", "deleted-"
# Sent with `competition`, `user` and their `names`, case-folded, for whatever else keeps their name or words.
forgetting_names = Signal()


def to_do_first(*users: User, by_themself: bool = True) -> list[str]:
    """What would be left with nobody to run it, if they all went."""

    def the_only(who: Sequence[User], role: str) -> str:
        if who[1:]:
            return f"{words.listed(who)} are the only {role}s"
        return f"{'You are' if by_themself else f'{who[0]} is'} the only {role}"

    others = User.objects.filter(is_active=True).exclude(pk__in=[user.pk for user in users])
    first, admins = [], [user for user in users if user.is_superuser]
    if admins and not others.filter(is_superuser=True).exists():
        first.append(
            f"{the_only(admins, 'site admin')}. Make someone else one first, under Accounts in the admin."
        )
    running = Membership.objects.filter(competition__is_listed=True, competition__champion=None)
    leaving = running.filter(user__in=users)
    for each, who in last_organisers(leaving, staying=Membership.objects.filter(user__in=others)).items():
        first.append(
            f"{the_only(who, 'organiser')} of {each}. Make someone else an organiser first, "
            f"or end the {each.words.season}."
        )
    return first


def is_deleted(user: User) -> bool:
    return user.username.startswith(DELETED) and user.name == NOBODY and not user.is_active


@transaction.atomic
def delete_account(user: User, *, by: User | None = None) -> None:
    """`by` is the site admin, where they do it for someone else."""
    # In the order that starting a next season takes them, or the two could wait for each other.
    been_in = list(Competition.objects.select_for_update().filter(pk__in=_been_in(user)).order_by("pk"))
    Site.lock()
    user = User.objects.select_for_update().get(pk=user.pk)
    if is_deleted(user):
        return
    if first := to_do_first(user, by_themself=by is None):
        raise Refusal(" ".join(first))
    _forget_records(user)
    claimed = set(user.entrants.exclude(coach_label="").values_list("slug", "coach_label"))
    for competition in been_in:
        leave(Caller(by or user, competition), leaver=user.pk, claimed=claimed)
        clear_up(competition)
    for relation in User._meta.get_fields(include_hidden=True):
        # Whatever would have gone with the row: links, tokens, uploads.
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            relation.field.model._default_manager.filter(**{relation.field.name: user}).delete()
    blank = User(pk=user.pk, username=DELETED + secrets.token_hex(8), name=NOBODY, is_active=False)
    blank.set_unusable_password()
    blank.save()


@action("leave")
@even_after_the_end
def leave(write: Write, *, leaver: int, claimed: Collection[tuple[str, str]]) -> None:
    """Their teams stay, for an organiser to run or hand over.

    `claimed` is each team's slug, with the name that an organiser typed for them before they took it over.
    """
    user, competition = User.objects.get(pk=leaver), write.competition
    is_own = write.user == user
    write.require(is_own or bool(write.user and write.user.is_superuser), "Only a site admin can do that.")
    _forget_names(competition, user, claimed)
    forget_pictures(competition, user)
    theirs, member = (
        competition.entrants.filter(coach=user),
        competition.memberships.filter(user=user).first(),
    )
    told = f"{NOBODY} deleted their account." if is_own else f"Deleted the account of {NOBODY.lower()}."
    write.record(told, *theirs, is_minor=member is None)
    for entrant in theirs:
        set_coach(write, entrant, None)
    if member:
        end_organiser_link(member)
        member.delete()


def _forget_names(competition: Competition, user: User, claimed: Collection[tuple[str, str]]) -> None:
    labelled = list(competition.entrants.exclude(coach_label=""))
    # A team keeps its slug from season to season.
    theirs = [each for each in labelled if (each.slug, each.coach_label) in claimed]
    names = _names_of(user) | {each.coach_label for each in theirs}
    # Anyone can take another's name, which must not let them wipe that person out of the history.
    others = User.objects.filter(
        Q(memberships__competition=competition) | Q(pk__in=competition.actions.values("actor"))
    )
    shared = {*map(str, others.exclude(pk=user.pk))}
    shared |= {
        each.coach_label for each in labelled if not (each.coach_id or each.is_disbanded or each in theirs)
    }
    own = {name.casefold() for name in names} - {name.casefold() for name in shared}
    for done in competition.actions.exclude(person=""):
        if done.verb == "join" and done.actor_id:
            is_them = done.actor_id == user.pk
        elif done.verb == "edit_entrant":
            # Someone else typed it, in any case.
            is_them = done.person.casefold() in own
        else:
            is_them = done.person in names - shared
        if is_them:
            done.rename_person(NOBODY.lower() if done.person_at else NOBODY)
            done.save(update_fields=["summary", "person"])
    competition.actions.filter(actor_label__in=names - shared).update(actor_label=NOBODY)
    gone = [each.pk for each in labelled if each in theirs or each.coach_label.casefold() in own]
    competition.entrants.filter(pk__in=gone).update(coach_label="")
    forgetting_names.send(None, competition=competition, names=own, user=user)


def _names_of(user: User) -> set[str]:
    return {str(user), user.username, *user.former_names}


def _been_in(user: User) -> set[int]:
    ids = {*user.memberships.values_list("competition", flat=True)}
    ids |= {*user.entrants.values_list("competition", flat=True)}
    ids |= {*user.actions.order_by().values_list("competition", flat=True).distinct()}
    # A site admin can add someone who then does nothing.
    removed = Action.objects.filter(verb="remove_member", person__in=_names_of(user))
    ids |= {*removed.values_list("competition", flat=True)}
    # Other seasons share members and teams, and can name someone who did nothing there.
    more = ids
    while more:
        beside = Competition.objects.filter(Q(previous__in=more) | Q(next__in=more))
        more = {*beside.values_list("pk", flat=True)} - ids
        ids = ids | more
    return ids


def _forget_records(user: User) -> None:
    """Those that name an account without pointing to its row."""
    typed = [user.username, *filter(None, [user.email])]
    spellings = [spell(each) for each in typed for spell in (str, str.lower, fold_username)]
    for log in (AccessAttempt, AccessFailureLog, AccessLog):
        log.objects.filter(username__in=spellings).delete()
    kind_of = ContentType.objects.get_for_model
    about = Q(content_type=kind_of(User), object_id=str(user.pk))
    memberships = [*user.memberships.values_list("pk", flat=True), *user.former_memberships]
    about |= Q(content_type=kind_of(Membership), object_id__in=[str(id) for id in memberships])
    LogEntry.objects.filter(about).delete()
    sessions = Session.objects.iterator()
    theirs = [each.pk for each in sessions if _signed_in_as(each) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()


def _signed_in_as(session: Session) -> object:
    return session.get_decoded().get(SESSION_KEY)
