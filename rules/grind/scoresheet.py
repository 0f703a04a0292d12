"""A match in progress: the clock, the dice pools and the goals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from rules import words
from rules.grind.report import EXTRA_TIME, MOST_IN_A_PERIOD, PERIODS, ROUNDS_IN_A_PERIOD, Goal, Report
from rules.grind.steamjacks import TEAM, Steamjack
from rules.refusal import Refusal
from rules.results import SIDES, Side, other

ACTION_DICE = 10


@dataclass(frozen=True, kw_only=True)
class Opening:
    """Who has the first turn of the match, or of sudden death."""

    side: Side
    tap: Literal["opening"] = "opening"


@dataclass(frozen=True, kw_only=True)
class Scored:
    """`side` put the Grinder in the pit."""

    side: Side
    steamjack: int | None = None
    is_own_goal: bool = False
    tap: Literal["goal"] = "goal"


@dataclass(frozen=True, kw_only=True)
class ActionDice:
    count: int
    tap: Literal["action-dice"] = "action-dice"


@dataclass(frozen=True, kw_only=True)
class PowerDie:
    side: Side
    tap: Literal["power-die"] = "power-die"


@dataclass(frozen=True, kw_only=True)
class Clock:
    tap: Literal["end-turn", "end-period"]


Tap = Opening | Scored | ActionDice | PowerDie | Clock


class Scoreboard:
    def __init__(
        self,
        names: Mapping[Side, str],
        load_outs: Mapping[Side, Sequence[Steamjack]],
        log: Iterable[Tap] = (),
    ) -> None:
        self.names, self.load_outs, self.is_over = names, load_outs, False
        self.goals: list[Goal] = []
        self._begin(1, "home")
        self.story = [self.play(tap) for tap in log]

    @property
    def active(self) -> Side:
        return other(self.opener) if self.turns_ended % 2 else self.opener

    @property
    def round(self) -> int:
        """Within the period."""
        return self.turns_ended // 2 + 1

    @property
    def is_sudden_death(self) -> bool:
        return self.period == EXTRA_TIME

    @property
    def may_choose_opener(self) -> bool:
        return self.period != 2 and not (self.turns_ended or self.spent or any(self.well.values()))

    @property
    def standing(self) -> str:
        home, away = map(self.score, SIDES)
        if home == away:
            return f"Level at {home}–{away}"
        team = self.names["home" if home > away else "away"]
        return f"{team} {'win' if self.is_over else 'lead'} {max(home, away)}–{min(home, away)}"

    def score(self, side: Side) -> int:
        return sum(goal.counts_for == side for goal in self.goals)

    def power_dice(self, side: Side) -> int:
        """In hand: one for each of that side's turns that has begun, less those in the well."""
        taken = (self.turns_ended + 1 + (side == self.opener)) // 2
        return (ROUNDS_IN_A_PERIOD if self.is_sudden_death else taken) - self.well[side]

    def action_dice(self, side: Side) -> int:
        return ACTION_DICE - self.spent if side == self.active else self.spent

    def report(self) -> Report:
        return Report(
            home_score=self.score("home"),
            away_score=self.score("away"),
            sudden_death=self.is_sudden_death and self.is_over,
            goals=tuple(self.goals),
        )

    def play(self, tap: Tap) -> str:
        """Plays one tap, and tells what it did."""
        # A phone with no signal cannot know that the match has ended.
        if self.is_over and isinstance(tap, Clock):
            return f"The match was already over. {self.standing}."
        if self.is_over:
            raise Refusal(f"The match is over. {self.standing}. If that is wrong, undo the last tap.")
        match tap:
            case Opening():
                if not self.may_choose_opener:
                    raise Refusal("Who opens is chosen before the first turn, or as sudden death begins.")
                self.opener = tap.side
                return f"{self.names[tap.side]} have the first turn."
            case Scored():
                return self._goal(tap)
            case ActionDice():
                team, left = self.names[self.active], self.action_dice(self.active)
                if not 1 <= tap.count <= left:
                    raise Refusal(f"{team} have {words.count(left, 'action die', 'action dice')} left.")
                self.spent += tap.count
                spent = words.count(tap.count, "action die", "action dice")
                return f"{team} spent {spent}, and have {left - tap.count} left."
            case PowerDie():
                if not self.power_dice(tap.side):
                    raise Refusal(f"{self.names[tap.side]} have no power die in hand.")
                self.well[tap.side] += 1
                return f"A power die of {self.names[tap.side]} went to the well."
            case Clock():
                return self._end_turn() if tap.tap == "end-turn" else self._end_period()
            case _:
                assert_never(tap)

    def _begin(self, period: int, opener: Side) -> None:
        self.period, self.opener, self.turns_ended, self.spent = period, opener, 0, 0
        self.well = dict.fromkeys(SIDES, 0)

    def _goal(self, tap: Scored) -> str:
        if tap.steamjack not in (None, *range(1, len(TEAM) + 1)):
            raise Refusal(f"A team’s steamjacks are numbered 1 to {len(TEAM)}.")
        self.goals.append(
            Goal(by=tap.side, steamjack=tap.steamjack, period=self.period, is_own_goal=tap.is_own_goal)
        )
        team = self.names[tap.side]
        who = f"{self.load_outs[tap.side][tap.steamjack - 1]} of {team}" if tap.steamjack else team
        told = f"{who} scored{' an own goal' if tap.is_own_goal else ''}."
        if tap.side != self.active:
            told += f" It was the turn of {self.names[self.active]}: if that had ended, undo this and end it."
        self.is_over = self.is_sudden_death
        return f"{told} {f'{self.standing} in sudden death.' if self.is_over else self._end_turn()}"

    def _end_turn(self) -> str:
        if self.turns_ended + 1 == MOST_IN_A_PERIOD and not self.is_sudden_death:
            return self._end_period()
        self.turns_ended, self.spent = self.turns_ended + 1, 0
        self.well[self.active] = 0
        return f"The turn passed to {self.names[self.active]}."

    def _end_period(self) -> str:
        if self.is_sudden_death:
            raise Refusal("Sudden death has no clock: it lasts until the first goal.")
        told = f"The {PERIODS[self.period].lower()} ended."
        if self.period == 2 and self.score("home") != self.score("away"):
            self.is_over = True
            return f"{told} {self.standing}."
        self._begin(self.period + 1, other(self.opener))
        then = "The next goal wins" if self.is_sudden_death else f"{self.names[self.opener]} open the second"
        return f"{told} {self.standing}. {then}."
