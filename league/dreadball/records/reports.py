"""A season's standing reports, and the people whom they name.

Players' rows cannot serve for this: they hold whole careers, and know nothing of hires or of who killed whom.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any
from uuid import UUID

from league.core.journal.stored_json import as_text, from_text
from league.core.models import Competition, Entry
from league.core.records.tables import Cell
from league.dreadball.journal.book import BOOKS
from league.dreadball.models import Player
from league.dreadball.models.teams import UNDONE
from league.season.models import Match, Team
from league.season.queries.season import Season, teams_in
from rules import words
from rules.dreadball.entries import TeamEntry
from rules.dreadball.hires import MVP
from rules.dreadball.report import Report
from rules.dreadball.team import DEAD, RELEASED, SOLD
from rules.results import Side

GONE = {DEAD: "dead", SOLD: "dead", RELEASED: "released"}


@dataclass(eq=False)
class Person:
    """A team's own player, a free agent in one match, or an MVP for all the teams that hired them."""

    name: str
    link: Callable[[], str] | None
    teams: list[Team] = field(default_factory=list)
    status: str = ""
    hired: str = ""

    @property
    def team(self) -> Team | None:
        return self.teams[0] if len(self.teams) == 1 else None

    def cell(self, team: Team | None = None) -> Cell:
        """With `team`, as they were in a match for it. Otherwise as they are now."""
        teams = [team] if team else self.teams
        note = words.listed(teams) if len(teams) < 3 else words.count(len(teams), "team")
        if self.hired:
            note = f"{self.hired} for {note}"
        elif self.status in GONE and not team:
            note += f" · {GONE[self.status]}"
        return Cell(self.name, note, self.link)


@dataclass(frozen=True)
class Reported:
    match: Match
    report: Report
    # As JSON, since they are long, and needed only to name a hire.
    line_ups: str

    @cached_property
    def sides(self) -> Any:
        return json.loads(self.line_ups)


class Reports:
    def __init__(self, league: Competition, among: Sequence[Match] | None = None) -> None:
        """`among` are the only matches that are wanted, if they have been read already with their teams."""
        self.league, self._among = league, among
        self._hires: dict[str, Person] = {}
        # Today's names, by the id that each MVP had as a hire.
        self._mvp_names = dict(league.lots.exclude(buyer=None).values_list("hire__id", "mvp__name"))

    @cached_property
    def all(self) -> list[Reported]:
        """In the order that they kicked off. A withdrawn report keeps its row, but not `has_details`."""
        reported = (
            self.league.matches.filter(has_details=True, sheet__report__isnull=False)
            .annotate(report=as_text("sheet__report"), line_ups=as_text("sheet__line_ups"))
            .order_by("kick_off_place")
        )
        if self._among is not None:
            read = {match.pk: match for match in self._among}
            return [
                Reported(read[id], from_text(report, Report), line_ups)
                for id, report, line_ups in reported.values_list("pk", "report", "line_ups")
                if id in read
            ]
        found, teams = [], self.teams
        for match in reported:
            # A write may land between these queries, so a match can name a team that was not read.
            if match.home_id in teams and match.away_id in teams:
                match.home, match.away = teams[match.home_id], teams[match.away_id]
                found.append(Reported(match, from_text(match.report, Report), match.line_ups))
        return found

    @cached_property
    def teams(self) -> dict[int, Team]:
        if self._among is not None:
            return {team.pk: team for team in teams_in(self._among)}
        return Season(self.league).teams

    @cached_property
    def players(self) -> dict[UUID, Person]:
        rows = Player.objects.filter(roster__team__competition=self.league).exclude(status=UNDONE)
        return {
            id: Person(f"#{number} {name}", partial(team.url, "player", id), [team], status)
            for id, roster, number, name, status in rows.values_list(
                "uuid", "roster", "number", "name", "status"
            )
            if (team := self.teams.get(roster))
        }

    def person(self, id: UUID | None, reported: Reported, side: Side) -> Person | None:
        """None where nobody was named, or a correction has undone the purchase."""
        if id is None:
            return None
        return self.players.get(id) or self.hire(reported, side, "id", str(id))

    def hire(self, reported: Reported, side: Side, by: str, value: str) -> Person | None:
        """The hire in that line-up with that id or name."""
        members, team = reported.sides[side]["members"], reported.match.teams[side]
        if (member := next((each for each in members if each["hired"] and each[by] == value), None)) is None:
            return None
        if member["hired"] == MVP:
            key = name = self._mvp_names.get(member["id"], member["name"])
            page = partial(self.league.url, "records-section", "mvp-prices")
        else:
            key, name, page = member["id"], member["name"], partial(reported.match.url, "match")
        person = self._hires.setdefault(key, Person(name, page, hired=member["hired"]))
        if team not in person.teams:
            person.teams.append(team)
        return person

    def entries(self, *kinds: type[TeamEntry]) -> Iterator[tuple[int, TeamEntry]]:
        """The live ones of those kinds, each with its team's id."""
        rows = Entry.objects.filter(
            entrant__competition=self.league, kind__in=[each.kind for each in kinds], action__is_live=True
        )
        return (
            (team, from_text(text, BOOKS.kinds[kind, version]))
            for team, kind, version, text in rows.values_list("entrant", "kind", "version", as_text("data"))
        )
