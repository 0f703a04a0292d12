import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count
from operator import attrgetter
from uuid import UUID, uuid4

from league.core.models import Competition
from league.dreadball import models
from league.dreadball.queries.content import settings_of, tables_of, team_type_of
from league.dreadball.spreadsheets.opening import reopen
from league.season.models import Team as TeamRow
from league.season.spreadsheets.teams import TEAM
from league.sheets.files.cells import plain
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.names import Names
from league.sheets.rows import Row
from league.sheets.sheet import Column, ImportedSheet, is_words
from rules import words
from rules.dreadball.adjustment import MOST
from rules.dreadball.advancement import with_ranks
from rules.dreadball.content import STATS, Position, Tables, count_of
from rules.dreadball.roster import recruit
from rules.dreadball.settings import Settings
from rules.dreadball.team import ACTIVE, Player, Team

MOST_RANK = 100
# What a player keeps when a later sheet lists them again.
CAREER = ("id", "matches", "strikes", "injuries", "kills", "awards", "deaths")


class Rosters(ImportedSheet):
    name, holds = "rosters", "Every living player, with rank, XP and advancements."
    named_by_tab = "team"
    hint = "It replaces the whole roster of each team that it names. A tab’s name can stand in for the team."
    columns = [
        Column("team", TEAM, is_needed=True),
        Column("number", "no,#,num,nr,shirt,shirt number,shirt no,player number,player no,jersey"),
        Column("name", "player name", perhaps="player"),
        Column("role", "player role", is_needed=True, perhaps="position,pos,player type,type", like=is_words),
        Column("rank", perhaps="level,lvl"),
        Column("xp", "experience,exp,experience points"),
        Column("advancements", "advancement,advances,upgrades,improvements", perhaps="skills,abilities"),
        Column("value", "cost,worth,player value", is_worked_out=True),
    ]

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        positions = list(competition.positions.all())
        sharing = Counter((each.team_type_id, each.role) for each in positions)
        called = {
            (each.team_type_id, each.key): each.name
            if sharing[each.team_type_id, each.role] > 1
            else each.role
            for each in positions
        }
        players = models.Player.objects.filter(
            roster__team__competition=competition, roster__team__is_disbanded=False, status=ACTIVE
        )
        players = players.select_related("roster__team").order_by("roster__team__name", "roster", "number")
        for each in players.prefetch_related("advancements"):
            yield {
                "team": each.roster.team.name,
                "role": called.get((each.roster.team_type_id or 0, each.position), each.role),
                "advancements": "; ".join(map(str, each.advancements.all())),
                **{name: getattr(each, name) for name in ("number", "name", "rank", "xp", "value")},
            }

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        league, teams = importing.write.competition, importing.entrants(TeamRow)
        settings, tables = settings_of(league), tables_of(league)
        gains = Names(
            "advancement",
            [
                *((each.capitalize(), each) for each in STATS),
                *((each.name, key) for key, each in tables.abilities.items()),
            ],
        )
        positions = cache(lambda id: _positions(league.team_types.get(pk=id)))
        theirs: dict[TeamRow, list[Row]] = defaultdict(list)
        for row in rows:
            if team := importing.entrant(row, "team", teams):
                theirs[team].append(row)
        changed = 0
        for team, its in theirs.items():
            read = partial(_player, positions(team.roster.team_type_id), gains, tables, settings)
            players = {row: player for row in its if (player := read(row))}
            if odd := [row for row, each in players.items() if row.differs("value", each.value)]:
                importing.notes.append(
                    f"The sheet gives other values than ours for {words.count(len(odd), 'player')} of "
                    f"{team}, from {odd[0]}. "
                    "Ours follow from role and rank, so check those."
                )
            _check_roster(team, players, positions(team.roster.team_type_id), settings)
            if all(row.is_sound for row in its):
                with its[0].checking("team"):
                    changed += reopen(importing, team, partial(_with, list(players.values())), _tell)
        importing.count(changed, "roster")
        if changed and any(not row.text("number") for row in rows):
            importing.notes.append("A player with no number takes the lowest that is free.")


def _positions(team_type: models.TeamType) -> Names[Position]:
    kinds = team_type_of(team_type).positions
    positions = Names(f"role among {team_type} called", ((each.name, each) for each in kinds))
    named = set(positions.known)
    for each in kinds:
        others = [each.role, f"{team_type.adjective or team_type} {each.name}"]
        if (kind := each.name.removeprefix(f"{each.role} (").removesuffix(")")) != each.name:
            others += [
                kind,
                f"{kind} {each.role}",
                *(f"{each.role}{gap}{kind}" for gap in (" ", " - ", ", ")),
            ]
        for other in others:
            if plain(other) not in named:
                positions.add(other, each, called=each.name)
    return positions


def _player(
    positions: Names[Position], gains: Names[str], tables: Tables, settings: Settings, row: Row
) -> Player | None:
    """With the number 0 if the sheet gives none."""
    position, name = row.one_of("role", positions, needed=True), row.name("name")
    number, xp = row.whole("number", 1, settings.max_players), row.whole("xp", 0, MOST)
    rank, taken = row.whole("rank", 1, MOST_RANK), []
    for text in row.several("advancements", gains):
        with row.checking("advancements"):
            # “Skill 3+” and “+1 Skill” are the same step.
            taken.append(gains.get(text) or gains.find(re.sub(r"^\+1? ?| ?\(?(\d\+|\+1?)\)?$", "", text)))
    if position is None:
        return None
    player = replace(recruit(position, id=uuid4(), number=number or 0, name=name), xp=xp or 0)
    if (
        rank
        and row.is_sound
        and (rank <= len(taken) or ("advancements" in row.cells and rank != len(taken) + 1))
    ):
        listed = words.count(len(taken), "advancement")
        row.fault(
            "rank",
            f"With {listed}, the rank is {len(taken) + 1}, not {rank}. Each rank after 1 brings one.",
        )
    with row.checking("advancements"):
        return with_ranks(player, rank=rank or len(taken) + 1, gains=taken, tables=tables, settings=settings)
    return player


def _check_roster(
    team: TeamRow, players: dict[Row, Player], positions: Names[Position], settings: Settings
) -> None:
    limits = {each.key: each for named in positions.known.values() for _, each in named}
    wearers, held = dict[int, Row](), Counter[str]()
    for place, (row, player) in enumerate(players.items(), start=1):
        if player.number and wearers.setdefault(player.number, row) is not row:
            row.fault("number", f"{team} have a number {player.number} already, in {wearers[player.number]}.")
        held[player.position] += 1
        if held[player.position] > (position := limits[player.position]).limit:
            row.fault("role", f"{team} can have {count_of(position.limit, position.name)} at most.")
        elif place > settings.max_players:
            row.fault("team", f"A roster holds {settings.max_players} players at most.")
    free = (number for number in count(1) if number not in wearers)
    for player in players.values():
        player.number = player.number or next(free)


def _with(players: Sequence[Player], team: Team) -> Team:
    def told(each: Player) -> tuple[object, ...]:
        return each.number, each.name, each.position, each.xp, each.rank, _gains(each)

    living = [each for each in team.roster if each.status == ACTIVE]
    if sorted(map(told, players)) == sorted(map(told, living)):
        return team
    known = _known(players, living)
    roster = [_again(known[each.id], each) if each.id in known else each for each in players]
    return replace(team, players={each.id: each for each in roster})


def _known(players: Sequence[Player], living: Sequence[Player]) -> dict[UUID, Player]:
    """Who each is on the roster already. Among those of one name and position, the number tells first."""
    known, left = {}, list(living)
    for sign in (attrgetter("name", "position", "number"), attrgetter("name", "position")):
        for player in players:
            was = next((each for each in left if sign(each) == sign(player)), None)
            if was and player.id not in known:
                known[player.id] = was
                left.remove(was)
    return known


def _again(was: Player, told: Player) -> Player:
    if (was.rank, _gains(was)) == (told.rank, _gains(told)):
        return replace(was, number=told.number, xp=told.xp)
    return replace(told, **{name: getattr(was, name) for name in CAREER})


def _gains(player: Player) -> list[str]:
    return [step.gain.key for step in player.advancements]


def _tell(team: Team) -> str:
    return f"a roster of {words.count(len(team.roster), 'player')}, worth {team.players_value}mc"
