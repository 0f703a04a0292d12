"""Putting names on an event's list, and taking them off."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from league.core.competitions import members
from league.core.competitions.entrants import MOST_ENTRANTS, disband
from league.core.journal.action import action
from league.core.journal.write import Write
from league.core.models import Membership
from league.core.text import clean_name
from league.events.actions.places import fill_places, give_place, require_event
from league.events.game import game_of
from league.events.models import SignUp
from league.events.queries.sign_ups import SignUps, sign_ups_of
from rules import words
from rules.refusal import Refusal

MOST_SIGN_UPS = 2 * MOST_ENTRANTS
CLOSED = "Sign-up is closed. Ask an organiser."


class Name(NamedTuple):
    team: str
    coach: str = ""
    type_name: str = ""


@action("sign_up")
def sign_up(write: Write, *, name: str, type_name: str = "", invitation: str = "") -> None:
    """For oneself. Whoever is not a member yet needs the token of the `invitation`."""
    require_event(write)
    if invitation:
        members.join(write, token=invitation)
    write.require(write.is_member and write.user is not None, "Ask an organiser for the sign-up link.")
    listed = sign_ups_of(write)
    if theirs := listed.of(write):
        raise Refusal(f"You have signed up already, as {theirs[0]}.")
    if not listed.is_open_to(write):
        raise Refusal(CLOSED)
    member, _ = write.competition.memberships.get_or_create(user=write.user)
    (row,) = _add(write, listed, [Name(name, "", type_name)], member)
    if row.team:
        write.record(f"{row} signed up, and have a place.", acting_for=row.team)
    else:
        write.record(f"{row} signed up, and are number {len(listed.waiting) + 1} on the waiting list.")


@action("add_names")
def add_names(write: Write, *, names: Sequence[Name]) -> None:
    """For people with no account. Those over the cap wait, as all do after the draw."""
    write.require_organiser()
    require_event(write)
    if not names:
        raise Refusal("There is nobody to add.")
    rows = _add(write, sign_ups_of(write), names, None)
    told = f"Added {words.count(len(rows), 'name')} to the list."
    if waiting := [each for each in rows if each.team is None]:
        told += f" Waiting for a place: {words.listed(waiting)}."
    write.record(told)


def _add(write: Write, listed: SignUps, names: Sequence[Name], member: Membership | None) -> list[SignUp]:
    names = [_cleaned(each) for each in names]
    if faults := list(_faults(listed, names, taken=listed.names)):
        raise Refusal(" ".join(faults))
    if len(listed.all) + len(names) > MOST_SIGN_UPS:
        raise Refusal(f"An event’s list holds {MOST_SIGN_UPS} names at most, with those who are waiting.")
    room, rows = places_for_newcomers(listed), []
    for n, (name, coach, type_name) in enumerate(names):
        row = write.competition.sign_ups.create(
            name=name, coach_label=coach, type_name=type_name, member=member
        )
        if n < room:
            give_place(write, row)
        rows.append(row)
    return rows


def places_for_newcomers(listed: SignUps) -> int:
    return 0 if listed.has_begun or listed.waiting else listed.room


def _cleaned(name: Name) -> Name:
    coach = clean_name(name.coach, "The coach’s name", optional=True)
    return Name(clean_name(name.team, "The team’s name"), coach, name.type_name)


def _faults(listed: SignUps, names: Sequence[Name], *, taken: set[str]) -> Iterator[str]:
    types = game_of(listed.competition).event_teams.types(listed.competition)
    times = Counter(each.team.casefold() for each in names)
    for key, team in {each.team.casefold(): each.team for each in names}.items():
        if key in taken:
            yield f"{team} are on the list already. Choose another name."
        elif times[key] > 1:
            yield f"The list has {team} more than once. Give each its own name."
    for unknown in dict.fromkeys(each.type_name for each in names if each.type_name not in ("", *types)):
        yield f"This event has no team type “{unknown}”."


def require_own(write: Write, sign_up: SignUp) -> None:
    is_theirs = write.user is not None and sign_up.coach_id == write.user.pk
    write.require(
        is_theirs or write.is_organiser, f"Only the coach of {sign_up}, or an organiser, can do that."
    )


@action("edit_sign_up")
def edit_sign_up(write: Write, *, sign_up: SignUp, name: Name) -> None:
    """Of someone who is waiting. It keeps its turn."""
    require_own(write, sign_up)
    if sign_up.team:
        raise Refusal(f"{sign_up} have a place now, so change that on the team’s page.")
    listed, was, name = sign_ups_of(write), str(sign_up), _cleaned(name)
    if faults := list(_faults(listed, [name], taken=listed.names - {was.casefold()})):
        raise Refusal(" ".join(faults))
    wanted = name._replace(coach="") if sign_up.member else name
    if wanted != (sign_up.name, sign_up.coach_label, sign_up.type_name):
        sign_up.name, sign_up.coach_label, sign_up.type_name = wanted
        sign_up.save()
        write.record(f"Changed the sign-up of {was}{f', who are now {sign_up}' * (was != str(sign_up))}.")


@action("cancel_sign_up")
def cancel_sign_up(write: Write, *, sign_up: SignUp) -> None:
    """Its team is disbanded, which gives the place to whoever is next."""
    require_own(write, sign_up)
    if sign_up.team:
        disband(write, entrant=sign_up.team)
    else:
        sign_up.delete()
    write.record(f"Cancelled the sign-up of {sign_up}.")


def unlist(write: Write, team: int) -> None:
    """A team has been disbanded."""
    write.competition.sign_ups.filter(team=team).delete()
    fill_places(write)
