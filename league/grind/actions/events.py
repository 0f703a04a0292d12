"""A one-day event: a Swiss league, made from a list of names."""

import re
from collections import Counter

from django.db import transaction

from league.core.actions import create_competition
from league.core.entrants import MOST_ENTRANTS
from league.core.models import COLOURS, Competition, User
from league.core.text import clean_name
from league.core.write import Caller
from league.grind.actions.teams import found_team
from league.season import rounds
from rules import words
from rules.refusal import Refusal

TERMS = {"pairing": "swiss", "table_numbers": "true", "friendlies": "false"}


def read_names(pasted: str) -> list[tuple[str, str]]:
    """A team to a line, with its coach after a tab if there are two columns. Bullets are dropped."""
    lines = [
        re.sub(r"^(\d+[.)]|[-*•])\s+", "", line.strip()) for line in pasted.lstrip("\ufeff").splitlines()
    ]
    entries = []
    for number, line in enumerate(lines, start=1):
        if cells := [cell for cell in line.split("\t") if cell.strip()]:
            if len(cells) > 2:
                raise Refusal(
                    f"Line {number} has {len(cells)} columns. Paste just the names, or teams and coaches."
                )
            team, coach = [*(clean_name(cell, f"The name on line {number}") for cell in cells), ""][:2]
            entries.append((team, coach))
    times = Counter(team.casefold() for team, _ in entries)
    if twice := {team.casefold(): team for team, _ in entries if times[team.casefold()] > 1}:
        raise Refusal(f"The list has {words.listed(twice.values())} more than once. Give each its own name.")
    if not 2 <= len(entries) <= MOST_ENTRANTS:
        raise Refusal(
            f"An event takes 2 to {MOST_ENTRANTS} names, one to a line, and this is {len(entries)}."
        )
    return entries


@transaction.atomic
def start_event(
    user: User,
    *,
    name: str,
    names: str,
    allow_draws: bool = False,
    time_zone: str = "UTC",
    request_key: str = "",
) -> Competition:
    """Its first round is drawn, for the organiser to check and publish."""
    entries, settings = read_names(names), TERMS | {"allow_draws": str(allow_draws)}
    event = create_competition(
        user, game="grind", name=name, time_zone=time_zone, settings=settings, request_key=request_key
    )
    if not event.rounds.exists():
        caller = Caller(user, event)
        for n, (team, coach) in enumerate(entries):
            found_team(caller, name=team, colour=COLOURS[n % len(COLOURS)], is_mine=False, coach_label=coach)
        rounds.open_round(caller, number=1)
    return event
