"""What the table says of each team: the places that it holds, and what it is sure of."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal

from league.season.game import game_of
from league.season.models import Match, Team
from league.season.queries.outcomes import outcomes_of
from league.season.queries.plans import cycles_of, is_out_of_date
from league.season.queries.season import Season, teams_in
from league.season.queries.tables import Lines, Table
from league.season.queries.zones import Kind, Zone, has_zones, league_stage, zones_of
from rules import words
from rules.clinching import MOST_WORK, Race, certainties

Status = Literal["in", "level", "clinched", "out"]
LABELS: dict[Kind, dict[Status, str]] = {
    "qualifying": {
        "in": "Play-off place",
        "level": "Play-off place?",
        "clinched": "Qualified",
        "out": "Out of the play-offs",
    },
    "going_up": {
        "in": "Promotion place",
        "level": "Promotion place?",
        "clinched": "Promoted",
        "out": "Can’t go up",
    },
    "going_down": {
        "in": "Relegation place",
        "level": "Relegation place?",
        "clinched": "Relegated",
        "out": "Safe",
    },
}
SIGNS: dict[Kind, str] = {"qualifying": "★", "going_up": "▲", "going_down": "▼"}


@dataclass(frozen=True)
class Mark:
    kind: Kind
    status: Status

    def __str__(self) -> str:
        return LABELS[self.kind][self.status]

    @property
    def sign(self) -> str:
        return "" if self.status == "out" else SIGNS[self.kind]


class Marks:
    """For a league that has set no places, this reads nothing."""

    def __init__(self, season: Season) -> None:
        self.now, self.is_used = season, has_zones(season)
        self.season = league_stage(season) if self.is_used else season

    def of(self, team: Team) -> list[Mark]:
        return self._marks.get(team.pk, [])

    def shown(self, team: Team) -> list[Mark]:
        """Without those that go without saying, since a phone has little room."""
        marks = self.of(team)
        is_settled = self.season.league.has_ended or self.season.play_offs
        if is_settled or any(each.status == "clinched" and each.kind == "going_down" for each in marks):
            return [each for each in marks if each.status != "out"]
        if any(each.status == "clinched" for each in marks):
            return [each for each in marks if each != Mark("going_down", "out")]
        return marks

    @property
    def signs(self) -> list[Mark]:
        """One of each kind that a team holds, for a key to the signs alone."""
        held = {each.kind for marks in self._marks.values() for each in marks if each.sign}
        return [Mark(kind, "in") for kind in LABELS if kind in held]

    def key(self, table: Table) -> list[str]:
        """What its places are, for under a table."""
        zones = next((zones for each, zones in self._zones if each.division == table.division), [])
        # The organiser may have seeded others than these places gave.
        return [_tell(each) for each in zones if each.kind != "qualifying" or not self.now.play_offs]

    @property
    def notes(self) -> list[str]:
        """What the marks that are on show mean, for under all the tables."""
        shown = {each for team in self.season.teams.values() for each in self.shown(team)}
        told = []
        if any(each.status == "level" for each in shown):
            told.append("A question mark means that nothing splits teams on both sides of the line.")
        if self.season.play_offs and any(each.kind != "qualifying" for each in shown):
            told.append("Teams go up and down by the table as the play-offs began.")
        sure = sorted({f"“{each}”" for each in shown if each.status in ("clinched", "out")})
        if sure and not self._is_over:
            told.append(
                f"{words.listed(sure)} {'hold' if sure[1:] else 'holds'} however the planned matches go, "
                "unless a result is corrected, points are docked, or the teams or fixtures change."
            )
        return told

    def sure_so_far(self) -> list[str]:
        """A sentence for each kind of place that anyone has clinched."""
        marks = (Mark(kind, "clinched") for kind in LABELS)
        sure = {mark: [team for team, _ in self.now.table if mark in self.of(team)] for mark in marks}
        return [f"{mark}: {words.listed(teams)}." for mark, teams in sure.items() if teams]

    @cached_property
    def _zones(self) -> list[tuple[Table, list[Zone]]]:
        season = self.season
        dropped = "qualifying" if season.league.has_ended and not self.now.play_offs else ""
        return [
            (table, [zone for zone in zones_of(season, table) if zone.kind != dropped])
            for table in season.tables
            if self.is_used
        ]

    @cached_property
    def _marks(self) -> dict[int, list[Mark]]:
        marks, play_offs = defaultdict(list), self.now.play_offs
        # The organiser may have seeded others than the table gave.
        if play_offs and self.is_used:
            for team, _ in self.now.table:
                if team.pk in play_offs.seeds or not team.withdrawal:
                    marks[team.pk].append(
                        Mark("qualifying", "clinched" if team.pk in play_offs.seeds else "out")
                    )
        for table, zones in self._zones:
            lines = [each for each in table.lines if not each[0].withdrawal]
            if any(line.played for _, line in lines):
                zones = [each for each in zones if each.kind != "qualifying" or not play_offs]
                for team, mark in self._of_table(lines, zones):
                    marks[team.pk].append(mark)
        return marks

    def _of_table(self, lines: Lines, zones: list[Zone]) -> Iterator[tuple[Team, Mark]]:
        # Going down is missing the top so many.
        cuts = [len(lines) - each.size if each.kind == "going_down" else each.size for each in zones]
        race = self._race(lines) if zones else None
        sure = certainties(race, cuts, work=MOST_WORK // len(self._zones)) if race else {}
        for zone, cut in zip(zones, cuts, strict=True):
            for team, _ in lines:
                if (is_above := sure.get(cut, {}).get(team.pk)) is not None:
                    yield (
                        team,
                        Mark(zone.kind, "out" if is_above == (zone.kind == "going_down") else "clinched"),
                    )
                elif team in zone.inside or team in zone.level:
                    yield team, Mark(zone.kind, "in" if team in zone.inside else "level")

    def _race(self, lines: Lines) -> Race | None:
        """None where nothing can be certain."""
        season, settings = self.season, self.season.league.settings
        if self._is_over:
            return Race({team.pk: -line.position for team, line in lines})
        if not (settings["table_order"].split(",")[0] == "points" and self._splits and self._is_planned):
            return None
        if not any(team.pk in self._still_playing for team, _ in lines):
            # Rankings can still move, and so can a score that is only a margin until its details come.
            counted = season.counting(season.at_hand)
            moving = {"ranking", *("scored" for each in counted if each.awaits_details)}
            # A past opponent may be in a division that has not finished.
            moving |= {"opponents_points"} if self._still_playing else set()
            scores = {
                team.pk: [
                    line.measures[name] for name in takewhile(lambda name: name not in moving, line.measures)
                ]
                for team, line in lines
            }
            return Race({id: sum(score > each for each in scores.values()) for id, score in scores.items()})
        points = {team.pk: line.points for team, line in lines}
        for outcome in outcomes_of(season.league, [each for each in self._open if each.has_result]):
            if outcome.team in points:
                points[outcome.team] -= outcome.points
        fixtures = [(each.home_id, each.away_id) for each in self._open if each.away_id]
        return Race(points, fixtures, self._splits, self._extra)

    @cached_property
    def _is_over(self) -> bool:
        return self.season.league.has_ended or bool(self.season.play_offs and not self._open)

    @cached_property
    def _splits(self) -> list[tuple[int, int]]:
        """Any match can be forfeited, by one team or by both."""
        settings = self.season.league.settings
        played = game_of(self.season.league).point_splits(settings)
        return [*played, (settings["points_forfeit"], 0), (0, 0)] if played else []

    @cached_property
    def _is_planned(self) -> bool:
        """Whether every match to come is known."""
        season = self.season
        if season.play_offs:
            return True
        # A list of fixtures that makes no round robin may be only part of the season.
        if not (season.round and cycles_of(season)) or season.round.is_pairing:
            return False
        return not (season.loose or is_out_of_date(season))

    @cached_property
    def _open(self) -> list[Match]:
        """The table's matches that are unplayed, in whatever round, or whose result is disputed."""
        season = self.season
        drawn = (
            match
            for round in season.all_rounds
            if not (round.is_published or round.stage)
            for match in season.matches_in(round)
        )
        return [
            match
            for match in dict.fromkeys([*season.at_hand, *drawn])
            if match.away_id and match.is_in_the_table and (match.dispute or not match.has_result)
            if not (season.off_table and match.is_struck_out)
        ]

    @cached_property
    def _still_playing(self) -> set[int]:
        """The teams that have a match or a bye to come, or may have."""
        playing = teams_in(self._open)
        # One that withdrew is in no race, but its points decide whose head-to-head results count.
        if any(team.withdrawal for team in playing):
            return set(self.season.teams)
        return {*self._extra, *(team.pk for team in playing)}

    @cached_property
    def _extra(self) -> dict[int, int]:
        """A team with no match in a planned round gets a bye, or else a match with another that is spare."""
        season, most = self.season, Counter[int]()
        bye, win = season.league.settings["points_bye"], max(map(max, self._splits))
        has_house_team = any(team.is_house and not team.withdrawal for team in season.teams.values())
        contenders = [team.pk for team in season.contenders]
        for round in season.planned:
            busy = {
                id for each in season.matches_in(round) if each.away_id for id in (each.home_id, each.away_id)
            }
            spare = [id for id in contenders if id not in busy and id not in round.absent]
            most.update(dict.fromkeys(spare, max(bye, win) if has_house_team or spare[1:] else bye))
        return most


def _tell(zone: Zone) -> str:
    end = "bottom" if zone.kind == "going_down" else "top"
    one, many = {
        "qualifying": ("reaches the play-offs", "reach the play-offs"),
        "going_up": ("goes up", "go up"),
        "going_down": ("goes down", "go down"),
    }[zone.kind]
    return f"{SIGNS[zone.kind]}\N{NO-BREAK SPACE}The {end} " + (
        f"team {one}." if zone.size == 1 else f"{zone.size} {many}."
    )
