"""A battle's report, what can be wrong with one, and what it writes in each army's book."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from rules import words
from rules.grunt import aftermath
from rules.grunt.army import Cards, Unit
from rules.grunt.entries import Deeds, FoughtV2, GruntLoss, MakingUp
from rules.grunt.handicap import Force, Forces
from rules.grunt.settings import GRUNT, LEADER, VICTIMS, Settings
from rules.refusal import Refusal
from rules.results import SIDES, Side, other

CASTLE, SURRENDER, AGREED, DRAW = "castle", "surrender", "agreed", "draw"
MOST = 9999


@dataclass(frozen=True, kw_only=True)
class Tally:
    """`kills` are of Grunts, Soldiers, Generals and Leaders."""

    kills: tuple[int, ...] = (0, 0, 0, 0)
    retreats: int = 0
    final_defenders: int = 0


@dataclass(frozen=True, kw_only=True)
class Account:
    """One side's part of a report.

    `joined` came during the battle, for `on_units` in all; `spent` is what went on anything else.
    `odd_turns` corrects turns times cities, for cities won or lost part-way.
    `bought` says which of `joined` were paid for, once a correction has made them other than the log's.
    """

    tallies: dict[UUID, Tally] = field(default_factory=dict)
    fallen: tuple[UUID, ...] = ()
    joined: tuple[Unit, ...] = ()
    on_units: int = 0
    cities: int = 1
    odd_turns: int = 0
    markers: int = 0
    card_money: int = 0
    spent: int = 0
    unused_cards: int = 0
    bought: tuple[UUID, ...] | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Report:
    ending: str
    winner: Side | None
    turns: int
    accounts: dict[Side, Account]


def everyone(force: Force, account: Account) -> dict[UUID, Unit]:
    return {unit.id: unit for unit in (*force.units, *account.joined, *force.extras)}


def points_of(unit: Unit, tally: Tally, settings: Settings) -> int:
    for_kills = sum(
        kills * points for kills, points in zip(tally.kills, settings.kill_points[unit.rank], strict=True)
    )
    return (
        for_kills
        + tally.retreats * settings.retreat_points
        + tally.final_defenders * settings.final_defender_points
    )


def earnings(report: Report, side: Side, settings: Settings) -> tuple[int, int, int]:
    """From cities, markers and cards."""
    account = report.accounts[side]
    city_turns = report.turns * account.cities + account.odd_turns
    return city_turns * settings.city_income, account.markers * settings.marker_money, account.card_money


def check(report: Report, forces: Forces, settings: Settings) -> None:
    if found := list(mistakes(report, forces, settings)):
        raise Refusal(" ".join(found))


def mistakes(report: Report, forces: Forces, settings: Settings) -> Iterator[str]:
    if report.ending not in (CASTLE, SURRENDER, AGREED, DRAW) or (report.ending == DRAW) != (
        report.winner is None
    ):
        yield "Say how it ended: who took a castle, who surrendered, who won by agreement, or a draw."
    if not 1 <= report.turns <= MOST:
        yield f"A battle lasts 1 to {MOST:,} turns."
    for side in SIDES:
        force, account, enemy = forces[side], report.accounts[side], report.accounts[other(side)]
        yield from _mistakes_in_units(force, account)
        theirs = everyone(forces[other(side)], enemy)
        lost = Counter(theirs[id].rank for id in theirs.keys() & enemy.fallen)
        for column, rank in enumerate(VICTIMS):
            kills = sum(sum(tally.kills[column : column + 1]) for tally in account.tallies.values())
            if kills > lost[rank]:
                yield (
                    f"{force.name} claim {words.count(kills, rank)} killed, "
                    f"but {forces[other(side)].name} lost {lost[rank]}."
                )
        if report.winner == side and everyone(force, account).keys() <= set(account.fallen):
            yield f"{force.name} cannot have won with nobody left alive."
        yield from _mistakes_in_money(report, side, force, settings)


def _mistakes_in_units(force: Force, account: Account) -> Iterator[str]:
    units = everyone(force, account)
    if not {*account.tallies, *account.fallen} <= set(units):
        yield f"That names a unit that did not fight for {force.name}: it is dead, or in another army."
    if len(set(account.fallen)) < len(account.fallen):
        yield "A unit can fall only once."
    # An army that release 0.1.0 left with two Leaders must still be able to fight.
    leaders = [unit for id, unit in units.items() if unit.rank == LEADER and id not in account.fallen]
    if len(leaders) > 1 and any(unit in account.joined for unit in leaders):
        yield f"A Leader joins only to replace one, so {force.name} cannot end with two. Tick who fell."
    for id, unit in units.items():
        if (tally := account.tallies.get(id)) is None:
            continue
        if unit.is_grunt or unit in force.extras:
            yield f"{unit} earns no victory points, so leave out its kills."
        elif len(tally.kills) != len(VICTIMS) or not all(
            0 <= n <= MOST for n in (*tally.kills, tally.retreats, tally.final_defenders)
        ):
            yield f"Each tally of {unit} is from 0 to {MOST:,}."
        elif tally.final_defenders > sum(tally.kills):
            yield f"A final defender is a kill too, so add it to the kills of {unit}."


def _mistakes_in_money(report: Report, side: Side, force: Force, settings: Settings) -> Iterator[str]:
    account = report.accounts[side]
    earned, spent = sum(earnings(report, side, settings)), account.spent + account.on_units
    if not all(
        0 <= n <= MOST
        for n in (account.cities, account.markers, account.card_money, account.spent, account.unused_cards)
    ):
        yield f"Each figure for {force.name} is from 0 to {MOST:,}."
    elif report.turns * account.cities + account.odd_turns < 0:
        yield f"{force.name} cannot have held cities for fewer than 0 turns."
    elif spent > force.money + earned:
        yield f"{force.name} cannot have spent {spent}: they came with {force.money} and earned {earned}."


def fought(*, battle: UUID, side: Side, force: Force, report: Report, settings: Settings) -> FoughtV2:
    account, won = report.accounts[side], report.winner == side
    units = [*force.units, *account.joined]
    fallen = tuple(unit.id for unit in units if unit.id in account.fallen)
    deeds: list[Deeds] = []
    for unit in (each for each in units if not each.is_grunt):
        tally, lives = account.tallies.get(unit.id, Tally()), unit.id not in fallen
        for_surrender = settings.surrender_points if lives and won and report.ending == SURRENDER else 0
        points = points_of(unit, tally, settings) + for_surrender
        if points or tally != Tally():
            deeds.append(Deeds(unit=unit.id, points=points, for_surrender=for_surrender, **vars(tally)))
    cards = Cards(battle=battle, count=account.unused_cards, price=settings.card_money)
    from_cities, from_markers, from_cards = earnings(report, side, settings)
    return FoughtV2(
        battle=battle,
        served=tuple(unit.id for unit in units),
        joined=account.joined,
        deeds=tuple(deeds),
        fallen=fallen,
        grunt_losses=tuple(_grunt_losses(units, fallen)),
        making_up=_making_up(settings) if settings.grunts_are_made_up else None,
        from_cities=from_cities,
        from_markers=from_markers,
        from_cards=from_cards,
        spent=account.spent + account.on_units,
        renown=settings.battle_worth,
        conquered=report.ending == CASTLE and not won and settings.conquered_are_out,
        levels=aftermath.levels(settings),
        cards=cards if won and cards.count * cards.price else None,
    )


def _grunt_losses(units: Sequence[Unit], fallen: Sequence[UUID]) -> Iterator[GruntLoss]:
    """A report that gives only a count takes the newest, so it has named only any others."""
    for is_archer in (False, True):
        alike = [unit.id for unit in units if unit.is_grunt and unit.is_archer == is_archer]
        if count := sum(id in fallen for id in alike):
            while alike and alike[-1] in fallen:
                alike.pop()
            yield GruntLoss(is_archer=is_archer, count=count, named=tuple(id for id in alike if id in fallen))


def _making_up(settings: Settings) -> MakingUp:
    attack, defense, hit_points = settings.grunt_stats
    return MakingUp(
        to=settings.new_army[GRUNT],
        attack=attack,
        defense=defense,
        hit_points=hit_points,
        movement=settings.movement[GRUNT],
    )


def tell(ending: str, winner: Side | None, names: Mapping[Side, str]) -> str:
    if winner is None:
        return f"{names['home']} drew with {names['away']}"
    victor, loser = names[winner], names[other(winner)]
    return {
        CASTLE: f"{victor} took the castle of {loser}",
        SURRENDER: f"{loser} surrendered to {victor}",
        AGREED: f"{victor} beat {loser}, by agreement",
    }[ending]
