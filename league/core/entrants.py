"""Entering a team or an army, and changing what is said of it."""

from league.core.models import COLOURS, Entrant, Link
from league.core.text import clean_name, free_slug
from league.core.write import Write, action
from rules import words
from rules.refusal import Refusal

MOST_ENTRANTS = 256


def enter(
    write: Write,
    entrant: Entrant,
    *,
    name: str,
    colour: str,
    is_mine: bool,
    coach_label: str,
    opponent_may_act: bool,
) -> None:
    """The part of founding one that is the same in every game."""
    competition, called = write.competition, write.competition.words
    write.require(
        write.is_member, f"Join the {called.competition} first: ask an organiser for the invitation."
    )
    if not is_mine:
        write.require(
            write.is_organiser, f"Only an organiser can found {called.an_entrant} for someone else."
        )
    if competition.entrants.filter(is_disbanded=False).count() >= MOST_ENTRANTS:
        raise Refusal(f"A {called.competition} holds {MOST_ENTRANTS} {called.entrants} at most.")
    entrant.competition, entrant.coach = competition, write.user if is_mine else None
    entrant.opponent_may_act = opponent_may_act
    _describe(entrant, name=name, colour=colour, coach_label="" if is_mine else coach_label)
    taken = set(competition.entrants.values_list("slug", flat=True))
    entrant.slug = free_slug(entrant.name, taken=taken, fallback=called.entrant)
    entrant.save()
    if entrant.coach:
        competition.memberships.get_or_create(user=entrant.coach)


@action
def edit_entrant(
    write: Write, *, entrant: Entrant, name: str, colour: str, opponent_may_act: bool, coach_label: str = ""
) -> None:
    write.require_coach(entrant)
    was = Entrant.objects.get(pk=entrant.pk)
    _describe(entrant, name=name, colour=colour, coach_label=coach_label)
    entrant.opponent_may_act = opponent_may_act
    told = {
        "name": f"renamed to {entrant}",
        "colour": f"colour now {colour}",
        "coach_label": f"{write.competition.words.coach} now {entrant.coach_name or 'not named'}",
        "opponent_may_act": f"opponents may {'now' if opponent_may_act else 'no longer'} take its steps",
    }
    if changed := [field for field in told if getattr(was, field) != getattr(entrant, field)]:
        entrant.save(update_fields=changed)
        write.record(f"{was}: {'; '.join(told[field] for field in changed)}.", acting_for=entrant)


@action
def disband(write: Write, *, entrant: Entrant) -> None:
    """For one founded by mistake. Its book is kept, and its name and address are free again."""
    write.require_coach(entrant)
    if reason := write.competition.plays.why_not_disband(write, entrant):
        raise Refusal(reason)
    if not entrant.is_disbanded:
        entrant.is_disbanded, entrant.slug = True, entrant.uuid.hex
        entrant.save(update_fields=["is_disbanded", "slug"])
        Link.objects.filter(entrant=entrant).delete()
        write.record(f"Disbanded {entrant}.", acting_for=entrant)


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
