from typing import Any

from rules.grunt import army as rules
from rules.grunt import story


def _grunts(now: rules.Army) -> list[tuple[rules.Unit, int]]:
    """One of each kind, and how many there are."""
    kinds: dict[tuple[int, ...], list[rules.Unit]] = {}
    for unit in now.living:
        if unit.is_grunt:
            kind = unit.is_archer, unit.attack, unit.defense, unit.hit_points, unit.movement
            kinds.setdefault(kind, []).append(unit)
    return [(alike[0], len(alike)) for _, alike in sorted(kinds.items())]


def roll_call(now: rules.Army) -> dict[str, Any]:
    """For its page and its printed sheet."""
    return {
        "ranked": [unit for unit in now.living if not unit.is_grunt],
        "grunts": [(grunt, count, count * grunt.worth) for grunt, count in _grunts(now)],
        "kit": story.tell_kit(now.kit),
    }
