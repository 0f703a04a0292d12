"""Which unit each of a kept army's names, figures and types goes to."""

from collections import Counter
from collections.abc import Mapping

from rules.grunt import muster
from rules.grunt.army import Army, Unit
from rules.grunt.entries import Description


def by_place(army: Army) -> dict[str, Unit]:
    """The units above Grunt, each under its rank and its turn in that, such as “general2”."""
    seen, places = Counter[str](), {}
    for unit in army.living:
        if not unit.is_grunt:
            seen[unit.rank] += 1
            places[f"{unit.rank.lower()}{seen[unit.rank]}"] = unit
    return places


def described_as(army: Army, details: Mapping[str, str]) -> list[Description]:
    grunts = [unit for unit in army.living if unit.is_grunt]
    archers = muster.with_archers(grunts, min(int(details.get("archers", 0)), len(grunts)))
    return [
        Description(
            unit=unit.id,
            name=details.get(place, unit.name),
            figure=details.get(f"{place}-figure", ""),
            is_archer=f"{place}-archer" in details,
        )
        for place, unit in by_place(army).items()
    ] + [
        Description(
            unit=unit.id,
            name=unit.name,
            figure=details.get("archer-figure" if archers[unit.id] else "infantry-figure", ""),
            is_archer=archers[unit.id],
        )
        for unit in grunts
    ]
