"""Entering a team or an army, and changing what is said of it."""

from typing import NotRequired, TypedDict

from django.db.models import Q

from league.core.game.interface import game_of
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Write
from league.core.models import COLOURS, PERSON, Entrant, Link, User
from league.core.pictures.storing import discard, note_photographs
from league.core.text import clean_name, clean_note, free_slug
from rules import words
from rules.refusal import Refusal

MOST_ENTRANTS, MOST_INITIALS = 256, 3


class Founding(TypedDict):
    """What every game's action for founding one is told, and passes on to `enter`."""

    name: str
    colour: str
    is_mine: NotRequired[bool]
    coach_label: NotRequired[str]
    opponent_may_act: NotRequired[bool]


def enter(
    write: Write,
    entrant: Entrant,
    *,
    name: str,
    colour: str,
    is_mine: bool = True,
    coach_label: str = "",
    opponent_may_act: bool = False,
) -> None:
    """The part of founding one that is the same in every game."""
    competition, called = write.competition, write.competition.words
    write.require(
        write.is_member, f"Join the {called.competition} first: ask an organiser for the invitation."
    )
    if not is_mine:
        write.require(
            write.is_organiser, f"Only an organiser can create {called.an_entrant} for someone else."
        )
    if competition.entrants.filter(is_disbanded=False).count() >= MOST_ENTRANTS:
        raise Refusal(f"A {called.competition} holds {MOST_ENTRANTS} {called.entrants} at most.")
    entrant.competition, entrant.coach = competition, write.user if is_mine else None
    entrant.opponent_may_act = opponent_may_act
    _describe(entrant, name=name, colour=colour, coach_label="" if is_mine else coach_label)
    taken = set(competition.entrants.values_list("slug", flat=True))
    entrant.slug = free_slug(entrant.name, taken=taken, fallback=called.entrant)
    entrant.save()
    game_of(competition).format.entered(write, entrant)
    if entrant.coach:
        competition.memberships.get_or_create(user=entrant.coach)


@action("edit_entrant")
def edit_entrant(
    write: Write, *, entrant: Entrant, name: str, colour: str, opponent_may_act: bool, coach_label: str = ""
) -> None:
    write.require_coach(entrant)
    was = Entrant.objects.get(pk=entrant.pk)
    _describe(entrant, name=name, colour=colour, coach_label=was.coach_label if was.coach else coach_label)
    entrant.opponent_may_act = opponent_may_act
    told = {
        "name": f"renamed to {entrant}",
        "colour": f"colour now {colour}",
        "coach_label": f"{write.competition.words.coach} now {PERSON if entrant.coach_name else 'not named'}",
        "opponent_may_act": f"opponents may {'now' if opponent_may_act else 'no longer'} take its steps",
    }
    if changed := [field for field in told if getattr(was, field) != getattr(entrant, field)]:
        entrant.save(update_fields=changed)
        if "name" in changed:
            game_of(write.competition).events.renamed(write, entrant)
        write.record(
            f"{was}: {'; '.join(told[field] for field in changed)}.",
            acting_for=entrant,
            naming=entrant.coach_name if "coach_label" in changed else "",
        )


@action("describe_entrant")
@even_after_the_end
def describe_entrant(write: Write, *, entrant: Entrant, own_initials: str, motto: str, story: str) -> None:
    """The history does not repeat the words, so that an organiser can take them away for good."""
    write.require_coach(entrant)
    wanted = {
        "own_initials": clean_note(
            "".join(own_initials.split()), "Initials", limit=MOST_INITIALS, optional=True
        ),
        "motto": clean_name(motto, "A motto", optional=True),
        "story": clean_note(story, "A story", optional=True),
    }
    if changed := [field for field, text in wanted.items() if text != getattr(entrant, field)]:
        vars(entrant).update(wanted)
        entrant.save(update_fields=changed)
        told = words.listed([field.removeprefix("own_") for field in changed])
        write.record(f"Changed the {told} of {entrant}.", acting_for=entrant)


@action("disband")
def disband(write: Write, *, entrant: Entrant) -> None:
    """For one founded by mistake. Its book is kept, and its name and address are free again."""
    write.require_coach(entrant)
    if reason := game_of(write.competition).format.why_not_disband(write, entrant):
        raise Refusal(reason)
    if not entrant.is_disbanded:
        write.require_seen(Q(entrants=entrant))
        entrant.is_disbanded, entrant.slug = True, entrant.uuid.hex
        entrant.save(update_fields=["is_disbanded", "slug"])
        Link.objects.filter(entrant=entrant).delete()
        discard(entrant.pictures.all())
        note_photographs(write.competition)
        write.record(f"Disbanded {entrant}.", acting_for=entrant)
        game_of(write.competition).format.disbanded(write, entrant)


def set_coach(write: Write, entrant: Entrant, coach: User | None) -> None:
    """Every change of hands comes through here. With no coach, the organisers look after it."""
    if entrant.coach_id != (coach.pk if coach else None):
        game_of(write.competition).events.coach_left(write, entrant)
        if entrant.coach:
            claim = entrant.actions.filter(verb="join", actor=entrant.coach).last()
            entrant.spells.create(coach=entrant.coach, since=claim.at if claim else None)
        if entrant.coach and entrant.coach_label:
            # What an organiser called them before they claimed it, which deleting their account must find.
            leaver = User.objects.select_for_update().get(pk=entrant.coach.pk)
            leaver.former_names = list(dict.fromkeys([*leaver.former_names, entrant.coach_label]))
            leaver.save(update_fields=["former_names"])
            entrant.coach_label = ""
        entrant.coach = coach
        entrant.save(update_fields=["coach", "coach_label"])


def _describe(entrant: Entrant, *, name: str, colour: str, coach_label: str) -> None:
    called = entrant.competition.words
    entrant.name = clean_name(name, f"The {called.entrant}’s name")
    rivals = entrant.competition.entrants.filter(is_disbanded=False).exclude(pk=entrant.pk)
    if entrant.name.casefold() in map(str.casefold, rivals.values_list("name", flat=True)):
        raise Refusal(f"This {called.competition} already has {called.an_entrant} called {entrant}.")
    if colour not in COLOURS:
        raise Refusal(f"The colours are {words.listed(COLOURS)}.")
    entrant.colour = colour
    entrant.coach_label = clean_name(coach_label, f"The {called.coach}’s name", optional=True)
