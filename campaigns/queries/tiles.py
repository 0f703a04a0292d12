"""The tiles on the field. A phone with no signal cannot redraw them, so some stand for more than one unit."""

from uuid import UUID

from rules.grunt.position import Fighter, Position
from rules.refusal import Refusal
from rules.results import Side

# With more wounded Grunts than this, nobody could find one by its tile.
CROWD = 30


def _is_idle_grunt(fighter: Fighter) -> bool:
    return fighter.unit.is_grunt and not (
        fighter.attacks or fighter.attackers or fighter.range or fighter.cards
    )


def _kind(fighter: Fighter) -> object:
    return fighter.side, fighter.unit.rank, fighter.unit.type, fighter.unit.worth, fighter.is_extra


def _state(fighter: Fighter) -> str:
    return f"wounds-{fighter.wounds}" if fighter.wounds else "fresh"


def tiles(now: Position, side: Side) -> list[tuple[str, Fighter, int]]:
    """Each with its value. Grunts to whom nothing has happened are alike, so one stands for all of a type.

    In a crowd, so are those with the same wounds who have not fought this turn.
    """
    living = now.living(side)
    is_crowded = sum(each.unit.is_grunt and each.wounds > 0 for each in living) > CROWD
    groups: dict[object, list[Fighter]] = {}
    for each in living:
        is_shared = _is_idle_grunt(each) and (is_crowded or not each.wounds)
        groups.setdefault((_kind(each), each.wounds) if is_shared else each, []).append(each)
    return [
        (f"{_state(last)}:{last.unit.id}" if others else str(last.unit.id), last, 1 + len(others))
        for *others, last in groups.values()
    ]


def unit_on(tile: str, now: Position) -> UUID:
    """`last:` is a side's living Grunt who fought last.

    `fresh:` and `wounds-1:` are any Grunt in that state who is like the one named.
    """
    how, _, which = tile.rpartition(":")
    if how == "last":
        grunts = [each for each in now.fighters.values() if each.side == which and each.unit.is_grunt]
        if fought := [each for each in grunts if each.left and each.last_tap]:
            return max(fought, key=lambda each: each.last_tap).unit.id
        raise Refusal("No living Grunt of that army has fought yet.")
    try:
        like = now.fighters[UUID(which)]
    except (KeyError, ValueError) as error:
        raise Refusal("That unit is not in this battle.") from error
    kind = _kind(like)
    alike = [each for each in now.living(like.side) if _kind(each) == kind] if how else []
    alike.sort(key=lambda each: _is_idle_grunt(each) and _state(each) == how)
    return (alike or [like])[-1].unit.id
