"""What the live scoresheet shows of each side."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Battle
from campaigns.queries.tiles import tiles
from rules.grunt import hands
from rules.grunt.cards import Card
from rules.grunt.position import Position
from rules.results import Side, other


def side_shown(battle: Battle, now: Position, side: Side) -> dict[str, Any]:
    living, camp = now.living(side), now.camps[side]
    return {
        "side": side,
        "other": other(side),
        "army": battle.armies[side],
        "camp": camp,
        "enemy": now.camps[other(side)],
        "cards": now.cards_owed(side),
        "to_note": now.cards_to_note(side),
        "hand": _hand(camp.hand),
        "is_shut": not now.is_castle_open(side),
        "tiles": tiles(now, side),
        "standing": len(living),
        "points": sum(now.points(each) for each in now.fighters.values() if each.side == side),
        "may_heal": [
            (str(each.unit.id), str(each), each.wounds > 0) for each in living if each.wounds or each.earns
        ],
    }


def _hand(cards: Sequence[Card]) -> list[dict[str, Any]]:
    """One line for each name, of the copy that would be played first. The deck may have changed since."""
    by_name: dict[str, list[Card]] = {}
    for card in cards:
        by_name.setdefault(card.name, []).append(card)
    return [
        {
            "card": card,
            "count": 1 + len(others),
            "then": list(dict.fromkeys(each.does for each in others if each.does not in ("", card.does))),
            "is_for_a_unit": hands.is_for_a_unit(card),
            "brings_grunts": hands.brings_grunts(card),
        }
        for card, *others in by_name.values()
    ]
