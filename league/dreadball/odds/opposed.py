"""The rolls that one player makes against another."""

from django import forms

from league.core.game.odds import THEIR, Answer, FacesField, OddsForm, number, tick
from league.dreadball.odds.parts import (
    NOT_COUNTED,
    ROLLED,
    read_both,
    role_field,
    stat_field,
    tell_pool,
    tell_successes,
)
from rules.dreadball import odds
from rules.odds import MOST_DICE
from rules.refusal import Refusal

# One side's dice, and the stat that they must reach.
DiceAndStat = tuple[odds.Pool, int]


class OpposedForm(OddsForm):
    """A roll that can be dodged."""

    about = f"The two players ignore each other’s threat. {NOT_COUNTED}"
    role = role_field()
    their_role = role_field("Their role")
    their_speed = stat_field("Their Speed")
    threats = number("Threats on you", 0, 6)
    their_threats = number("Threats on them", 0, 6)
    coaching = number("Coaching dice", 0, MOST_DICE)
    their_coaching = number("Their coaching dice", 0, MOST_DICE)
    their_weaves = tick("They have Duck & Weave")
    rolled = FacesField("What you rolled", ROLLED)
    their_rolled = FacesField("What they rolled")

    def pool_of(
        self, prefix: str, test: odds.Test, others: odds.Pool | None = None, *, base: int = 3
    ) -> DiceAndStat:
        role, threats, coaching, stat = (
            self.cleaned_data[prefix + name] for name in ("role", "threats", "coaching", test.stat)
        )
        return odds.pool(test, role=role, base=base, threats=threats, coaching=coaching, others=others), stat

    def dodge(self, *, is_down: bool) -> DiceAndStat:
        others = {"for being down": -is_down, "for Duck & Weave": int(self.cleaned_data["their_weaves"])}
        return self.pool_of(THEIR, odds.DODGE, others)

    def pools(self) -> list[DiceAndStat]:
        """Ours, then theirs."""
        raise NotImplementedError

    def working(self) -> list[str]:
        return [tell_pool(who, *each) for who, each in zip(("You", "They"), self.pools(), strict=True)]

    @property
    def they_double_any_win(self) -> bool:
        return False

    def got(self) -> list[int]:
        sides = zip(("", THEIR), self.pools(), strict=True)
        return read_both([(self.cleaned_data[prefix + "rolled"], *side) for prefix, side in sides])

    def outcome(self) -> str:
        if not (got := self.got()):
            return ""
        ours, theirs = got
        is_double = odds.doubles(max(got), min(got)) or (theirs > ours and self.they_double_any_win)
        winner = f"{'you' if ours > theirs else 'they'} {'double it' if is_double else 'win'}"
        return f"{tell_successes(ours)} to {theirs}: {'a draw' if ours == theirs else winner}."

    def answer(self) -> Answer:
        ours, theirs = (odds.successes(odds.size(dice), stat) for dice, stat in self.pools())
        we, they = odds.opposed(ours, theirs), odds.opposed(theirs, ours)
        they_double = they.win if self.they_double_any_win else they.double
        chart = {"You double": we.double, "You only win": we.win - we.double, "A draw": we.draw}
        chart |= {"They only win": they.win - they_double, "They double": they_double}
        return Answer(
            self.working(),
            {"you win": we.win, "with a double": we.double, "a draw": we.draw},
            {"How it goes": chart},
            self.outcome(),
        )


class SlambackForm(OpposedForm):
    """A roll that can be dodged or slammed back."""

    their_strength = stat_field("Their Strength")
    reply = forms.ChoiceField(
        label="They answer with", choices={"dodge": "A dodge", "slam": "A slamback"}, initial="dodge"
    )
    is_down = tick("They are knocked down")
    their_pacifist = tick("They are a Pacifist")

    def their_reply(self) -> DiceAndStat:
        if self.cleaned_data["reply"] == "dodge":
            return self.dodge(is_down=self.cleaned_data["is_down"])
        if self.cleaned_data["their_pacifist"]:
            raise Refusal("A Pacifist never slams back, so they must dodge.")
        return self.pool_of(THEIR, odds.SLAM)


class StealForm(SlambackForm):
    title = "Steal"
    speed = stat_field("Speed")
    field_order = [
        *("role", "their_role", "speed", "their_speed", "reply", "their_strength"),
        *("threats", "their_threats", "coaching", "their_coaching"),
        *("is_down", "their_weaves", "their_pacifist"),
    ]

    def pools(self) -> list[DiceAndStat]:
        return [self.pool_of("", odds.STEAL), self.their_reply()]
