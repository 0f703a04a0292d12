"""A campaign's turns, and the conquests that follow from its results."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from campaigns.models import Army, Battle, Border, Turn
from league.core.models import Competition


@dataclass(frozen=True)
class Conquest:
    army: Army
    by: Army
    battle: Battle
    is_for_good: bool


def read_turns(
    turns: Mapping[int, Turn], armies: Mapping[int, Army], battles: Iterable[Battle]
) -> list[Turn]:
    if not turns:
        return []
    ids, shifts = list(turns), [turn.shifted_at for turn in turns.values()]
    during, drawn = defaultdict(list), {}
    for battle in battles:
        if battle.turn_id and battle.turn_id in turns:
            battle.turn = turns[battle.turn_id]
            during[battle.turn_id].append(battle)
            drawn[battle.turn_id, battle.home_id] = battle
        elif battle.fought_at and (since := bisect_right(shifts, battle.fought_at)):
            during[ids[since - 1]].append(battle)
    neighbours, resting = defaultdict(list), defaultdict(list)
    for border in Border.objects.filter(turn__in=ids):
        if border.home_id in armies and border.away_id is None:
            resting[border.turn_id].append(armies[border.home_id])
        elif border.away_id and {border.home_id, border.away_id} <= armies.keys():
            border.turn, border.battle = turns[border.turn_id], drawn.get((border.turn_id, border.home_id))
            border.home, border.away = armies[border.home_id], armies[border.away_id]
            neighbours[border.turn_id].append(border)
    for id, turn in turns.items():
        turn.neighbours, turn.resting, turn.battles = neighbours[id], resting[id], during[id]
    for turn, after in pairwise(turns.values()):
        again = {border.pair for border in after.neighbours}
        for border in turn.neighbours:
            border.is_carried = border.was_unfought and border.pair in again
    return list(turns.values())


def conquests(
    fought: Sequence[Battle], *, lasting: Container[Battle], later: Container[Battle] = ()
) -> dict[int, Conquest]:
    """Those of the `lasting` battles, and any that put an army out for good, unless it came `later`."""
    last_lost = {battle.conquered: battle for battle in fought}
    every = [
        Conquest(army, battle.opponent_of(army), battle, army.is_out and battle == last_lost[army])
        for battle in fought
        if (army := battle.conquered) and battle not in later
    ]
    return {each.army.pk: each for each in every if each.is_for_good or each.battle in lasting}


def faults(competition: Competition) -> Iterator[str]:
    """Whatever no shift could have left behind."""
    numbers = dict(competition.turns.values_list("pk", "number"))
    if list(numbers.values()) != list(range(1, len(numbers) + 1)):
        yield "Its turns are not numbered in order from 1."
    borders = set(Border.objects.filter(turn__in=numbers).values_list("turn", "home", "away"))
    battles = list(competition.battles.exclude(turn=None).values_list("turn", "home", "away"))
    for rows, what in ((borders, "places"), (battles, "battles")):
        counts = Counter((turn, army) for turn, *armies in rows for army in armies if army)
        for turn in sorted({turn for (turn, _), count in counts.items() if count > 1}):
            yield f"An army has two {what} in turn {numbers[turn]}."
    for turn, *_ in set(battles) - borders:
        yield f"Turn {numbers[turn]} has a battle between armies that are not neighbours."
