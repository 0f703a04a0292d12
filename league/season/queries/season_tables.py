"""A league's table, now and after each round. `Season` builds on this."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import inf

from django.contrib.humanize.templatetags.humanize import ordinal

from league.season.models import ClosingRanking, Match, Round, Ruling, Team
from league.season.queries.briefs import Brief, M
from league.season.queries.outcomes import outcomes_of
from league.season.queries.season_rows import SeasonRows
from league.season.queries.tables import Lines, Placing, Table, levels_of, tables_of
from rules.standings import Outcome, TableRow, standings


def closings_in(round_ids: Iterable[int]) -> dict[int, list[ClosingRanking]]:
    kept = defaultdict(list)
    for each in ClosingRanking.objects.filter(round__in=list(round_ids)):
        kept[each.round_id].append(each)
    return kept


class SeasonTables(SeasonRows):
    def record_of(self, team: Team) -> list[tuple[Match, Team | None, Outcome | None]]:
        """Each match, its opponent, and what it gave the team in the table."""
        matches = self.matches_of(team)
        outcomes = outcomes_of(self.league, [each for each in matches if each.has_result])
        theirs = (each for each in outcomes if each.team == team.pk)
        return [
            (match, match.opponent_of(team), next(theirs) if match.has_result else None) for match in matches
        ]

    @cached_property
    def rulings(self) -> list[Ruling]:
        rulings = [ruling for ruling in self.league.rulings.all() if ruling.team_id in self.teams]
        for ruling in rulings:
            ruling.team = self.teams[ruling.team_id]
        return rulings

    @cached_property
    def tables(self) -> list[Table]:
        """One for each division from the top, and last one for any teams that have none."""
        return self._tables(self.lines, self.placing_in(()))

    @cached_property
    def lines(self) -> list[TableRow]:
        rankings = {id: team.ranking for id, team in self.teams.items()}
        return self._added_up(self.counting(self.briefs), self.rulings, rankings, self.placing_in(()))

    @cached_property
    def table(self) -> Lines:
        """Every line, division by division. Positions count within each."""
        return [line for table in self.tables for line in table.lines]

    def table_of(self, team: Team) -> Table | None:
        """None for a team that is off the table."""
        return next((table for table in self.tables if team in table.teams), None)

    def table_after(self, round: Round | None) -> Lines:
        return [line for table in self.tables_after(round) for line in table.lines]

    def tables_after(self, round: Round | None) -> list[Table]:
        """A closed round, or None for now."""
        if round is None:
            return self.tables
        kept = list(round.rankings.all())
        placing = self.placing_in(kept)
        lines = self._added_up(
            [each for each in self.counting(self.briefs) if each.round_number <= round.number],
            [each for each in self.rulings if each.round_number <= round.number],
            self.rankings_after(round, {each.team_id: each.ranking for each in kept}),
            placing,
        )
        return self._tables(lines, placing)

    def _added_up(
        self,
        results: Iterable[Brief | Match],
        rulings: Iterable[Ruling],
        rankings: Mapping[int, int],
        placing: Placing,
    ) -> list[TableRow]:
        return standings(
            rankings=rankings,
            outcomes=outcomes_of(self.league, results),
            order=self.league.settings["table_order"].split(","),
            rulings=[(each.team_id, each.points) for each in rulings if each.team_id in rankings],
            off_table=self.off_table,
            carried=[(id, carried) for id in rankings if (carried := self.teams[id].carried)],
            levels=levels_of(placing),
        )

    def _tables(self, lines: Iterable[TableRow], placing: Placing) -> list[Table]:
        return tables_of(((self.teams[line.team], line) for line in lines), placing)

    def placing_in(self, kept: Sequence[ClosingRanking]) -> Placing:
        """The divisions as those rows stored them when a round closed. With no rows, they are today's."""
        if not kept:
            return {id: team.division for id, team in self.teams.items()}
        then = {each.team_id: each.division for each in kept}
        named = {division.name: division for division in then.values() if division}
        # An imported result can be older than its team.
        return {id: then.get(id, named.get(team.division_name)) for id, team in self.teams.items()}

    def placing_after(self, round: Round) -> Placing:
        """For a page of many rounds. The present one goes by today's divisions."""
        return self.placing_in(self.closing_of(round) if round.number < len(self.rounds) else ())

    def closing_of(self, round: Round) -> list[ClosingRanking]:
        return self._all_closings[round.pk]

    @cached_property
    def _all_closings(self) -> dict[int, list[ClosingRanking]]:
        return closings_in(round.pk for round in self.all_rounds)

    @property
    def counted(self) -> list[Match]:
        return self.counting(self.matches)

    def counting(self, matches: Iterable[M]) -> list[M]:
        """The results among them that the table adds up."""
        struck = self._struck_out
        return [
            match
            for match in matches
            if match.has_result
            and match.is_in_the_table
            and not (match.home_id in struck or match.away_id in struck)
        ]

    @property
    def off_table(self) -> set[int]:
        return self._struck_out | {id for id, team in self.teams.items() if team.is_house}

    @cached_property
    def _struck_out(self) -> set[int]:
        return {id for id, team in self.teams.items() if team.withdrawal == Team.Withdrawal.STRUCK}

    def rankings_after(self, round: Round, kept: Mapping[int, int]) -> dict[int, int]:
        """Of the teams that were in the league then. `kept` are those stored as the round closed."""
        # An imported round has no rankings, and an imported result can be older than its team.
        return {
            id: kept.get(id, 0)
            for id in self.teams
            if id in kept or not kept or self._first_rounds.get(id, inf) <= round.number
        }

    @cached_property
    def _first_rounds(self) -> dict[int | None, int]:
        """When each team first had a match for the table."""
        return {
            id: match.round_number
            for match in reversed(self.briefs)
            if match.is_in_the_table
            for id in (match.home_id, match.away_id)
        }

    def line_of(self, team: Team) -> TableRow | None:
        """None for a team that is off the table."""
        return next((line for each, line in self.table if each.pk == team.pk), None)

    def place_of(self, team: Team) -> str:
        """Such as “3rd of 7 in Division 1”. Empty for a team that is off the table."""
        table, line = self.table_of(team), self.line_of(team)
        if table is None or line is None:
            return ""
        if table.name and not table.division:
            return "in no division yet"
        return f"{ordinal(line.position)} of {len(table.lines)}{f' in {table.name}' * bool(table.name)}"
