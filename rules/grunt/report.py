"""A battle's report, what can be wrong with one, and what it writes in each army's book."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from uuid import UUID, uuid5

from rules import words
from rules.grunt import aftermath
from rules.grunt.army import MOST_UNITS, Army, Cards, Unit
from rules.grunt.entries import Deeds, Fought
from rules.grunt.handicap import Force, Forces
from rules.grunt.settings import GRUNT, LEADER, VICTIMS, Settings
from rules.grunt.units import raise_units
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
    if report.ending not in (CASTLE, SURRENDER, AGREED, DRAW) or (report.ending == DRAW) != (
        report.winner is None
    ):
        raise Refusal(
            "Say how it ended: who took a castle, who surrendered, who won by agreement, or a draw."
        )
    if not 1 <= report.turns <= MOST:
        raise Refusal(f"A battle lasts 1 to {MOST:,} turns.")
    for side in SIDES:
        _check_units(forces[side], report.accounts[side])
    for side in SIDES:
        force, account, enemy = forces[side], report.accounts[side], report.accounts[other(side)]
        theirs = everyone(forces[other(side)], enemy)
        lost = Counter(theirs[id].rank for id in enemy.fallen)
        for column, rank in enumerate(VICTIMS):
            if (kills := sum(tally.kills[column] for tally in account.tallies.values())) > lost[rank]:
                raise Refusal(
                    f"{force.name} claim {words.count(kills, rank)} killed, "
                    f"but {forces[other(side)].name} lost {lost[rank]}."
                )
        if report.winner == side and len(account.fallen) == len(everyone(force, account)):
            raise Refusal(f"{force.name} cannot have won with nobody left alive.")
        _check_money(report, side, force, settings)


def _check_units(force: Force, account: Account) -> None:
    units = everyone(force, account)
    if not {*account.tallies, *account.fallen} <= set(units):
        raise Refusal(
            f"That names a unit that did not fight for {force.name}: it is dead, or in another army."
        )
    if len(set(account.fallen)) < len(account.fallen):
        raise Refusal("A unit can fall only once.")
    # A correction can bring back a Leader who had been replaced, and that army must still be able to fight.
    leaders = [unit for id, unit in units.items() if unit.rank == LEADER and id not in account.fallen]
    if len(leaders) > 1 and any(unit in account.joined for unit in leaders):
        raise Refusal(
            f"A Leader joins only to replace one, so {force.name} cannot end with two. Tick who fell."
        )
    for id, tally in account.tallies.items():
        if units[id].is_grunt or units[id] in force.extras:
            raise Refusal(f"{units[id]} earns no victory points, so leave out his kills.")
        if len(tally.kills) != len(VICTIMS) or not all(
            0 <= n <= MOST for n in (*tally.kills, tally.retreats, tally.final_defenders)
        ):
            raise Refusal(f"Each tally of {units[id]} is from 0 to {MOST:,}.")
        if tally.final_defenders > sum(tally.kills):
            raise Refusal(f"A final defender is a kill too, so add it to the kills of {units[id]}.")


def _check_money(report: Report, side: Side, force: Force, settings: Settings) -> None:
    account = report.accounts[side]
    if not all(
        0 <= n <= MOST
        for n in (account.cities, account.markers, account.card_money, account.spent, account.unused_cards)
    ):
        raise Refusal(f"Each figure for {force.name} is from 0 to {MOST:,}.")
    if report.turns * account.cities + account.odd_turns < 0:
        raise Refusal(f"{force.name} cannot have held cities for fewer than 0 turns.")
    earned, spent = sum(earnings(report, side, settings)), account.spent + account.on_units
    if spent > force.money + earned:
        raise Refusal(
            f"{force.name} cannot have spent {spent}: they came with {force.money} and earned {earned}."
        )


def fought(
    army: Army, *, battle: UUID, side: Side, force: Force, report: Report, settings: Settings
) -> Fought:
    """`army` is as it stood before the battle."""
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
    return Fought(
        battle=battle,
        served=tuple(unit.id for unit in units),
        joined=account.joined,
        deeds=tuple(deeds),
        fallen=fallen,
        grunts_lost=sum(unit.is_grunt for unit in units if unit.id in fallen),
        made_up=_made_up(army, account, [unit for unit in units if unit.id not in fallen], battle, settings),
        from_cities=from_cities,
        from_markers=from_markers,
        from_cards=from_cards,
        spent=account.spent + account.on_units,
        renown=settings.battle_worth,
        conquered=report.ending == CASTLE and not won and settings.conquered_are_out,
        levels=aftermath.levels(settings),
        cards=cards if won and cards.count * cards.price else None,
    )


def _made_up(
    army: Army, account: Account, survivors: list[Unit], battle: UUID, settings: Settings
) -> tuple[Unit, ...]:
    short = settings.new_army[GRUNT] - sum(unit.is_grunt for unit in survivors)
    wanted = min(short, MOST_UNITS - len(survivors)) if settings.grunts_are_made_up else 0
    # The same ids each time, so that a report which is withdrawn and saved again keeps their descriptions.
    # Loading an archive flips the same bits in every id, and these must come out flipped likewise.
    seed = UUID(int=next(iter(army.units)).int ^ battle.int)
    ids = (UUID(int=uuid5(seed, str(n)).int ^ battle.int) for n in count())
    beside = [*army.units.values(), *account.joined]
    return raise_units([GRUNT] * wanted, [], beside=beside, new_id=ids.__next__, settings=settings)


def departures(report: Report, logged: Report, forces: Forces) -> list[str]:
    """Where a report says otherwise than the log that it began from."""
    told = [f"The log has {words.count(logged.turns, 'turn')}."] if report.turns != logged.turns else []
    for side, force in forces.items():
        now, was = report.accounts[side], logged.accounts[side]
        for id, unit in everyone(force, now).items():
            if (id in now.fallen) != (id in was.fallen):
                told.append(f"In the log, {unit} of {force.name} {'fell' if id in was.fallen else 'lived'}.")
            if now.tallies.get(id) != was.tallies.get(id):
                told.append(f"The log has other tallies for {unit} of {force.name}.")
        if replace(now, tallies=was.tallies, fallen=was.fallen, unused_cards=0) != was:
            told.append(f"The log has other figures for the cities or money of {force.name}.")
    return told


def tell(ending: str, winner: Side | None, names: Mapping[Side, str]) -> str:
    if winner is None:
        return f"{names['home']} drew with {names['away']}"
    victor, loser = names[winner], names[other(winner)]
    return {
        CASTLE: f"{victor} took the castle of {loser}",
        SURRENDER: f"{loser} surrendered to {victor}",
        AGREED: f"{victor} beat {loser}, by agreement",
    }[ending]
