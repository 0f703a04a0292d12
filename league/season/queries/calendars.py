"""A league's calendar feeds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from itertools import accumulate, groupby
from typing import Any, cast

from django.db.models import Count, Q

from league.core.game.calendars import A_MATCH, Calendars, Event, uid
from league.core.game.news import Deadline
from league.core.models import Competition, Entrant
from league.season.game import game_of
from league.season.models import Match, Round, Team
from league.season.queries.news import LeagueNews, results_key

# Calendar apps fetch the whole feed every time, and a big league has thousands of matches.
MOST_MATCHES = 400


def of_league(league: Competition) -> Iterator[Event]:
    sized = Round.objects.filter(competition=league).annotate(size=Count("matches")).order_by("number")
    sizes: dict[Round, int] = {round: cast(Any, round).size for round in sized}
    rounds, near = list(sizes), _near_the_present(sizes)
    for round in rounds:
        round.competition = league
    pairings: dict[int | None, list[str]] = {}
    has_a_time = Q(starts_at__isnull=False, time_proposed_by=None) | Q(played_on__isnull=False)
    listed = {round.pk for round in near if round.plays_on}
    timed = has_a_time & (Q(round__in=near) | Q(round=None) | Q(has_result=False))
    for match in _matches([league], rounds, timed | Q(round__in=listed)):
        if match.round_id in listed:
            pairings.setdefault(match.round_id, []).append(match.told)
        yield from _match_event(match, _own_time(match))
    for round in rounds:
        if round.plays_on:
            id, details = uid(league, f"round-{round.number}"), pairings.get(round.pk, [])
            yield Event(league, id, f"{round} · {league}", round.plays_on, round.get_absolute_url(), details)
    yield from _deadlines(rounds)
    yield from _dates([league])


def _near_the_present(sizes: Mapping[Round, int]) -> list[Round]:
    """As many rounds as have `MOST_MATCHES` between them, which in most leagues is all."""
    present = sum(not round.is_planned for round in sizes)
    nearest = sorted(sizes, key=lambda round: (abs(round.number - present), -round.number))
    totals = accumulate(sizes[round] for round in nearest)
    return [round for round, total in zip(nearest, totals, strict=True) if total <= MOST_MATCHES]


def of_teams(teams: Sequence[Entrant]) -> Iterator[Event]:
    ids = [team.pk for team in teams]
    leagues = {team.competition_id: team.competition for team in teams}
    rounds = list(Round.objects.filter(competition__in=leagues).order_by("competition_id", "number"))
    for round in rounds:
        round.competition = leagues[round.competition_id]
    playing_in, due_with = set(), set()
    for match in _matches(leagues.values(), rounds, Q(home__in=ids) | Q(away__in=ids)):
        if not match.is_walkover:
            # One that is brought forward is not played with the rest of its round.
            its_round = None if match.is_early else match.round
            playing_in.add(its_round)
            due_with.add(None if match.is_put_off else its_round)
            yield from _match_event(match, _own_time(match) or (its_round.plays_on if its_round else None))
    # A match that was put off is due when it is played, and has its own event for that.
    put_off = {uid(each.competition, results_key(each)) for each in playing_in - due_with if each}
    theirs = [each for each in rounds if each in playing_in]
    yield from (event for event in _deadlines(theirs) if event.uid not in put_off)
    if dates := list(_dates(leagues.values())):
        still_in = set(Team.objects.filter(pk__in=ids, withdrawal="").values_list("competition", flat=True))
        yield from (event for event in dates if event.competition.pk in still_in)


def _matches(leagues: Iterable[Competition], rounds: Sequence[Round], *only: Q) -> Iterator[Match]:
    league_of, round_of = {each.pk: each for each in leagues}, {each.pk: each for each in rounds}
    matches = Match.objects.without_drafts().filter(*only, competition__in=league_of)
    for match in matches.select_related("home", "away"):
        match.competition, match.round = league_of[match.competition_id], round_of.get(match.round_id or 0)
        yield match


def _own_time(match: Match) -> date | datetime | None:
    """When it is played, whatever its round says."""
    return match.agreed_time or match.played_on


def _match_event(match: Match, starts: date | datetime | None) -> Iterator[Event]:
    if starts and not match.is_walkover:
        league = match.competition
        details = [f"{match.occasion} · {league}"]
        details += [f"Table {match.table_number}"] if match.table_number else []
        details += [f"{match.told}."] if match.has_result else []
        yield Event(league, match.uuid, str(match), starts, match.get_absolute_url(), details, A_MATCH)


def _deadlines(rounds: Sequence[Round]) -> Iterator[Event]:
    by_game = sorted(rounds, key=lambda round: round.competition.game)
    for game, theirs in groupby(by_game, key=lambda round: game_of(round.competition)):
        yield from map(_event_at, cast(LeagueNews, game.news).deadlines_of(list(theirs)))


def _dates(leagues: Iterable[Competition]) -> Iterator[Event]:
    for game, theirs in groupby(sorted(leagues, key=lambda each: (each.game, each.is_event)), key=game_of):
        yield from map(_event_at, cast(LeagueNews, game.news).dates_of(list(theirs)))


def _event_at(deadline: Deadline) -> Event:
    league = deadline.competition
    return Event(
        league, uid(league, deadline.key), f"{deadline.title} · {league}", deadline.at, deadline.path
    )


CALENDARS = Calendars(
    of_competition=of_league,
    of_entrants=of_teams,
    tab=("Fixtures", "fixtures"),
    covers="The day of each round, the deadlines, and the times agreed for matches.",
)
