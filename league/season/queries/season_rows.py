"""A league's teams, rounds and matches, each read once. `Season` builds on this."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from league.core.models import Competition
from league.season.game import LeagueGame, game_of
from league.season.models import Award, Division, Match, PlayOffs, Round, Ruling, Team
from league.season.queries.briefs import Brief, M, by_round, by_team, picked
from rules.bracket import Meeting, Tie, bracket

# Read with the rounds, which spares the main pages a query in the play-offs.
SEEDING = {
    name: Subquery(PlayOffs.objects.filter(competition=OuterRef("competition")).values(name))
    for name in ("seeds", "third_place")
}
ROUNDS = Round.objects.annotate(**SEEDING)


@cache
def _teams_of(game: LeagueGame) -> QuerySet[Team]:
    """It is slow to build, so each use filters it. What it reads beside each team spares pages a query."""
    found: dict[str, QuerySet[Any]] = {
        "has_awards": Award.objects.filter(team=OuterRef("pk")),
        "has_rulings": Ruling.objects.filter(team=OuterRef("pk")),
    }
    if (requests := game.rosters.requests()) is not None:
        found["league_has_requests"] = requests.filter(competition=OuterRef("competition"))
    teams = Team.objects.filter(is_disbanded=False).select_related("coach", "division")
    return teams.annotate(**{name: Exists(rows) for name, rows in found.items()})


class SeasonRows:
    def __init__(self, league: Competition) -> None:
        self.league = league
        # What other apps have read beside it for one page, by its class, so that it is read once.
        self.shown: dict[type, Any] = {}

    @cached_property
    def teams(self) -> dict[int, Team]:
        rows = _teams_of(game_of(self.league)).filter(competition=self.league)
        for team in rows:
            team.competition = self.league
        return {team.pk: team for team in rows}

    @property
    def has_requests(self) -> bool:
        """Read with the teams, which spares the main pages a query. With no team, there may be some."""
        return all(getattr(team, "league_has_requests", False) for team in self.teams.values())

    @cached_property
    def divisions(self) -> list[Division]:
        """From the top. One counts only once it has a team, which spares every page a query."""
        found = {team.division for team in self.teams.values() if team.division and not team.is_house}
        return sorted(found, key=attrgetter("level"))

    @cached_property
    def all_rounds(self) -> list[Round]:
        rounds = list(ROUNDS.filter(competition=self.league))
        for round in rounds:
            round.competition = self.league
        return rounds

    @cached_property
    def rounds(self) -> list[Round]:
        """Those that have been opened."""
        return [round for round in self.all_rounds if not round.is_planned]

    @property
    def planned(self) -> list[Round]:
        return self.all_rounds[len(self.rounds) :]

    @cached_property
    def play_offs(self) -> PlayOffs | None:
        if not (self.round and self.round.stage):
            return None
        if (seeding := {name: getattr(self.round, name, None) for name in SEEDING})["seeds"]:
            return PlayOffs(competition=self.league, **seeding)
        return PlayOffs.objects.filter(competition=self.league).first()

    @cached_property
    def bracket(self) -> list[list[Tie]]:
        meetings = {
            (match.stage, match.slot): Meeting(
                match.home_id,
                match.away_id,
                match.has_result,
                match.winning_team.pk if match.winning_team else None,
            )
            for match in self._ties
            if match.away_id
        }
        play_offs = self.play_offs
        return bracket(play_offs.seeds, meetings, third_place=play_offs.third_place) if play_offs else []

    def match_of(self, tie: Tie) -> Match | None:
        return next((each for each in self._ties if (each.stage, each.slot) == (tie.stage, tie.slot)), None)

    @cached_property
    def _ties(self) -> list[Match]:
        return [match for match in self.at_hand if match.stage]

    @property
    def champion(self) -> Team | None:
        return self.teams.get(self.league.champion_id or 0)

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def published_round(self) -> Round | None:
        """The present one, or the one before while that is being paired."""
        return next((each for each in reversed(self.rounds) if each.is_published), None)

    @cached_property
    def all_matches(self) -> list[Match]:
        return self._joined(self.league.matches.all())

    def _joined(self, rows: Iterable[Match]) -> list[Match]:
        """In order, each with the round and the teams that have been read already."""
        rounds = {round.pk: round for round in self.all_rounds}
        matches = []
        for match in sorted(rows, key=attrgetter("round_number", "id")):
            # A write may land between these queries, so a match can name a round or a team that was not read.
            with suppress(KeyError):
                match.round = rounds[match.round_id] if match.round_id else None
                match.home = self.teams[match.home_id]
                match.away = self.teams[match.away_id] if match.away_id else None
                matches.append(match)
        return matches

    @cached_property
    def matches(self) -> list[Match]:
        """The published ones, and the friendlies."""
        return self._published(self.all_matches)

    def _published(self, matches: Iterable[M]) -> list[M]:
        out = {None, *(round.pk for round in self.all_rounds if round.is_published)}
        return [match for match in matches if match.round_id in out or match.early_in is not None]

    @cached_property
    def all_briefs(self) -> Sequence[Brief | Match]:
        """`all_matches`, for whatever only counts or adds them up."""
        return self.all_matches

    @cached_property
    def briefs(self) -> Sequence[Brief | Match]:
        """`matches`, likewise."""
        return self._published(self.all_briefs)

    @cached_property
    def at_hand(self) -> list[Match]:
        """Those of `matches` that anyone may still have to see to, and maybe others. See `LeanSeason`."""
        return self.matches

    def at_hand_for(self, team: Team) -> list[Match]:
        return self._at_hand_by_team[team.pk]

    @cached_property
    def _at_hand_by_team(self) -> dict[int | None, list[Match]]:
        return by_team(self.at_hand)

    def in_full(self, briefs: Sequence[Brief | Match]) -> list[Match]:
        return picked(briefs, self.all_matches)

    def briefs_in(self, round: Round) -> Sequence[Brief | Match]:
        return self._briefs_by_round[round.pk]

    @cached_property
    def _briefs_by_round(self) -> dict[int | None, list[Brief | Match]]:
        return by_round(self.all_briefs)

    def matches_in(self, round: Round) -> list[Match]:
        return list(self._by_round[round.pk])

    @cached_property
    def _by_round(self) -> dict[int | None, list[Match]]:
        return by_round(self.all_matches)

    def noted(self, round: Round) -> list[Match]:
        """Its matches, each with whatever the game has to say beside it."""
        matches = self.matches_in(round)
        if round.is_published and not all(match.has_result for match in matches):
            notes = game_of(self.league).rounds.notes(round, matches)
            for match in matches:
                match.note = notes.get(match.pk, "")
        return matches

    def matches_of(self, team: Team) -> list[Match]:
        return self._by_team[team.pk]

    @cached_property
    def _by_team(self) -> dict[int | None, list[Match]]:
        return by_team(self.matches)

    def coming_for(self, team: Team) -> list[Match]:
        """Its fixtures in the rounds that are planned."""
        return [
            match
            for round in self.planned
            for match in self.matches_in(round)
            if team.pk in (match.home_id, match.away_id) and not match.is_early
        ]
