"""A sign-in link that an organiser gives to a member who has forgotten their password.

The organiser could use it themself. So it reaches nothing that they do not run already, and whoever uses it
takes the account alone and in plain sight, with its secrets cleared.
"""

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.core.accounts import links, signing_in
from league.core.game.interface import game_of
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Caller, Write
from league.core.models import PERSON, Competition, Link, Mailbox, Membership, User
from rules.refusal import Refusal

GONE = "This link no longer works. Ask an organiser for a new one."


def _competitions_of(user: User) -> QuerySet[Competition]:
    return Competition.objects.filter(
        Q(pk__in=user.memberships.values("competition")) | Q(pk__in=user.entrants.values("competition"))
    )


def _instead() -> str:
    """The same for every member, since an organiser is not told who has given an address."""
    by_mail = (
        " If their account has an e-mail address, they can also reset the password from the sign-in page."
    )
    return "Ask a site admin, who can make one under Accounts in the admin." + by_mail * settings.SENDS_MAIL


def why_not(organiser: User, user: User) -> str:
    """It names no other competition, since that may be members-only."""
    if user == organiser:
        return "You are signed in already. Change your password on your account page."
    if user.is_superuser or user.is_staff:
        return f"{user} is a site admin, so an organiser cannot give them a sign-in link. {_instead()}"
    if not (user.is_active and organiser.is_active):
        return "That account is switched off. Ask the site admin."
    run = organiser.memberships.filter(is_organiser=True).values("competition")
    if not organiser.is_superuser and _competitions_of(user).exclude(pk__in=run).exists():
        return (
            f"{user} also belongs to something that you do not run, such as a one-off match or another "
            f"league, so you cannot give them a sign-in link. {_instead()}"
        )
    return ""


@action("issue_member_link")
@even_after_the_end
def issue_member_link(write: Write, *, member: Membership) -> None:
    write.require_organiser()
    if write.user is None:
        raise Refusal("A sign-in link for a member is made by an organiser.")
    if reason := why_not(write.user, member.user):
        raise Refusal(reason)
    links.issue(Link.Purpose.MEMBER, user=member.user, competition=write.competition, made_by=write.user)
    write.record(f"Made a sign-in link for {PERSON}.", naming=str(member.user))


def still_works(link: Link) -> bool:
    """Either of them may have joined, left or been promoted since it was made."""
    if not (link.user and link.made_by and link.competition):
        return False
    return not why_not(link.made_by, link.user) and Caller(link.user, link.competition).is_member


def use(token: str, *, password: str) -> User:
    """The new password signs out every other browser, so the member and the organiser cannot both be in."""
    return _use(token, make_password(password))


@transaction.atomic
def _use(token: str, hashed_password: str) -> User:
    link = links.find(token, Link.Purpose.MEMBER)
    if link is None or link.user is None:
        raise Refusal(GONE)
    # In the order that deleting an account takes them.
    locked = list(_competitions_of(link.user).select_for_update().order_by("pk"))
    user = User.objects.select_for_update().get(pk=link.user.pk)
    link = links.find(token, Link.Purpose.MEMBER)
    if not (link and still_works(link) and set(locked) == set(_competitions_of(user)) and links.spend(link)):
        raise Refusal(GONE)
    for competition in locked:
        note_link_used(Caller(link.made_by, competition), user_id=user.pk)
    if user.let_in_at and user.email != user.let_in_email:
        # Whoever used the last link may have put their own address here, to reset the password with.
        signing_in.set_email(user, user.let_in_email)
    user.let_in_at, user.let_in_email = timezone.now(), user.email
    user.save(update_fields=["let_in_at", "let_in_email"])
    signing_in.set_hashed_password(user, hashed_password)
    if user.email and settings.SENDS_MAIL:
        Mailbox.objects.update_or_create(user=user, defaults={"is_warning_due": True})
    return user


@action("use_member_link")
@even_after_the_end
def note_link_used(write: Write, *, user_id: int) -> None:
    """It goes under the name of the organiser who made the link."""
    write.require_organiser()
    user = User.objects.get(pk=user_id)
    cleared = game_of(write.competition).events.clear_secrets(write, user)
    theirs = write.competition.entrants.filter(coach=user)
    told = f"The sign-in link made for {PERSON} was used. {cleared}"
    write.record(told.strip(), *theirs, naming=str(user))
