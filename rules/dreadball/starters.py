"""What a team type's starter team is worth, and whether a league can take it."""

from collections import Counter

from rules import words
from rules.dreadball.content import TeamType, count_of
from rules.dreadball.settings import Settings

# What every starter team in the books is worth, at the books' prices.
WORTH, CARD_PRICE, DIE_PRICE = 100, 10, 6


def parts_of_worth(team_type: TeamType, *, card_price: int, die_price: int) -> list[tuple[str, int]]:
    """Each thing that it starts with, and what that is worth."""
    parts = [
        (count_of(each.starts_with, each.name), each.starts_with * each.cost)
        for each in team_type.positions
        if each.starts_with
    ]
    if team_type.cards:
        parts.append((words.count(team_type.cards, "card"), team_type.cards * card_price))
    if team_type.dice:
        parts.append(
            (words.count(team_type.dice, "coaching die", "coaching dice"), team_type.dice * die_price)
        )
    return parts + [(f"1 {each.name.lower()}", each.cost) for each in team_type.staff]


def _worth_at(team_type: TeamType, card_price: int, die_price: int) -> int:
    return sum(value for _, value in parts_of_worth(team_type, card_price=card_price, die_price=die_price))


def worth(team_type: TeamType, settings: Settings) -> int:
    return _worth_at(team_type, settings.card_price, settings.die_price)


def excess(team_type: TeamType, settings: Settings) -> int:
    """How far it is over 100mc. A league's dearer cards or dice are not held against it."""
    prices = min(CARD_PRICE, settings.card_price), min(DIE_PRICE, settings.die_price)
    return max(0, _worth_at(team_type, *prices) - WORTH)


def shortfall(team_type: TeamType, settings: Settings) -> int:
    """How far it is under 100mc. A league's cheaper cards or dice are not held against it."""
    prices = max(CARD_PRICE, settings.card_price), max(DIE_PRICE, settings.die_price)
    return max(0, WORTH - _worth_at(team_type, *prices))


def faults(team_type: TeamType, settings: Settings, *, at_any_worth: bool = False) -> list[str]:
    """Every reason why a league with those settings cannot take it."""
    found, starters = [], sum(each.starts_with for each in team_type.positions)
    if not starters:
        found.append("It needs a position that it starts with at least one of.")
    if starters > settings.max_players:
        found.append(f"It starts with {starters} players, and a roster holds {settings.max_players} at most.")
    if team_type.cards > settings.max_cards:
        found.append(
            f"It starts with {words.count(team_type.cards, 'card')}, and the limit is {settings.max_cards}."
        )
    if team_type.dice > settings.max_dice:
        found.append(f"It starts with {team_type.dice} coaching dice, and the limit is {settings.max_dice}.")
    names = Counter(each.name.casefold() for each in team_type.positions)
    for each in team_type.positions:
        if each.starts_with > each.limit:
            found.append(
                f"It starts with {count_of(each.starts_with, each.name)}, over their limit of {each.limit}."
            )
        if names.pop(each.name.casefold(), 0) > 1:
            found.append(
                f"Two positions are called {each.name}. Give each its own name, such as “{each.role} (big)”."
            )
    if not at_any_worth and excess(team_type, settings):
        found.append(
            f"It is worth {worth(team_type, settings)}mc, and a starter team is worth {WORTH}mc at most."
        )
    return found
