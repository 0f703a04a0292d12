"""Keeping a league's limits on a roster possible to meet. Only what makes things worse is refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db.models import Sum

from league.core.models import Competition
from league.dreadball.models import Position
from rules import words
from rules.refusal import Refusal


def check_settings(league: Competition, wanted: Mapping[str, Any]) -> None:
    now, fewest, most = league.settings, wanted["min_players"], wanted["max_players"]
    if fewest - most > max(0, now["min_players"] - now["max_players"]):
        raise Refusal(
            f"The fewest players that releasing may leave, {fewest}, "
            f"cannot be above the most on a roster, {most}."
        )
    if league.pk and most < now["max_players"]:
        # One that only came with its season, and that nobody plays, just stops being offered.
        spare = set(league.team_types.filter(rosters=None).exclude(pack="").values_list("id", flat=True))
        too_big = [
            f"{name} ({count})"
            for id, (name, count) in _starters(league).items()
            if count > most and id not in spare
        ]
        if too_big:
            raise Refusal(
                f"With {most} players at most on a roster, these could not be created: "
                f"{words.listed(too_big)}. Give them fewer starters, or retire them, first."
            )


@contextmanager
def starters_must_fit(league: Competition) -> Iterator[None]:
    """Around a change to team types or positions, in its transaction."""
    before, most = _starters(league), league.settings["max_players"]
    yield
    for id, (name, count) in _starters(league).items():
        if count > max(most, before.get(id, (name, 0))[1]):
            raise Refusal(f"{name} would start with {count} players, and a roster holds {most} at most.")


def _starters(league: Competition) -> dict[int, tuple[str, int]]:
    """The name and size of each team type on offer, by its id."""
    offered = Position.objects.filter(competition=league, is_retired=False, team_type__is_retired=False)
    sizes = (
        offered.order_by("team_type").values_list("team_type", "team_type__name").annotate(Sum("starts_with"))
    )
    return {id: (name, count) for id, name, count in sizes}
