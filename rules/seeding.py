"""Working out a bracket's seeds from the matches that were played in it."""

from collections.abc import Iterator, Sequence

from rules.bracket import THIRD_PLACE, Meeting, bracket

# A team or a seed, or the two parts whose winners meet.
Tree = int | tuple["Tree", "Tree"]
Fitted = tuple[list[int], list[tuple[int, int]], bool]


def fit_bracket(meetings: Sequence[Meeting], *, table: Sequence[int]) -> Fitted | None:
    """The seeds, each meeting's stage and slot, and whether third place is played for.

    Seeds in the table's order are tried first, since only they can name a team that has not yet played.
    """
    teams = {team for each in meetings for team in (each.home, each.away)}
    if len(meetings) > len(teams):
        return None
    tries = [list(table[:size]) for size in range(len(teams), min(len(table), 2 * len(teams)) + 1)]
    for seeds in (*(each for each in tries if teams <= set(each)), *_by_shape(meetings, table, teams)):
        if ties := _ties(seeds, meetings):
            return seeds, ties, THIRD_PLACE in ties
    return None


def _ties(seeds: list[int], meetings: Sequence[Meeting]) -> list[tuple[int, int]]:
    played: dict[tuple[int, int], Meeting] = {}
    left, found = {frozenset((each.home, each.away)): each for each in meetings}, {}
    while left:
        due = [tie for ties in bracket(seeds, played, third_place=True) for tie in ties if tie.needs_a_match]
        stage = [tie for tie in due if tie.stage == due[0].stage]
        for tie in stage:
            if meeting := left.pop(frozenset(tie.due), None):
                played[tie.stage, tie.slot], found[meeting] = meeting, (tie.stage, tie.slot)
            elif (tie.stage, tie.slot) != THIRD_PLACE:
                return []
        if left and not any((tie.stage, tie.slot) in played for tie in stage):
            return []
    return [found[each] for each in meetings] if len(found) == len(meetings) else []


def _by_shape(meetings: Sequence[Meeting], table: Sequence[int], teams: set[int]) -> Iterator[list[int]]:
    trees: dict[int, Tree] = {team: team for team in teams}
    ends: list[Tree] = []
    for each in meetings:
        if each.home in trees and each.away in trees:
            both = sorted(
                (each.home, each.away), key=lambda team: table.index(team) if team in table else len(table)
            )
            parts = trees.pop(both[0]), trees.pop(both[1])
            ends = [*(end for end in ends if end not in parts), parts]
            if each.winner:
                trees[each.winner] = parts
    if (seeded := _fill(_shape(len(teams)), ends)) and not ends and len(seeded) == len(teams):
        yield [seeded[seed] for seed in sorted(seeded)]


def _shape(size: int, seed: int = 0, stage: int = 2) -> Tree:
    """The part of the bracket that this seed is expected to win."""
    if stage // 2 >= size:
        return seed
    ours, rival = _shape(size, seed, 2 * stage), stage - 1 - seed
    return (ours, _shape(size, rival, 2 * stage)) if rival < size else ours


def _fill(shape: Tree, ends: list[Tree]) -> dict[int, int]:
    """Takes from `ends` whatever fits."""
    for end in ends:
        if seeded := _fit(shape, end):
            ends.remove(end)
            return seeded
    return {} if isinstance(shape, int) else _fill(shape[0], ends) | _fill(shape[1], ends)


def _fit(shape: Tree, tree: Tree) -> dict[int, int]:
    if isinstance(shape, int) or isinstance(tree, int):
        return {shape: tree} if isinstance(shape, int) and isinstance(tree, int) else {}
    for one, other in (tree, tree[::-1]):
        if (first := _fit(shape[0], one)) and (second := _fit(shape[1], other)):
            return first | second
    return {}
