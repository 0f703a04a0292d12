"""A league as it stands, read once for a page or an action."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from math import comb

from league.season.models import Match, Round, Team
from league.season.queries import met
from league.season.queries.briefs import Brief, ids_in
from league.season.queries.pools import Pool, pools_of
from league.season.queries.season_tables import SeasonTables
from rules import words
from rules.fixtures import Record


def teams_in(matches: Iterable[Match]) -> list[Team]:
    return [team for match in matches for team in match.teams.values()]


class Season(SeasonTables):
    @cached_property
    def unfinished_matches(self) -> list[Match]:
        """Until it is played, a friendly or a match brought forward is owed to nobody."""
        return [
            match
            for match in self.at_hand
            if not match.is_finished
            and (match.has_result or (match.round and match.round.is_published))
            and not all(team.withdrawal for team in match.engaged)
        ]

    @property
    def unfinished_teams(self) -> list[Team]:
        return [team for team in self.teams.values() if team.due and not team.withdrawal]

    @property
    def is_unfinished(self) -> bool:
        return bool(self.unfinished_matches or self.unfinished_teams)

    @property
    def left_behind(self) -> list[Match]:
        """The unfinished matches of rounds that have closed."""
        return [match for match in self.unfinished_matches if match.is_in_a_closed_round]

    @property
    def is_round_unfinished(self) -> bool:
        return bool(self.unfinished_teams) or self.unfinished_matches != self.left_behind

    @property
    def disputed(self) -> list[Match]:
        matches = [match for match in self.at_hand if match.dispute]
        for match in matches:
            match.disputed_by = self.teams.get(match.disputed_by_id or 0)
        return matches

    @property
    def undecided_ties(self) -> list[Match]:
        return [match for match in self.at_hand if match.stage and not match.has_result]

    @property
    def contenders(self) -> list[Team]:
        return [team for team in self.teams.values() if not (team.withdrawal or team.is_house)]

    @cached_property
    def pools(self) -> list[Pool]:
        return pools_of(self.contenders, self.divisions)

    def pool_of(self, team: Team) -> Pool | None:
        return next((pool for pool in self.pools if team.pk in pool.ids), None)

    @property
    def loose(self) -> list[Team]:
        """In no division, or alone in one. Until that changes, they are paired only by hand."""
        return [team for team in self.contenders if not self.pool_of(team)]

    @property
    def odd_teams_meet(self) -> bool:
        return any(division.odd_team_crosses for division in self.divisions)

    @property
    def times_all_have_met(self) -> int:
        """1 when a single round robin is complete in every division, and 2 for a double."""
        return min((pool.times_all_have_met(self.record) for pool in self.pools), default=0)

    @property
    def cycle(self) -> int:
        """Which time round a round robin with no plan is on."""
        return max((pool.cycle(self.briefs) for pool in self.pools), default=1)

    @property
    def is_plan_done(self) -> bool:
        """The last of the planned rounds has been opened."""
        return bool(self.round and self.round.was_planned and not self.planned)

    @property
    def swiss_rounds(self) -> int:
        """How many find a winner in every division."""
        return (self.largest_table - 1).bit_length()

    @property
    def largest_table(self) -> int:
        off_table = self.off_table
        return self._most_in_a_division(team for id, team in self.teams.items() if id not in off_table)

    def _most_in_a_division(self, teams: Iterable[Team]) -> int:
        if not self.divisions:
            return len(list(teams))
        return max(Counter(team.division_id for team in teams if team.division_id).values(), default=0)

    @property
    def milestone(self) -> str:
        """Why the season could well stop after this round, if it could."""
        if self.round is None or self.planned:
            return ""
        if self.is_plan_done or self.round.method == Round.Method.ROUND_ROBIN:
            # Too few matches settles it without counting each pair's.
            if len(self.briefs) < sum(comb(len(pool.teams), 2) for pool in self.pools):
                return ""
            is_complete = self.times_all_have_met >= (1 if self.is_plan_done else self.cycle)
            return "The round robin is complete" if is_complete else ""
        # A team that leaves the table can make enough of a round that has gone by.
        enough = range(
            self.swiss_rounds, (self._most_in_a_division(self.teams.values()) - 1).bit_length() + 1
        )
        if self.league.settings["pairing"] == Round.Method.SWISS and self.round.number in enough:
            return "Enough rounds have been played to find a winner"
        return ""

    @property
    def unevenness(self) -> list[str]:
        """What keeps a round robin that has run its course from being fair."""
        was_planned = bool(self.round and self.round.was_planned)
        if self.planned or self.play_offs or not (was_planned or self.times_all_have_met):
            return []
        behind, favoured = [], []
        byes = Counter(match.home_id for match in self.briefs if match.is_bye)
        # A team that played another division's odd team had that chance of points in place of its bye.
        turns = byes + Counter(id for match in self.briefs if match.replaces_byes for id in ids_in(match))
        for pool in self.pools:
            meetings = {pair: self.record.met(pair[0].pk, pair[1].pk) for pair in pool.pairs}
            most = max(meetings.values(), default=0)
            behind += [f"{one} v {other}" for (one, other), times in meetings.items() if times < most]
            fewest = min((turns[team.pk] for team in pool.teams), default=0)
            favoured += [team for team in pool.teams if byes[team.pk] > fewest]
        told = []
        if behind and was_planned:
            told.append(
                f"Still owed: {words.listed(behind[:6])}{', and more' * (len(behind) > 6)}. "
                "Planning again draws them."
            )
        if favoured and not behind and self.league.settings["points_bye"]:
            told.append(
                f"{words.listed(favoured)} have had more byes than the others, which gave them points. "
                "To even that out, dock those, or set the points for a bye to 0."
            )
        return told

    def resting_in(self, round: Round) -> list[Team]:
        paired = set(teams_in(self.matches_in(round)))
        return [team for team in self.contenders if team not in paired]

    @cached_property
    def record(self) -> Record:
        """For pairing."""
        return met.record_of(self.briefs, self.teams.values(), share_byes=self.league.settings["share_byes"])

    def round_robin_record(self, matches: Iterable[Brief | Match]) -> Record:
        houses = {id for id, team in self.teams.items() if team.is_house}
        return met.round_robin_record_of(matches, houses, share_byes=self.league.settings["share_byes"])
