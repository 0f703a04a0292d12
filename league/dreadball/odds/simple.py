"""The rolls that one side makes alone."""

from typing import Any

from league.core.game.odds import Answer, FacesField, OddsForm, bars, number, tick
from league.dreadball.odds.parts import (
    NOT_COUNTED,
    ROLLED,
    injury_bars,
    role_field,
    stat_field,
    tell_hits,
    tell_pool,
    tell_successes,
)
from rules.dreadball import odds
from rules.odds import MOST_DICE


class TestForm(OddsForm):
    """A test against a number of successes."""

    test: odds.Test
    about = NOT_COUNTED
    role = role_field()
    threats = number("Threats", 0, 6)
    coaching = number("Coaching dice", 0, MOST_DICE)
    rolled = FacesField("What you rolled", ROLLED)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["rolled"] = self.fields.pop("rolled")

    def base(self) -> int:
        return 3

    def others(self) -> odds.Pool:
        return {}

    def answer(self) -> Answer:
        data, need = self.cleaned_data, self.cleaned_data.get("need", 1)
        dice = odds.pool(
            self.test,
            role=data["role"],
            base=self.base(),
            threats=data["threats"],
            coaching=data["coaching"],
            others=self.others(),
        )
        stat, outcome = data[self.test.stat], ""
        spread = odds.successes(odds.size(dice), stat)
        if data["rolled"]:
            got = odds.count_successes(data["rolled"], dice=odds.size(dice), stat=stat)
            outcome = (
                f"{tell_successes(got)}: "
                f"{'a double' if got >= 2 * need else 'it works' if got >= need else 'it fails'}."
            )
        success, double = odds.simple(spread, need=need)
        return Answer(
            [
                tell_pool(self.test.name, dice, stat),
                f"It needs {tell_successes(need)}, and {2 * need} are a double.",
            ],
            {"success": success, "a double": double, "failure": 1 - success},
            {"Successes": bars(spread)},
            outcome,
        )


class EvadeForm(TestForm):
    test, title = odds.EVADE, "Evade, dash, jump"
    about = f"The first of an action needs 1 success, the next 2, and so on. {TestForm.about}"
    speed = stat_field("Speed")
    need = number("Successes needed", 1, 10, least=1)


class PickUpForm(TestForm):
    test, title = odds.PICK_UP, "Pick up"
    skill = stat_field("Skill")
    sprinted = tick("After a sprint")

    def others(self) -> odds.Pool:
        return {"after a sprint": -self.cleaned_data["sprinted"]}


class ThrowForm(TestForm):
    test, title = odds.THROW, "Throw"
    skill = stat_field("Skill")
    hexes = number("Hexes", 3, 9, least=1)
    moved = tick("Moved first")
    at_goal = tick("At a strike hex")

    def base(self) -> int:
        return odds.throw_dice(self.cleaned_data["hexes"])

    def others(self) -> odds.Pool:
        return {"for moving": -self.cleaned_data["moved"], "at a strike hex": -self.cleaned_data["at_goal"]}


class CatchForm(TestForm):
    test, title = odds.CATCH, "Catch"
    skill = stat_field("Skill")
    thrown = number("The throw’s successes", 2, MOST_DICE)
    loose = tick("The pass is inaccurate, or the ball is scattering")
    safe_hands = tick("Has A Safe Pair of Hands")

    def base(self) -> int:
        return int(self.cleaned_data["thrown"])

    def others(self) -> odds.Pool:
        return {
            "for A Safe Pair of Hands": int(self.cleaned_data["loose"] and self.cleaned_data["safe_hands"])
        }


class StandUpForm(TestForm):
    test, title = odds.STAND_UP, "Stand up"
    speed = stat_field("Speed")


class ArmourForm(OddsForm):
    title = "Armour check"
    role = role_field()
    armour = stat_field("Armour")
    hits = number("Hits to cancel", 3, MOST_DICE, least=1)
    coaching = number("Coaching dice", 0, MOST_DICE)
    tough = tick("Has Can’t Feel a Thing")
    recovers = tick("Has Quick Recovery")
    rolled = FacesField("What you rolled", ROLLED)

    def answer(self) -> Answer:
        data, outcome = self.cleaned_data, ""
        dice, hits = (
            odds.pool(odds.ARMOUR, role=data["role"], coaching=data["coaching"]),
            data["hits"] - data["tough"],
        )
        hurt = odds.after_armour(hits, odds.successes(odds.size(dice), data["armour"]))
        hurt = odds.after_recovery(hurt, quickly=data["recovers"])
        if data["rolled"]:
            outcome = tell_hits(
                max(
                    0, hits - odds.count_successes(data["rolled"], dice=odds.size(dice), stat=data["armour"])
                ),
                recovers=data["recovers"],
            )
        working = [tell_pool(self.title, dice, data["armour"]), "Each success cancels a hit."]
        chances = {"unhurt": hurt[0], "in the Sin Bin": sum(hurt[1:-1]), "killed": hurt[-1]}
        return Answer(working, chances, {"What it does to the player": injury_bars(hurt)}, outcome)
