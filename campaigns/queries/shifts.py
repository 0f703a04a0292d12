"""What a draw of neighbours has to go on."""

from collections.abc import Collection, Sequence
from functools import cached_property

from campaigns.models import Army, Battle
from campaigns.queries.campaign import Campaign
from rules import words
from rules.grunt import shift

Pair = tuple[Army, Army]


class Shift:
    """The next shift of the kingdoms or, if it `is_again`, a change to the latest."""

    def __init__(self, campaign: Campaign, *, is_again: bool = False) -> None:
        self.campaign, self.is_again = campaign, is_again
        self.earlier = campaign.turns[:-1] if is_again else campaign.turns
        self.number = len(self.earlier) + 1
        self.borders = campaign.turn.neighbours if campaign.turn else ()
        # The latest turn's battles, each of which must be kept or dropped.
        self.unfought = [each.battle for each in self.borders if each.battle and each.battle.is_unfought]

    @cached_property
    def fought(self) -> list[Battle]:
        """Those of this turn, whose armies cannot be drawn again."""
        battles = [each.battle for each in self.borders if each.battle and self.is_again]
        return [each for each in battles if not (each.is_unfought or each.is_withdrawn)]

    @cached_property
    def armies(self) -> dict[int, Army]:
        """All that can be drawn."""
        done = {id for battle in self.fought for id in battle.pair}
        return {id: army for id, army in self.campaign.armies.items() if not (army.is_out or id in done)}

    @cached_property
    def past(self) -> shift.Past:
        met = [
            (each.home_id, each.away_id)
            for each in self.campaign.battles
            if not (each.is_waiting or each.is_withdrawn or each in self.unfought)
        ]
        # The latest turn counts even in a change to it, so that a pair that is split is not drawn again.
        dropped = [
            each
            for turn in self.campaign.turns
            for each in turn.neighbours
            if not (each.is_carried or (each.battle and each.battle.is_over))
        ]
        return shift.Past(
            [*met, *((army.pk, None) for turn in self.earlier for army in turn.resting)],
            unfought=[(each.home.pk, each.armies[-1].pk) for each in dropped],
            commanders={id: army.coach_id for id, army in self.armies.items() if army.coach_id},
        )

    def remarks(self, one: Army, other: Army) -> list[str]:
        """What an organiser would want to know of these two as neighbours."""
        pair, met = frozenset((one.pk, other.pk)), self.past.met(one.pk, other.pk)
        if any(battle.pair == pair for battle in self.unfought):
            return ["As before" if self.is_again else "Carried over"]
        remarks = {
            f"A repeat: fought {words.times(met)}": met,
            "Neighbours before": not met and self.past.unfought[pair],
            "One commander": self.past.share_a_coach(one.pk, other.pk),
        }
        return [remark for remark, holds in remarks.items() if holds]

    def draft(self, present: Collection[Army], kept: Sequence[Battle] = ()) -> list[Army]:
        """Neighbours two by two, and then whoever rests."""
        seats = [id for battle in kept for id in (battle.home_id, battle.away_id)]
        worths = {army.pk: army.worth for army in present if army.pk not in seats}
        seats += [id for pair in shift.draw(worths, self.past) for id in pair]
        return [self.armies[id] for id in (*seats, *(id for id in worths if id not in seats))]


def seated(seats: Sequence[Army]) -> tuple[list[Pair], list[Army]]:
    """The neighbours of a draft, and whoever rests."""
    return list(zip(seats[::2], seats[1::2], strict=False)), list(seats[len(seats) // 2 * 2 :])
