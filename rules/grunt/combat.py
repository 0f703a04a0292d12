"""One blow: the column that it is struck on, and the wounds that a roll gives."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules import words
from rules.grunt.army import Unit
from rules.grunt.cards import Card, Effect
from rules.grunt.ground import OPEN, Ground
from rules.grunt.settings import WIDEST_COLUMN, Settings
from rules.odds import spread_of
from rules.refusal import Refusal

MOST_MODIFIER = 20
# The Battle Cards that have been played on the attacker, and on the target.
InPlay = tuple[Sequence[Card], Sequence[Card]]


@dataclass(frozen=True)
class Blow:
    """`attack` and `defense` are each a sum, with the reason for every part."""

    attack: dict[str, int]
    defense: dict[str, int]
    chart: tuple[int, ...]
    column: int

    def wounds(self, roll: int) -> int:
        return look_up(self.chart, roll)

    def spread(self) -> list[float]:
        """The chance of each number of wounds."""
        return spread_of(((wounds, 1 / len(self.chart)) for wounds in self.chart), most=max(self.chart))

    @property
    def sums(self) -> str:
        return f"{_sum(self.attack)} against {_sum(self.defense)}"

    def __str__(self) -> str:
        return f"{self.sums}: column {words.signed(self.column)}"


def look_up(by_face: Sequence[int], roll: int) -> int:
    if not 1 <= roll <= len(by_face):
        raise Refusal(f"A die shows 1 to 6, not {roll}.")
    return by_face[roll - 1]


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


def _from_cards(cards: Sequence[Card], effect: Effect) -> dict[str, int]:
    added: Counter[str] = Counter()
    for card in cards:
        added[f"from {card}"] += card.amount * (card.effect == effect)
    return added


def melee(
    attacker: Unit,
    defender: Unit,
    *,
    gang: int = 0,
    retreats: bool = False,
    ground: Ground = OPEN,
    cards: InPlay = ((), ()),
    modifiers: tuple[int, int] = (0, 0),
    settings: Settings,
) -> tuple[Blow, Blow]:
    """The attacker's blow and the reply. `gang` is how many others have attacked this defender this turn."""
    ground.check(is_shot=False)
    ganging, retreating = {"ganging up": gang}, {"retreating": settings.retreat_defense * retreats}
    (ours, theirs), (our_height, their_height) = cards, ground.heights(settings)
    return (
        _blow(
            _in_melee(attacker, settings) | ganging | our_height | _from_cards(ours, "attack"),
            {"Defense": defender.defense}
            | retreating
            | ground.shelter(settings)
            | _from_cards(theirs, "defense"),
            modifiers[0],
            settings,
        ),
        _blow(
            _in_melee(defender, settings) | their_height | _from_cards(theirs, "attack"),
            {"Defense": attacker.defense} | ganging | _from_cards(ours, "defense"),
            modifiers[1],
            settings,
        ),
    )


def shot(
    archer: Unit,
    target: Unit,
    *,
    ground: Ground = OPEN,
    cards: InPlay = ((), ()),
    modifier: int = 0,
    settings: Settings,
) -> Blow:
    require_archer(archer)
    ground.check(is_shot=True)
    return _blow(
        {"Attack": archer.attack} | ground.heights(settings)[0] | _from_cards(cards[0], "attack"),
        {"Defense": target.defense} | ground.shelter(settings) | _from_cards(cards[1], "defense"),
        modifier,
        settings,
    )


def require_archer(unit: Unit) -> None:
    if not unit.is_archer:
        raise Refusal(f"{unit} is not an Archer.")
