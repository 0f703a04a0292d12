"""A league's latest results, deaths, hires and news."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from operator import attrgetter

from league.core.writing.latest import SHOWN, Happening, Latest, with_the_news
from league.season.models import Match
from league.season.queries.briefs import Brief
from league.season.queries.doings import doings_of
from league.season.queries.recap import recaps_of
from league.season.queries.season import Season
from rules import words

MOST_NAMED = 3
# Home lists a round's results already, and they would crowd out all else.
MOST_RESULTS = 3
# An import gives many results at once.
_order = attrgetter("result_place", "round_number", "pk")


def latest_results(season: Season) -> list[Brief | Match]:
    # Backwards, since few of the earlier rounds' results then get into the heap.
    results = (match for match in reversed(season.briefs) if match.has_result and match.away_id)
    return nlargest(SHOWN, results, key=_order)


def latest_in(season: Season, results: Sequence[Brief | Match]) -> Latest:
    """`results` are the latest."""
    recent = season.in_full(results)
    happenings = [*map(_result, recent[:MOST_RESULTS]), *_deaths(season, recent), *_hires(season)]
    happenings += [
        Happening((each.place,), "Recap", f"The story of {each.round.in_full}", each.url)
        for each in recaps_of(season)[-1:]
    ]
    return with_the_news(season.league, happenings, order=attrgetter("place"))


def _result(match: Match) -> Happening:
    winner = match.winning_team
    return Happening((*_order(match), 1), match.occasion, f"{match.told}.", match.get_absolute_url(), winner)


def _deaths(season: Season, matches: Sequence[Match]) -> Iterator[Happening]:
    """A match's are told together, under its result."""
    deaths = doings_of(season.league).deaths(matches)
    for match in matches:
        if its := [each for each in deaths if each.match == match]:
            told = [each.told for each in its[:MOST_NAMED]]
            told += [f"{words.count(len(rest), 'other')} died too."] if (rest := its[MOST_NAMED:]) else []
            label = f"{match.occasion} · {'deaths' if its[1:] else 'a death'}"
            yield Happening((*_order(match), 0), label, " ".join(told), match.get_absolute_url())


def _hires(season: Season) -> Iterator[Happening]:
    """A round's are told together, dearest first, so that they do not crowd out the rest."""
    hires = doings_of(season.league).latest_hires(season.league) if season.published_round else []
    told = [
        f"{team} hired {each.name} for {each.price}."
        for each in sorted(hires, key=lambda each: -each.amount)
        if (team := season.teams.get(each.team_id or 0))
    ]
    if rest := told[MOST_NAMED:]:
        told[MOST_NAMED:] = [f"And {words.count(len(rest), 'other hire')}."]
    if told:
        label = f"Round {hires[0].round_number} · {'hires' if told[1:] else 'a hire'}"
        yield Happening((max(each.place for each in hires),), label, " ".join(told), hires[0].url)
