"""Seeded play-offs of any size. A stage is named by how many teams it has room for: 8, 4, 2."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

FINAL = 2
THIRD_PLACE = (FINAL, 1)


@dataclass(frozen=True)
class Meeting:
    """A match that has been made for a tie. One that both teams forfeit is over, with no winner."""

    home: int
    away: int
    is_over: bool = False
    winner: int | None = None


@dataclass(frozen=True)
class Tie:
    """`due` are the teams that the earlier ties send here, best seed first. `is_set` once those are over."""

    stage: int
    slot: int
    due: tuple[int, ...]
    is_set: bool
    meeting: Meeting | None = None

    @property
    def teams(self) -> tuple[int, ...]:
        return (self.meeting.home, self.meeting.away) if self.meeting else self.due

    @property
    def is_over(self) -> bool:
        """A team with no opponent goes straight through."""
        return self.meeting.is_over if self.meeting else self.is_set and len(self.due) < 2

    @property
    def winner(self) -> int | None:
        return self.meeting.winner if self.meeting else next(iter(self.due), None) if self.is_over else None

    @property
    def loser(self) -> int | None:
        return next((team for team in self.teams if team != self.winner), None) if self.winner else None

    @property
    def needs_a_match(self) -> bool:
        return self.is_set and len(self.due) == 2 and self.meeting is None

    @property
    def is_outdated(self) -> bool:
        """An earlier result has been corrected since its match was made."""
        return self.is_set and self.meeting is not None and set(self.teams) != set(self.due)


def stage_name(stage: int) -> str:
    return {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}.get(stage, f"Last {stage}")


def tie_name(stage: int, slot: int) -> str:
    return "Third-place match" if (stage, slot) == THIRD_PLACE else stage_name(stage).removesuffix("s")


def bracket(
    seeds: Sequence[int], meetings: Mapping[tuple[int, int], Meeting], *, third_place: bool
) -> list[list[Tie]]:
    """Stage by stage. The best seeds meet last, and skip the first stage if it is not full."""
    places = [0]
    while len(places) < len(seeds):
        places = [each for place in places for each in (place, 2 * len(places) - 1 - place)]

    def tie(stage: int, slot: int, teams: Sequence[int | None], is_set: bool) -> Tie:
        due = tuple(sorted((team for team in teams if team is not None), key=seeds.index))
        return Tie(stage, slot, due, is_set, meetings.get((stage, slot)))

    stage, entering = len(places), [seeds[place] if place < len(seeds) else None for place in places]
    stages = [[tie(stage, slot, entering[2 * slot : 2 * slot + 2], True) for slot in range(stage // 2)]]
    while (stage := stage // 2) >= FINAL:
        pairs = list(zip(stages[-1][::2], stages[-1][1::2], strict=True))
        stages.append(
            [
                tie(stage, slot, [a.winner, b.winner], a.is_over and b.is_over)
                for slot, (a, b) in enumerate(pairs)
            ]
        )
    if third_place and len(seeds) > 3:
        stages[-1].append(tie(*THIRD_PLACE, [each.loser for each in stages[-2]], stages[-1][0].is_set))
    return stages
