"""What a tap does to a side as a whole: its money, cities, castle and new units, and the end of a turn."""

from collections.abc import Sequence
from typing import assert_never

from rules import words
from rules.grunt import aftermath, taps
from rules.grunt.army import MOST_UNITS, Unit
from rules.grunt.position import Camp, Fighter, Position
from rules.grunt.report import MOST
from rules.grunt.settings import CARD, CITY, KIT, LEADER, TOWER
from rules.refusal import Refusal
from rules.results import SIDES, Side, other


def play(now: Position, tap: taps.OfCamp) -> str:
    camp, enemy = now.camps[tap.side], now.camps[other(tap.side)]
    match tap:
        case taps.MarkerDestroyed():
            camp.markers, camp.money = camp.markers + 1, camp.money + now.settings.marker_money
            return f"{camp.name} destroyed a fortification marker, for {now.settings.marker_money} money."
        case taps.CardMoney():
            take_card_money(camp, tap.amount)
            return f"A Battle Card brought {camp.name} {tap.amount} money."
        case taps.Purchase():
            price = aftermath.price_of(tap.thing, money=camp.money, settings=now.settings)
            camp.spent, camp.money = camp.spent + price, camp.money - price
            camp.cities += tap.thing == CITY
            camp.towers += tap.thing == TOWER
            camp.cards_due += tap.thing == CARD
            return f"{camp.name} bought a {KIT[tap.thing]} for {price}."
        case taps.City():
            return _city(camp, enemy, tap)
        case taps.Arrival():
            return _arrive(now, camp, tap)
        case taps.Drawbridge():
            state = "down" if tap.is_down else "up"
            if camp.is_drawbridge_down == tap.is_down:
                raise Refusal(f"The drawbridge of {camp.name} is {state} already.")
            camp.is_drawbridge_down = tap.is_down
            return f"The drawbridge of {camp.name} is {state}."
        case taps.Tower():
            return _tower(camp, enemy, tap)
        case _:
            assert_never(tap)


def take_card_money(camp: Camp, amount: int) -> None:
    if not 1 <= amount <= MOST - camp.card_money:
        raise Refusal(f"Battle Cards bring 1 to {MOST:,} in one battle.")
    camp.card_money, camp.money = camp.card_money + amount, camp.money + amount


def _city(camp: Camp, enemy: Camp, tap: taps.City) -> str:
    if loser := {"taken": enemy, "lost": camp}.get(tap.how):
        if not loser.cities:
            raise Refusal(f"{loser.name} hold no city.")
        loser.cities -= 1
    camp.cities += tap.how != "lost"
    if tap.how == "taken":
        return f"{camp.name} took a city from {enemy.name}."
    return f"{camp.name} {tap.how} a city."


def _tower(camp: Camp, enemy: Camp, tap: taps.Tower) -> str:
    if not camp.towers:
        raise Refusal(f"{camp.name} have no siege tower.")
    if tap.how == "lost":
        # One at the walls is the likeliest to be destroyed.
        camp.towers, camp.towers_arrived = camp.towers - 1, max(0, camp.towers_arrived - 1)
        return f"{camp.name} lost a siege tower."
    if camp.towers_arrived == camp.towers:
        raise Refusal(f"Every siege tower of {camp.name} has arrived already.")
    camp.towers_arrived += 1
    return f"A siege tower of {camp.name} reached the castle of {enemy.name}."


def _arrive(now: Position, camp: Camp, tap: taps.Arrival) -> str:
    unit = tap.unit
    price = now.settings.prices[unit.rank] * tap.is_bought
    require_room(now, tap.side, unit.rank, 1, despite_a_leader=tap.afterwards)
    if not tap.afterwards and (reason := aftermath.too_dear(camp.money, price)):
        raise Refusal(reason)
    join(now, tap.side, [unit])
    camp.on_units, camp.money = camp.on_units + price, camp.money - price
    if not tap.is_bought and unit.rank in camp.awaited:
        camp.awaited.remove(unit.rank)
    how = f"for {price}" if tap.is_bought else "by a Battle Card"
    return f"{unit} ({unit.stat_line}) joined {camp.name} {how}."


def require_room(now: Position, side: Side, rank: str, count: int, *, despite_a_leader: bool = False) -> None:
    ranks = [each.unit.rank for each in now.living(side)]
    if rank == LEADER and LEADER in ranks and not despite_a_leader:
        raise Refusal("A Leader can join only to replace one.")
    if len(ranks) + count > MOST_UNITS:
        raise Refusal(f"An army holds {MOST_UNITS:,} units at most.")


def join(now: Position, side: Side, units: Sequence[Unit]) -> None:
    now.camps[side].joined += units
    now.fighters |= {unit.id: Fighter(unit, side) for unit in units}


def end_turn(now: Position, tap: taps.NextTurn) -> str:
    resting = [each for each in map(now.fighter, set(tap.in_cities)) if each.wounds]
    told = [f"Turn {now.turn} ended."]
    for side in SIDES:
        camp, cards = now.camps[side], now.cards_owed(side)
        camp.city_turns += camp.cities
        camp.money += (income := camp.cities * now.settings.city_income)
        camp.cards_due, camp.drawn_early = camp.cards_due + cards, 0
        told.append(
            f"{camp.name} earned {income} money"
            + (f", and draw {words.count(cards, 'Battle Card')}." if cards else ".")
        )
    for each in (now.fighters[id] for id in now.busy):
        each.attacks, each.attackers, each.has_earned, each.range = 0, [], False, None
        each.cards = [card for card in each.cards if card.lasts == "combat"]
    for each in resting:
        each.wounds = max(0, each.wounds - now.settings.city_healing)
    now.turn, now.busy = now.turn + 1, []
    return " ".join(told + ([f"{words.count(len(resting), 'unit')} healed in a city."] if resting else []))
