"""Keeps the rankings of closed rounds as they would have been, had a corrected match been reported rightly.

They move by the difference that a change makes, so undoing it moves them back. Whatever else has happened
to a book since the round closed, such as an import, leaves them alone.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from django.db.models import F
from django.db.models.functions import Greatest

from league.core.journal.books import live_entries
from league.core.models import Entrant
from league.dreadball.journal.book import BOOKS
from league.season.models import ClosingRanking
from rules.dreadball.book import apply
from rules.dreadball.entries import Played, RevenueBanked
from rules.dreadball.team import Team

# A team's figure for each place at which a round closed.
Measure = Callable[[Entrant, Sequence[int]], Counter[int]]


def watch_correction(teams: Sequence[Entrant]) -> Callable[[], None]:
    return _watch(teams, lambda team, places: _in_the_book(team, places) + _rolled_since(team, places))


def watch_revenue(team: Entrant) -> Callable[[], None]:
    return _watch([team], _rolled_since) if _corrected_matches(team) else lambda: None


def _watch(teams: Sequence[Entrant], measure: Measure) -> Callable[[], None]:
    """Call this before the change, and what it gives after."""
    watched = []
    for team in teams:
        rows = ClosingRanking.objects.filter(team=team.pk).exclude(place=0)
        if places := sorted(set(rows.values_list("place", flat=True))):
            watched.append((rows, partial(measure, team, places), measure(team, places)))

    def follow() -> None:
        for rows, measure_again, before in watched:
            moves = measure_again()
            moves.subtract(before)
            for move in set(moves.values()) - {0}:
                moved = rows.filter(place__in=[place for place in moves if moves[place] == move])
                moved.update(ranking=Greatest(F("ranking") + move, 0))

    return follow


def _in_the_book(team: Entrant, places: Sequence[int]) -> Counter[int]:
    state, steps, rankings = Team(), BOOKS.steps(team)[::-1], Counter[int]()
    for place in places:
        while steps and steps[-1].place <= place:
            for entry in steps.pop().entries:
                apply(state, entry)
        rankings[place] = state.ranking
    return rankings


def _rolled_since(team: Entrant, places: Sequence[int]) -> Counter[int]:
    """The dice that a correction leaves owing are rolled after the round has closed, but belong to it."""
    played, rolled = _corrected_matches(team), Counter[int]()
    banked = live_entries(team).filter(kind=RevenueBanked.kind, action__subject__in=played)
    for match, at, data in banked.values_list("action__subject", "action__place", "data"):
        rolled.update({place: data["amount"] for place in places if played[match] <= place < at})
    return rolled


def _corrected_matches(team: Entrant) -> dict[object, int]:
    """The place of each, by its UUID."""
    corrected = live_entries(team).filter(kind=Played.kind).exclude(action__correction=None)
    return dict(corrected.values_list("action__subject", "action__place"))
