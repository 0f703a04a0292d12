"""Between battles: levels, cashing in cards, buying, and a new Leader."""

from uuid import UUID

from rules import words
from rules.grunt.army import Army, Bonus, Cards, Levels, LevelUp
from rules.grunt.entries import ArmyEntry, CardsCashed, KitBought, LevelTaken, Promoted
from rules.grunt.settings import GENERAL, KIT, Settings
from rules.refusal import Refusal

MUSTER, LEVELS, CARDS = "Muster the army", "Choose bonuses for new levels", "Cash in Battle Cards"


def levels(settings: Settings) -> Levels:
    attack, defense, hit_points = settings.all_round_bonus
    bonuses = (
        Bonus(attack=attack, defense=defense, hit_points=hit_points),
        Bonus(hit_points=settings.hit_points_bonus),
        Bonus(movement=settings.movement_bonus),
    )
    return Levels(totals=tuple(settings.level_points), bonuses=bonuses)


def due(army: Army) -> str:
    """The step that the army must take before it can buy or fight."""
    if not army.units:
        return MUSTER
    return {LevelUp: LEVELS, Cards: CARDS}[type(army.grants[0])] if army.grants and not army.in_battle else ""


def require_free_to_buy(army: Army) -> None:
    if army.in_battle:
        raise Refusal("The army is in a battle. What it buys there goes in that battle’s record.")
    if step := due(army):
        raise Refusal(f"{step} first.")


def too_dear(money: int, price: int) -> str:
    return f"That costs {price}, and the army has {money}." if price > money else ""


def take_level(army: Army, *, unit: UUID, level: int, bonus: int) -> list[ArmyEntry]:
    """`bonus` is its place among the three, from 0."""
    next_up = next(
        (grant for grant in army.grants if isinstance(grant, LevelUp) and grant.unit == unit), None
    )
    if next_up is None or next_up.level != level:
        raise Refusal(f"Level {level} is not the next that {army.unit(unit)} has to take.")
    if not 0 <= bonus < len(next_up.bonuses):
        raise Refusal("Choose one of the three bonuses.")
    return [
        LevelTaken(
            battle=next_up.battle, unit=unit, level=level, points=next_up.points, bonus=next_up.bonuses[bonus]
        )
    ]


def cash_cards(army: Army) -> list[ArmyEntry]:
    if not army.grants or not isinstance(cards := army.grants[0], Cards):
        raise Refusal(f"{LEVELS} first." if army.grants else "There are no Battle Cards to cash in.")
    return [CardsCashed(battle=cards.battle, count=cards.count, amount=cards.count * cards.price)]


def price_of(thing: str, *, money: int, settings: Settings) -> int:
    if thing not in KIT:
        raise Refusal(f"An army can buy a {words.listed(KIT.values(), 'or')}.")
    if reason := too_dear(money, settings.prices[thing]):
        raise Refusal(reason)
    return settings.prices[thing]


def buy_kit(army: Army, *, thing: str, settings: Settings) -> list[ArmyEntry]:
    require_free_to_buy(army)
    return [KitBought(thing=thing, price=price_of(thing, money=army.money, settings=settings))]


def promote(army: Army, *, unit: UUID) -> list[ArmyEntry]:
    require_free_to_buy(army)
    if army.leader:
        raise Refusal(f"The army has a Leader: {army.leader}.")
    if army.unit(unit).rank != GENERAL:
        raise Refusal("Only a General can be promoted to Leader.")
    return [Promoted(unit=unit)]
