from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from league.core.accounts import links
from league.core.competitions.entrants import set_coach
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import NotAllowed, Write
from league.core.models import PERSON, Competition, Entrant, Link, Membership, User
from rules import words
from rules.refusal import Refusal


@action("issue_link")
@even_after_the_end
def issue_link(write: Write, *, purpose: str, entrant: Entrant | None = None) -> None:
    write.require_organiser()
    if purpose not in links.TO_A_COMPETITION or (purpose == Link.Purpose.CLAIM) != (entrant is not None):
        raise Refusal("A link is an invitation, adds an organiser, or hands over one team or army.")
    if write.competition.links.filter(purpose=purpose, entrant=entrant).exists():
        # It would end a link that someone else may just have sent out.
        write.require_seen(Q(verb="issue_link"))
    links.issue(Link.Purpose(purpose), competition=write.competition, entrant=entrant)
    write.record(f"Made a new {Link(purpose=purpose, entrant=entrant)}.")


@action("revoke_link")
@even_after_the_end
def revoke_link(write: Write, *, link: Link) -> None:
    write.require_organiser()
    write.record(f"Revoked the {link}.")
    link.delete()


@action("join")
def join(write: Write, *, token: str) -> None:
    link, user = links.find(token, *links.TO_A_COMPETITION), write.user
    if link is None or user is None or link.competition != write.competition:
        raise NotAllowed(
            "That link has been used, has expired or was revoked. Ask an organiser for a new one."
        )
    write.is_permitted = True
    member, is_new = write.competition.memberships.get_or_create(user=user)
    if link.purpose != Link.Purpose.INVITATION:
        links.spend(link)
    if link.entrant:
        told = f"{PERSON} became the {write.competition.words.coach} of {link.entrant}."
        write.record(told, link.entrant, naming=str(user))
        set_coach(write, link.entrant, user)
    elif link.purpose == Link.Purpose.ORGANISER:
        member.is_organiser = True
        member.save()
        write.record(f"{PERSON} joined as an organiser.", naming=str(user))
    elif is_new:
        write.record(f"{PERSON} joined.", naming=str(user))


@action("add_member")
@even_after_the_end
def add_member(write: Write, *, user_id: int) -> None:
    """An organiser cannot see who has an account, so sends an invitation instead."""
    write.require(bool(write.user and write.user.is_superuser), "Only a site admin can do that.")
    if (user := User.objects.filter(pk=user_id, is_active=True).first()) is None:
        raise Refusal("That account is switched off, or deleted.")
    if not write.competition.memberships.get_or_create(user=user)[1]:
        raise Refusal(f"{user} is a member already.")
    write.record(f"{PERSON} joined, added by a site admin.", naming=str(user))


@action("set_organiser")
@even_after_the_end
def set_organiser(write: Write, *, member: Membership, is_organiser: bool) -> None:
    write.require_organiser()
    if member.is_organiser != is_organiser:
        _keep_an_organiser(member)
        end_organiser_link(member)
        member.is_organiser = is_organiser
        member.save()
        told = f"{PERSON} is {'now' if is_organiser else 'no longer'} an organiser."
        write.record(told, naming=str(member.user))


@action("remove_member")
@even_after_the_end
def remove_member(write: Write, *, member: Membership) -> None:
    """Their teams stay, for an organiser to run or hand over."""
    write.require_organiser()
    _keep_an_organiser(member)
    write.require_seen(Q(verb="join", actor=member.user) | Q(verb="set_organiser"))
    theirs = write.competition.entrants.filter(coach=member.user)
    write.record(f"Removed {PERSON}.", *theirs, naming=str(member.user))
    _shut_the_way_back(write, member, theirs)
    for entrant in theirs:
        set_coach(write, entrant, None)
    user = User.objects.select_for_update().get(pk=member.user_id)
    user.former_memberships.append(member.pk)
    user.save(update_fields=["former_memberships"])
    member.delete()


def _keep_an_organiser(leaving: Membership) -> None:
    if leaving.is_organiser and (why := why_not_remove([leaving])):
        raise Refusal(why)


def why_not_remove(members: Sequence[Membership]) -> str:
    ids = [each.pk for each in members]
    last = last_organisers(
        Membership.objects.filter(pk__in=ids), staying=Membership.objects.exclude(pk__in=ids)
    )
    if not (who := next(iter(last.values()), None)):
        return ""
    told = f"{words.listed(who)} are the only organisers" if who[1:] else f"{who[0]} is the only organiser"
    return f"{told}. Make someone else an organiser first."


def last_organisers(
    leaving: QuerySet[Membership], *, staying: QuerySet[Membership]
) -> dict[Competition, list[User]]:
    """Each competition that would lose all its organisers, and who they are."""
    looked_after = staying.filter(is_organiser=True).values("competition")
    last = leaving.filter(is_organiser=True).exclude(competition__in=looked_after)
    found = defaultdict(list)
    for member in last.select_related("competition", "user").order_by("competition", "pk"):
        found[member.competition].append(member.user)
    return found


def _shut_the_way_back(write: Write, removed: Membership, theirs: Iterable[Entrant]) -> None:
    """Barring the account would not do, since a link lets its holder make another."""
    competition = write.competition
    known = competition.links.all()
    if not removed.is_organiser:
        known = known.filter(Q(purpose=Link.Purpose.INVITATION) | Q(entrant__in=theirs))
    working = list(known & links.unexpired())
    known.delete()
    if one_time := [f"the {each}" for each in working if each.purpose != Link.Purpose.INVITATION]:
        write.record(f"Revoked {words.listed(one_time)}.", verb="revoke_link")
    if len(one_time) < len(working):
        links.issue(Link.Purpose.INVITATION, competition=competition)
        write.record("Made a new invitation link: the old one no longer works.", verb="issue_link")


def end_organiser_link(leaving: Membership) -> None:
    """An organiser could have copied the link that makes one."""
    if leaving.is_organiser:
        leaving.competition.links.filter(purpose=Link.Purpose.ORGANISER).delete()
