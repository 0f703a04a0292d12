"""A league as it stands, read once for a page or an action."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from league.core.models import Competition
from league.season.models import Match, Round, Team, game_of
from rules import pairing
from rules.standings import Line, Outcome, standings


@dataclass(frozen=True)
class Draft:
    """A round that is being paired. `forced` are the pairs that the picks leave no choice about."""

    order: list[Team]
    picks: list[Match]
    forced: list[tuple[Team, Team]]
    bye: Team | None
    picker: Team | None
    choices: list[Team]

    @property
    def closed(self) -> list[Team]:
        """Unpaired, but not to be picked, since the bye may have to be theirs."""
        paired = {team for match in self.picks for team in match.teams.values()}
        paired |= {team for pair in self.forced for team in pair}
        return [team for team in self.order if team not in {*paired, *self.choices, self.picker}]


class Season:
    def __init__(self, league: Competition) -> None:
        self.league = league

    @cached_property
    def teams(self) -> dict[int, Team]:
        rows = Team.objects.filter(competition=self.league, is_disbanded=False).select_related("coach")
        for team in rows:
            team.competition = self.league
        return {team.pk: team for team in rows}

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.league.rounds.all())

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @cached_property
    def _all_matches(self) -> list[Match]:
        rounds = {round.pk: round for round in self.rounds}
        # A write may land between these queries, so a match can name a round or a team that was not read.
        known = {None, *self.teams}
        matches = [
            match
            for match in self.league.matches.order_by("round_number", "id")
            if match.round_id in (None, *rounds) and match.home_id in known and match.away_id in known
        ]
        for match in matches:
            match.round = rounds[match.round_id] if match.round_id else None
            match.home = self.teams[match.home_id]
            match.away = self.teams[match.away_id] if match.away_id else None
        return matches

    @cached_property
    def matches(self) -> list[Match]:
        """The published ones, and the friendlies."""
        return [match for match in self._all_matches if match.is_published]

    def matches_in(self, round: Round) -> list[Match]:
        return [match for match in self._all_matches if match.round_id == round.pk]

    def noted(self, round: Round) -> list[Match]:
        """Its matches, each with whatever the game has to say beside it."""
        matches = self.matches_in(round)
        if not round.is_pairing and not all(match.has_result for match in matches):
            notes = game_of(self.league).notes(round)
            for match in matches:
                match.note = notes.get(match.pk, "")
        return matches

    def matches_of(self, team: Team) -> list[Match]:
        return [match for match in self.matches if team.pk in (match.home_id, match.away_id)]

    def record_of(self, team: Team) -> list[tuple[Match, Team | None, Outcome | None]]:
        """Each match, its opponent, and what it gave the team in the table."""
        record = []
        for match in self.matches_of(team):
            outcomes = game_of(self.league).outcomes(self.league, [match] if match.has_result else [])
            record.append(
                (match, match.opponent_of(team), next((o for o in outcomes if o.team == team.pk), None))
            )
        return record

    @cached_property
    def table(self) -> list[tuple[Team, Line]]:
        lines = standings(
            rankings={id: team.ranking for id, team in self.teams.items()},
            outcomes=game_of(self.league).outcomes(
                self.league, (m for m in self.matches if m.has_result and m.round_id)
            ),
            order=self.league.settings["table_order"].split(","),
        )
        return [(self.teams[line.team], line) for line in lines]

    @property
    def unfinished_matches(self) -> list[Match]:
        """A friendly that was never played is owed to nobody."""
        return [
            match
            for match in self.matches
            if not match.has_kicked_off and (match.round_id or match.has_result)
        ]

    @property
    def unfinished_teams(self) -> list[Team]:
        return [team for team in self.teams.values() if team.due]

    def draft(self, round: Round, unsaved: Sequence[Match] = ()) -> Draft:
        # A team founded since the round opened picks last.
        order = [id for id in dict.fromkeys([*round.picking_order, *sorted(self.teams)]) if id in self.teams]
        picks = [*self.matches_in(round), *unsaved]
        paired = {id for match in picks for id in (match.home_id, match.away_id)}
        byes = Counter(
            match.home_id for match in self.matches if match.is_bye and self.league.settings["share_byes"]
        )
        forced = []
        while True:
            turn = pairing.turn(unpaired=[id for id in order if id not in paired], byes=byes)
            if turn.picker is None or len(turn.choices) > 1:
                break
            forced.append((self.teams[turn.picker], self.teams[turn.choices[0]]))
            paired |= {turn.picker, turn.choices[0]}
        return Draft(
            order=[self.teams[id] for id in order],
            picks=picks,
            forced=forced,
            bye=self.teams[turn.bye] if turn.bye else None,
            picker=self.teams[turn.picker] if turn.picker else None,
            choices=[self.teams[id] for id in turn.choices],
        )
