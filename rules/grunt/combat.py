"""One blow: the column that it is struck on, and the wounds that a roll gives."""

from dataclasses import dataclass

from rules import words
from rules.grunt.army import Unit
from rules.grunt.settings import WIDEST_COLUMN, Settings
from rules.odds import spread_of
from rules.refusal import Refusal

MOST_MODIFIER = 20


@dataclass(frozen=True)
class Blow:
    """`attack` and `defense` are each a sum, with the reason for every part."""

    attack: dict[str, int]
    defense: dict[str, int]
    chart: tuple[int, ...]
    column: int

    def wounds(self, roll: int) -> int:
        if not 1 <= roll <= len(self.chart):
            raise Refusal(f"A die shows 1 to 6, not {roll}.")
        return self.chart[roll - 1]

    def spread(self) -> list[float]:
        """The chance of each number of wounds."""
        return spread_of(((wounds, 1 / len(self.chart)) for wounds in self.chart), most=max(self.chart))

    def __str__(self) -> str:
        return f"{_sum(self.attack)} against {_sum(self.defense)}: column {words.signed(self.column)}"


def _sum(parts: dict[str, int]) -> str:
    (stat, base), *more = parts.items()
    changes = [f"{words.signed(change)} {why}" for why, change in more if change]
    return f"{stat} {base}" + (f" ({', '.join(changes)})" if changes else "")


def _blow(attack: dict[str, int], defense: dict[str, int], modifier: int, settings: Settings) -> Blow:
    if abs(modifier) > MOST_MODIFIER:
        raise Refusal(f"A modifier is from −{MOST_MODIFIER} to +{MOST_MODIFIER}, not {modifier}.")
    attack = attack | {"modifier": modifier}
    column = max(-WIDEST_COLUMN, min(WIDEST_COLUMN, sum(attack.values()) - sum(defense.values())))
    return Blow(attack, defense, tuple(settings.chart[column]), column)


def _in_melee(unit: Unit, settings: Settings) -> dict[str, int]:
    lowered = max(1, unit.attack - settings.archer_penalty) if unit.is_archer else unit.attack
    return {"Attack": unit.attack, "as an Archer": lowered - unit.attack}


def melee(
    attacker: Unit,
    defender: Unit,
    *,
    gang: int = 0,
    retreats: bool = False,
    modifiers: tuple[int, int] = (0, 0),
    settings: Settings,
) -> tuple[Blow, Blow]:
    """The attacker's blow and the reply. `gang` is how many others have attacked this defender this turn."""
    ganging, retreating = {"ganging up": gang}, {"retreating": settings.retreat_defense * retreats}
    return (
        _blow(
            _in_melee(attacker, settings) | ganging,
            {"Defense": defender.defense} | retreating,
            modifiers[0],
            settings,
        ),
        _blow(_in_melee(defender, settings), {"Defense": attacker.defense} | ganging, modifiers[1], settings),
    )


def shot(archer: Unit, target: Unit, *, modifier: int = 0, settings: Settings) -> Blow:
    if not archer.is_archer:
        raise Refusal(f"{archer} is not an Archer.")
    return _blow({"Attack": archer.attack}, {"Defense": target.defense}, modifier, settings)
