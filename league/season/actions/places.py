"""Saying how many of each table qualify for the play-offs, go up and go down."""

from collections.abc import Mapping

from league.core.journal.action import action
from league.core.journal.write import Write
from league.season.models import Division
from league.season.queries.season import Season
from league.season.queries.zones import Kind, kinds_for
from rules import words
from rules.refusal import Refusal

MOST_PLACES = 128
TOLD: dict[Kind, str] = {
    "qualifying": "for the play-offs",
    "going_up": "going up",
    "going_down": "going down",
}


@action("set_places")
def set_places(write: Write, *, places: Mapping[Division | None, Mapping[Kind, int]]) -> None:
    """By division, or under None for a league that has none. A number that is left out is 0."""
    write.require_organiser()
    season = Season(write.competition)
    tables: list[Division | None] = [*season.divisions] or [None]
    if set(places) != set(tables):
        raise Refusal("The divisions have changed. Load the page again.")
    faults = [fault for division in tables for fault in _faults(season, division, places[division])]
    if sum(each.get("qualifying", 0) for each in places.values()) == 1:
        faults.append("Play-offs take two teams or more.")
    if faults:
        raise Refusal(" ".join(faults))
    told = []
    for division in tables:
        holder = division or season.league
        wanted = {str(kind): places[division].get(kind, 0) for kind in TOLD}
        if holder.places != wanted:
            vars(holder).update(wanted)
            holder.save(update_fields=list(wanted))
            numbers = words.listed(f"{wanted[kind]} {TOLD[kind]}" for kind in TOLD if wanted[kind])
            told.append(f"{division or 'The table'} marks {numbers or 'no places'}.")
    if told:
        write.record(" ".join(told))


def _faults(season: Season, division: Division | None, wanted: Mapping[Kind, int]) -> list[str]:
    name, faults = division or "The league", []
    for kind, number in wanted.items():
        if not 0 <= number <= MOST_PLACES:
            faults.append(f"{name} can have 0 to {MOST_PLACES} places {TOLD[kind]}.")
        elif number and kind not in kinds_for(season, division):
            faults.append(f"{name} has no division {'above' if kind == 'going_up' else 'below'} it.")
    # Until the first round, teams may still be coming.
    if season.round:
        teams = sum(team.division == division or not division for team in season.contenders)
        has = f"{name} has {words.count(teams, 'team')}"
        if (qualifying := wanted.get("qualifying", 0)) > teams:
            faults.append(f"{has}, so {qualifying} cannot qualify.")
        if (moving := wanted.get("going_up", 0) + wanted.get("going_down", 0)) > teams:
            faults.append(f"{has}, so {moving} cannot go up or down.")
    return faults
