"""Starting a competition, and deciding who may do what in it."""

import re
import secrets
from collections.abc import Mapping
from functools import cache
from zoneinfo import available_timezones

from django.db import transaction

from league.core import links
from league.core.games import GAMES
from league.core.house_rules import parse_settings
from league.core.models import Action, Competition, Entrant, Link, Membership, Site, User
from league.core.text import clean_name, free_slug
from league.core.write import Caller, NotAllowed, Write, action, even_after_the_end
from rules import words
from rules.refusal import Refusal

SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")


@transaction.atomic
def create_competition(
    user: User | None,
    *,
    game: str,
    name: str,
    slug: str = "",
    is_public: bool = True,
    is_listed: bool = True,
    is_demo: bool = False,
    time_zone: str = "UTC",
    settings: Mapping[str, str] | None = None,
    request_key: str = "",
    previous: Competition | None = None,
) -> Competition:
    """No user is the command line. Anyone may start an unlisted one, whose address cannot be guessed."""
    Site.lock()
    if user and is_listed and not previous and not user.can_create_leagues:
        raise NotAllowed("The site admin decides who may start leagues and campaigns. Ask them.")
    if request_key and (first_time := Action.objects.filter(actor=user, request_key=request_key).first()):
        return first_time.competition
    slug = slug if is_listed else secrets.token_hex(10)
    taken = set(Competition.objects.values_list("slug", flat=True))
    require_free_slug(slug, taken=taken)
    name, known = clean_name(name, "The name"), GAMES[game].settings
    starts_with = previous.settings if previous else {key: each.default for key, each in known.items()}
    competition = Competition.objects.create(
        slug=slug or free_slug(name, taken=taken | {f"demo-{key}" for key in GAMES}, fallback="league"),
        name=name,
        game=game,
        is_public=is_public,
        is_listed=is_listed,
        is_demo=is_demo,
        time_zone=_time_zone(time_zone),
        settings=starts_with | parse_settings(known, settings or {}),
        previous=previous,
        season=previous.season + 1 if previous else 1,
    )
    if user:
        competition.memberships.create(user=user, is_organiser=True)
    start_competition(Caller(user, competition, request_key, is_site=user is None))
    competition.refresh_from_db()
    return competition


def require_free_slug(slug: str, *, taken: set[str]) -> None:
    """An empty one is left for the site to choose."""
    if slug and not SLUG.fullmatch(slug):
        raise Refusal(f"A slug is up to 50 small letters, digits and hyphens, which “{slug}” is not.")
    if slug in taken:
        raise Refusal(f"The slug {slug} is taken.")


@action
def start_competition(write: Write) -> None:
    write.require_organiser()
    write.competition.plays.set_up(write.competition)
    write.record(f"Started {write.competition}.")


@action
@even_after_the_end
def edit_competition(
    write: Write, *, name: str, is_public: bool, opponents_may_act: bool, time_zone: str
) -> None:
    write.require_organiser()
    competition = write.competition
    wanted = {
        "name": clean_name(name, "The name"),
        "is_public": is_public,
        "opponents_may_act": opponents_may_act,
        "time_zone": _time_zone(time_zone),
    }
    told = {
        "name": f"renamed {competition} to {wanted['name']}",
        "is_public": "made it public to read" if is_public else "made it members-only",
        "opponents_may_act": f"let anyone take the opponent’s {competition.words.steps}"
        if opponents_may_act
        else "left it to each whether opponents take their steps",
        "time_zone": f"set its time zone to {time_zone}",
    }
    if changed := [field for field, value in wanted.items() if getattr(competition, field) != value]:
        vars(competition).update(wanted)
        competition.save()
        write.record(words.sentence(words.listed(told[field] for field in changed)))


@action
@even_after_the_end
def reopen_competition(write: Write) -> None:
    write.require_organiser()
    if write.competition.has_ended:
        write.competition.champion = None
        write.competition.save(update_fields=["champion"])
        write.record(f"Reopened the {write.competition.words.season}.")


def crown(write: Write, champion: Entrant) -> None:
    """Ends the competition, which freezes it."""
    write.competition.champion = champion
    write.competition.save(update_fields=["champion"])
    write.record(f"The {write.competition.words.season} ended, and {champion} won it.", champion)


@action
def change_rules(write: Write, *, settings: Mapping[str, str]) -> None:
    """From now on. A match that has kicked off keeps the settings of its day."""
    write.require_organiser()
    competition, changes = write.competition, []
    known, tell = competition.plays.settings, competition.plays.tell_setting
    for key, value in parse_settings(known, settings).items():
        if value != (was := competition.settings[key]):
            changes.append(f"“{known[key].label}” from {tell(key, was)} to {tell(key, value)}")
            competition.settings[key] = value
    if changes:
        competition.save()
        competition.plays.rules_changed(write)
        write.record(f"Changed {'; '.join(changes)}.")


@action
@even_after_the_end
def issue_link(write: Write, *, purpose: str, entrant: Entrant | None = None) -> None:
    write.require_organiser()
    if purpose not in links.TO_A_COMPETITION or (purpose == Link.Purpose.CLAIM) != (entrant is not None):
        raise Refusal("A link is an invitation, adds an organiser, or hands over one team or army.")
    links.issue(Link.Purpose(purpose), competition=write.competition, entrant=entrant)
    write.record(f"Made a new {Link(purpose=purpose, entrant=entrant)}.")


@action
@even_after_the_end
def revoke_link(write: Write, *, link: Link) -> None:
    write.require_organiser()
    write.record(f"Revoked the {link}.")
    link.delete()


@action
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
        link.entrant.coach = user
        link.entrant.save(update_fields=["coach"])
        write.record(f"{user} became the {write.competition.words.coach} of {link.entrant}.", link.entrant)
    elif link.purpose == Link.Purpose.ORGANISER:
        member.is_organiser = True
        member.save()
        write.record(f"{user} joined as an organiser.")
    elif is_new:
        write.record(f"{user} joined.")


@action
@even_after_the_end
def set_organiser(write: Write, *, member: Membership, is_organiser: bool) -> None:
    write.require_organiser()
    if member.is_organiser != is_organiser:
        _keep_an_organiser(member)
        _shut_the_way_back(member)
        member.is_organiser = is_organiser
        member.save()
        write.record(f"{member.user} is {'now' if is_organiser else 'no longer'} an organiser.")


@action
@even_after_the_end
def remove_member(write: Write, *, member: Membership) -> None:
    """Their teams stay, for an organiser to run or hand over."""
    write.require_organiser()
    _keep_an_organiser(member)
    _shut_the_way_back(member)
    theirs = write.competition.entrants.filter(coach=member.user)
    write.record(f"Removed {member.user}.", *theirs)
    theirs.update(coach=None, coach_label="")
    member.delete()


def _keep_an_organiser(leaving: Membership) -> None:
    others = leaving.competition.memberships.filter(is_organiser=True).exclude(pk=leaving.pk)
    if leaving.is_organiser and not others.exists():
        raise Refusal(f"{leaving.user} is the only organiser. Make someone else an organiser first.")


def _shut_the_way_back(leaving: Membership) -> None:
    """An organiser could have copied the link that makes one."""
    if leaving.is_organiser:
        leaving.competition.links.filter(purpose=Link.Purpose.ORGANISER).delete()


def _time_zone(name: str) -> str:
    if name not in time_zones():
        raise Refusal(f"There is no time zone “{name}”. One looks like Europe/London.")
    return name


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())
