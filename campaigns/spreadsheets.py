"""What a campaign imports and exports."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from uuid import uuid4

from campaigns import models
from campaigns.actions.armies import found_army
from campaigns.journal.book import BOOKS
from campaigns.queries.campaign import Campaign
from campaigns.queries.kingdom_names import free_name, require_own_name
from league.core.models import Competition
from league.sheets.files.cells import plain
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.names import Names
from league.sheets.rows import Row
from league.sheets.sheet import Column, ImportedSheet, Sheet
from rules import words
from rules.grunt import aftermath
from rules.grunt.army import MOST_UNITS, Army, Unit
from rules.grunt.book import fold
from rules.grunt.entries import Marched, Opened
from rules.grunt.settings import GRUNT, LEADER, RANKS, Settings
from rules.refusal import Refusal

MOST_LEVEL, MOST_STAT, MOST = 100, 1000, 100_000
THE_RANKS = Names("rank", [*((each, each) for each in RANKS), *((f"{each}s", each) for each in RANKS)])
TYPES = Names("type of unit", [("Infantry", "Infantry"), ("Archer", "Archer"), ("Archers", "Archer")])


class Standings(Sheet):
    name, holds = "standings", "The table as it stands."
    columns = [Column(name) for name in ("position", "army", "battles", "won", "lost", "money", "worth")]

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        for army, line in Campaign(competition).table:
            yield {
                "position": line.position,
                "army": army.name,
                "battles": army.battles,
                "won": line.wins,
                "lost": line.lost,
                "money": army.money,
                "worth": line.worth,
            }


class Armies(ImportedSheet):
    name, holds = "armies", "Every living unit, with its army’s money and battles."
    named_by_tab = "army"
    hint = "It creates the armies that it names. A tab’s name can stand in for the army."
    columns = [
        Column("army", "army name", is_needed=True, perhaps="force,host,team"),
        Column("name", "unit name", perhaps="unit"),
        Column("rank", "unit rank", is_needed=True),
        Column("type", "unit type", perhaps="class,kind"),
        Column("attack", "att,atk,a,attack points,ap", is_needed=True),
        Column("defense", "defence,def,d,armor,armour,defense points,defence points,dp", is_needed=True),
        Column("hit points", "hp,hits,health,life", is_needed=True),
        Column("movement", "move,mv,mov,m,speed"),
        Column("victory points", "vp,vps,xp,experience", perhaps="points"),
        Column("level", "lvl,lv"),
        Column("army money", "money,gold,cash,treasury"),
        Column("army battles", "battles,battles fought"),
        Column("worth", "value,unit worth", is_worked_out=True),
        Column("kingdom", "kingdom name,army kingdom", is_rare=True),
    ]

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        armies = Campaign(competition).armies
        order = {id: place for place, id in enumerate(armies)}
        units = models.Unit.objects.filter(army__in=armies, fell_in=None, is_undone=False)
        for unit in sorted(units, key=lambda each: (order[each.army_id], RANKS.index(each.rank))):
            army = armies[unit.army_id]
            yield {
                "army": army.name,
                "name": unit.name,
                "rank": unit.rank,
                "type": unit.type,
                "attack": unit.attack,
                "defense": unit.defense,
                "hit points": unit.hit_points,
                "movement": unit.movement,
                "victory points": unit.points,
                "level": unit.level,
                "army money": army.money,
                "army battles": army.battles,
                "worth": unit.worth,
                "kingdom": army.kingdom,
            }

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        settings, armies = Settings.of(importing.write.competition.settings), importing.entrants(models.Army)
        theirs: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            if name := row.name("army", needed=True):
                theirs[plain(name)].append(row)
            else:
                _unit(importing, row, settings)
        changed = 0
        for its in theirs.values():
            units = {row: unit for row in its if (unit := _unit(importing, row, settings))}
            money, battles = _of_the_army(its, "army money"), _of_the_army(its, "army battles")
            kingdom = _kingdom_of(its)
            _check_army(units)
            _name_the_nameless(units.values())
            if all(row.is_sound for row in its):
                with its[0].checking("army"):
                    # The usual spelling, where some rows have it in another case.
                    name = Counter(row.name("army") for row in its).most_common(1)[0][0]
                    army = armies.get(name) or importing.found(armies, models.Army, name, found_army)
                    is_reopened = _reopen(importing, army, list(units.values()), money, battles, settings)
                    changed += _name_kingdom(importing, army, kingdom) or is_reopened
                    require_own_name(army.competition, army)
        importing.count(changed, "army", "armies")


def _unit(importing: Importing, row: Row, settings: Settings) -> Unit | None:
    """With no name, if the sheet gives none."""
    name, rank, type = row.name("name"), row.one_of("rank", THE_RANKS, needed=True), row.one_of("type", TYPES)
    attack, defense, hit_points = (
        row.whole(each, 1, MOST_STAT, needed=True) for each in ("attack", "defense", "hit points")
    )
    movement = row.whole("movement", 1, MOST_STAT)
    points, level = row.whole("victory points", 0, MOST), row.whole("level", 1, MOST_LEVEL)
    if rank == GRUNT and (points or (level or 1) > 1):
        row.fault(
            "victory points" if points else "level", "A Grunt earns no victory points, and stays at level 1."
        )
    if not (rank and attack and defense and hit_points):
        return None
    levels = aftermath.levels(settings)
    if (points and level is None) or (points is None and (level or 1) > 1):
        importing.notes.append(
            "Where only one is given, a unit’s level and victory points follow from each other."
        )
    return Unit(
        id=uuid4(),
        name=name,
        rank=rank,
        is_archer=type == "Archer",
        attack=attack,
        defense=defense,
        hit_points=hit_points,
        movement=movement or settings.movement[rank],
        points=levels.points_for(level or 1) if points is None else points,
        level=level or levels.level_at(points or 0),
    )


def _of_the_army(rows: Sequence[Row], column: str) -> int | None:
    """It can be on each of its rows, or on only one."""
    said = [(row, figure) for row in rows if (figure := row.whole(column, 0, MOST)) is not None]
    for row, figure in said:
        if figure != said[0][1]:
            row.fault(column, f"This is for the whole army, and {said[0][0]} gives it as {said[0][1]}.")
    return said[0][1] if said else None


def _kingdom_of(rows: Sequence[Row]) -> tuple[Row, str] | None:
    """With the first row that gives it."""
    said = [(row, name) for row in rows if (name := row.name("kingdom"))]
    for row, name in said:
        if name.casefold() != said[0][1].casefold():
            row.fault("kingdom", f"This is for the whole army, and {said[0][0]} gives it as {said[0][1]}.")
    return said[0] if said else None


def _name_kingdom(importing: Importing, army: models.Army, said: tuple[Row, str] | None) -> bool:
    """One that has a name keeps it, so that an old sheet cannot undo a commander's renaming."""
    if said is None or said[1] == army.kingdom:
        return False
    row, name = said
    if army.kingdom:
        importing.notes.append(
            f"The kingdom of {army} is still {army.kingdom}. Rename it on the army’s page."
        )
        return False
    with row.checking("kingdom"):
        importing.alter(army, kingdom=free_name(army.competition, name, of=army))
        importing.told.append(f"{army} hold {army.kingdom}.")
    return bool(army.kingdom)


def _check_army(units: dict[Row, Unit]) -> None:
    leaders = [row for row, unit in units.items() if unit.rank == LEADER]
    for row in leaders[1:]:
        row.fault("rank", f"An army has one Leader, and this one’s is in {leaders[0]}.")
    if len(units) > MOST_UNITS:
        list(units)[MOST_UNITS].fault("army", f"An army holds {MOST_UNITS:,} units at most.")


def _name_the_nameless(units: Collection[Unit]) -> None:
    taken, numbers = {unit.name for unit in units}, defaultdict[str, Iterator[int]](lambda: count(1))
    for unit in units:
        names = (LEADER if (unit.rank, n) == (LEADER, 1) else f"{unit.rank} {n}" for n in numbers[unit.rank])
        unit.name = unit.name or next(name for name in names if name not in taken)


def _reopen(
    importing: Importing,
    row: models.Army,
    units: list[Unit],
    money: int | None,
    battles: int | None,
    settings: Settings,
) -> bool:
    def told(each: Unit) -> str:
        return repr(replace(each, id=row.uuid, figure="", battles=0, kills=0))

    def is_as_told(army: Army) -> bool:
        same = money in (None, army.money) and battles in (None, army.battles)
        return same and sorted(map(told, units)) == sorted(map(told, army.living))

    book = BOOKS.read(row)
    now, has_marched = fold(book), any(isinstance(entry, Marched) for entry in book)
    # The same sheet again, after play has gone on from it, changes nothing.
    if is_as_told(now) or (has_marched and is_as_told(fold(book[:1]))):
        return False
    if has_marched:
        raise Refusal(f"{row} have gone into battle here, so a sheet cannot change them.")
    fought = now.battles if battles is None else battles
    figures = {each.name: each.figure for each in now.living}
    opening = Opened(
        money=now.money if money is None else money,
        units=tuple(replace(each, figure=figures.get(each.name, "")) for each in units),
        battles=fought,
        renown=fought * settings.battle_worth,
    )
    if not any(each.rank == LEADER for each in units):
        importing.notes.append(
            f"{row} have no Leader. If that is a slip, check how each row spells the army."
        )
    worth = fold([opening]).worth(grunts_count=settings.grunts_count)
    importing.reopen(row, opening, f"{row}: {words.count(len(units), 'unit')}, worth {worth}.")
    return True


SHEETS = [Armies(), Standings()]
