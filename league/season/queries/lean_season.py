"""A season for a page, which reads in full only the matches that the page has a use for."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from uuid import UUID

from django.db.models import Q

from league.core.journal.write import Caller
from league.core.models import Competition, Entrant
from league.season.models import ClosingRanking, Match, Round, Ruling, Team
from league.season.queries.briefs import Brief, briefs_of, by_round, picked
from league.season.queries.season import Season
from league.season.queries.season_tables import closings_in


class LeanSeason(Season):
    """Gives the same answers as `Season`, and tables come from the matches in brief.

    It has at hand the present round, the rounds to come, the play-offs, whatever is unfinished, disputed
    or for an organiser to confirm, and what `include` names. Asked for any other match, it reads them all.
    """

    def __init__(self, league: Competition) -> None:
        super().__init__(league)
        self._team_ids: set[int] = set()
        self._round_ids: set[int] = set()
        self._match_ids: set[int] = set()
        self._also = Q()

    def include(
        self,
        *,
        teams: Iterable[Team] = (),
        rounds: Iterable[Round] = (),
        matches: Iterable[Brief | Match] = (),
        subjects: Iterable[UUID] = (),
        friendlies: bool = False,
    ) -> None:
        """Call it before asking for any match, since one query reads all that are at hand."""
        assert "_read" not in vars(self), "The matches have been read already."
        self._team_ids.update(team.pk for team in teams)
        self._round_ids.update(round.pk for round in rounds)
        self._match_ids.update(match.pk for match in matches)
        if uuids := list(subjects):
            self._also |= Q(uuid__in=uuids)
        if friendlies:
            self._also |= Q(round=None)

    @cached_property
    def all_briefs(self) -> Sequence[Brief]:
        rounds, teams = {None, *(round.pk for round in self.all_rounds)}, {None, *self.teams}
        # A write may land between these queries, so a match can name a round or a team that was not read.
        return [
            each
            for each in briefs_of(self.league)
            if each.round_id in rounds and each.home_id in teams and each.away_id in teams
        ]

    @cached_property
    def rulings(self) -> list[Ruling]:
        return super().rulings if any(team.has_rulings for team in self.teams.values()) else []

    @cached_property
    def _whole_rounds(self) -> set[int]:
        always = (self.round, self.published_round, *self.planned)
        return self._round_ids | {round.pk for round in always if round}

    @cached_property
    def _read(self) -> list[Match]:
        wanted = Q(has_result=False) | Q(stage__gt=0) | Q(dispute__gt="") | Q(round__in=self._whole_rounds)
        if self.league.plays.has_steps:
            wanted |= Q(has_details=False, is_imported=False)
        if any(team.coach_id is None for team in self.teams.values()):
            uncoached = Entrant.objects.filter(competition=self.league, coach=None).values_list("pk")
            wanted |= Q(home_agrees=False, home__in=uncoached) | Q(away_agrees=False, away__in=uncoached)
        if self._team_ids:
            wanted |= Q(home__in=self._team_ids) | Q(away__in=self._team_ids)
        if self._match_ids:
            wanted |= Q(pk__in=self._match_ids)
        return self._joined(self.league.matches.filter(wanted | self._also).order_by())

    @cached_property
    def at_hand(self) -> list[Match]:
        return self._published(self._read)

    @cached_property
    def _read_by_round(self) -> dict[int | None, list[Match]]:
        return by_round(self._read)

    def matches_in(self, round: Round) -> list[Match]:
        if round.pk in self._whole_rounds:
            return list(self._read_by_round[round.pk])
        return super().matches_in(round)

    def matches_of(self, team: Team) -> list[Match]:
        return self.at_hand_for(team) if team.pk in self._team_ids else super().matches_of(team)

    def closing_of(self, round: Round) -> list[ClosingRanking]:
        return self._closings[round.pk] if round.pk in self._whole_rounds else super().closing_of(round)

    @cached_property
    def _closings(self) -> dict[int, list[ClosingRanking]]:
        return closings_in(self._whole_rounds)

    def in_full(self, briefs: Sequence[Brief | Match]) -> list[Match]:
        if {each.pk for each in briefs} <= self._match_ids:
            return picked(briefs, self._read)
        return super().in_full(briefs)


def season_for(caller: Caller) -> LeanSeason:
    """With the matches of their own teams."""
    season = LeanSeason(caller.competition)
    season.include(teams=filter(caller.coaches, season.teams.values()))
    return season


def season_with_round(league: Competition, number: int | None) -> LeanSeason:
    season = LeanSeason(league)
    season.include(rounds=(each for each in season.all_rounds if each.number == number))
    return season
