"""The places in a table that qualify for the play-offs, go up or go down, and who holds them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from league.core.models.competitions import Places
from league.season.models import Division, Team
from league.season.queries.briefs import ids_in
from league.season.queries.league_stage import before_play_offs
from league.season.queries.placings import in_order
from league.season.queries.season import Season
from league.season.queries.tables import Table

Kind = Literal["qualifying", "going_up", "going_down"]


@dataclass(frozen=True)
class Zone:
    """The top so many of a table, or for `going_down` the bottom. A team that withdrew holds no place."""

    kind: Kind
    size: int
    # Those who are in it, and those who share a position that lies across its edge.
    inside: list[Team]
    level: list[Team]


def kinds_for(season: Season, division: Division | None) -> list[Kind]:
    """Nobody goes up from the top division, or down from the bottom."""
    if not season.divisions:
        return ["qualifying", "going_up", "going_down"]
    if division not in season.divisions:
        return []
    up: list[Kind] = ["going_up"] if division != season.divisions[0] else []
    down: list[Kind] = ["going_down"] if division != season.divisions[-1] else []
    return ["qualifying", *up, *down]


def holders_of_places(season: Season) -> list[Places]:
    return [*season.divisions] or [season.league]


def has_zones(season: Season) -> bool:
    return any(any(each.places.values()) for each in holders_of_places(season))


def is_a_ladder(season: Season) -> bool:
    """Whether its divisions are one above another. Otherwise they may be each other's equals."""
    return any(each.going_up or each.going_down for each in season.divisions)


def zones_of(season: Season, table: Table) -> Iterator[Zone]:
    levels, kinds = in_order(table), kinds_for(season, table.division)
    sizes, teams = (table.division or season.league).places, sum(map(len, levels))
    # Withdrawals can leave too few teams for all the places, and no team goes both up and down.
    sizes["going_down"] = min(sizes["going_down"], teams - sizes["going_up"] * ("going_up" in kinds))
    for kind in kinds:
        if (size := min(sizes[kind], teams)) > 0:
            yield _zone(kind, size, levels[::-1] if kind == "going_down" else levels)


def _zone(kind: Kind, size: int, levels: list[list[Team]]) -> Zone:
    inside: list[Team] = []
    for level in levels:
        if len(inside) + len(level) > size:
            return Zone(kind, size, inside, level if len(inside) < size else [])
        inside += level
    return Zone(kind, size, inside, [])


def league_stage(season: Season) -> Season:
    """The season as the play-offs found it. That takes queries only if they can have moved the table."""
    if not season.play_offs:
        return season
    have_played = {id for match in season.briefs for id in ids_in(match)}
    may_have_moved = any("ranking" in line.measures for _, line in season.table) or any(
        team.withdrawal or id not in have_played for id, team in season.teams.items()
    )
    return before_play_offs([season])[0] if may_have_moved else season


@dataclass(frozen=True)
class Move:
    """Where the final table sends a team. If it is `level_with` others across the line, that is undecided."""

    kind: Kind
    to: Division
    level_with: list[Team]


def moves(season: Season) -> dict[Team, Move]:
    final, found = league_stage(season), {}
    for table in final.tables:
        for each in zones_of(final, table):
            if table.division and each.kind != "qualifying":
                step = -1 if each.kind == "going_up" else 1
                to = final.divisions[final.divisions.index(table.division) + step]
                for team in (*each.level, *each.inside):
                    others = [other for other in each.level if other != team and team in each.level]
                    found[team] = Move(each.kind, to, others)
    return found
