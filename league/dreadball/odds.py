"""DreadBall's odds pages."""

from typing import Any

from django import forms

from league.core.odds import THEIR, Answer, FacesField, Figure, OddsForm, bars, number, tick
from league.dreadball.present import present
from league.dreadball.sheets import hires_for, market_of
from league.season.models import Team
from rules import words
from rules.dice import Roll, check_faces
from rules.dreadball import odds
from rules.dreadball.content import ROLES, STATS
from rules.dreadball.hires import Hire
from rules.dreadball.team import Player
from rules.odds import MOST_DICE

ROLLED = "With the dice that sixes added, such as 6 4 2 5."
ABILITIES = {
    "grizzled": "grizzled",
    "tough": "cant-feel-a-thing",
    "fluid": "mind-like-water",
    "safe_hands": "a-safe-pair-of-hands",
}


def _role(label: str = "Role") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=[(each, each) for each in (*ROLES, odds.KEEPER)], initial="Jack"
    )


def _stat(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[(n, f"{n}+") for n in range(1, 7)], coerce=int, initial=4
    )


def _tell(who: str, dice: odds.Pool, stat: int) -> str:
    (_, base), *changes = dice.items()
    why = (
        f" ({', '.join([str(base), *(f'{words.signed(n)} {reason}' for reason, n in changes)])})"
        if changes
        else ""
    )
    return f"{who}: {words.dice(odds.size(dice))}{why}, at {stat}+."


def _successes(count: int) -> str:
    return words.count(count, "success", "successes")


class TestForm(OddsForm):
    """A test against a number of successes."""

    test: odds.Test
    about = "Rerolls, such as Lucky’s, are not counted."
    role = _role()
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
                f"{_successes(got)}: "
                f"{'a double' if got >= 2 * need else 'it works' if got >= need else 'it fails'}."
            )
        success, double = odds.simple(spread, need=need)
        return Answer(
            [_tell(self.test.name, dice, stat), f"It needs {_successes(need)}, and {2 * need} are a double."],
            {"success": success, "a double": double, "failure": 1 - success},
            {"Successes": bars(spread)},
            outcome,
        )


class EvadeForm(TestForm):
    test, title = odds.EVADE, "Evade, dash, jump"
    speed = _stat("Speed")
    need = number("Which one of this action", 1, 10, least=1)


class PickUpForm(TestForm):
    test, title = odds.PICK_UP, "Pick up"
    skill = _stat("Skill")
    sprinted = tick("After a sprint")

    def others(self) -> odds.Pool:
        return {"after a sprint": -self.cleaned_data["sprinted"]}


class ThrowForm(TestForm):
    test, title = odds.THROW, "Throw"
    skill = _stat("Skill")
    hexes = number("Hexes", 3, 9, least=1)
    moved = tick("He moved first")
    at_goal = tick("At a strike hex")

    def base(self) -> int:
        return odds.throw_dice(self.cleaned_data["hexes"])

    def others(self) -> odds.Pool:
        return {"for moving": -self.cleaned_data["moved"], "at a strike hex": -self.cleaned_data["at_goal"]}


class CatchForm(TestForm):
    test, title = odds.CATCH, "Catch"
    skill = _stat("Skill")
    thrown = number("The throw’s successes", 2, MOST_DICE)
    loose = tick("The pass is inaccurate, or the ball is scattering")
    safe_hands = tick("He has A Safe Pair of Hands")

    def base(self) -> int:
        return int(self.cleaned_data["thrown"])

    def others(self) -> odds.Pool:
        return {
            "for A Safe Pair of Hands": int(self.cleaned_data["loose"] and self.cleaned_data["safe_hands"])
        }


class StandUpForm(TestForm):
    test, title = odds.STAND_UP, "Stand up"
    speed = _stat("Speed")


class OpposedForm(OddsForm):
    test: odds.Test
    about = "Leave out of the threats the two players themselves. Rerolls, such as Lucky’s, are not counted."
    role = _role()
    their_role = _role("Their role")
    strength = _stat("Strength")
    their_strength = _stat("Their Strength")
    speed = _stat("Speed")
    their_speed = _stat("Their Speed")
    threats = number("Threats on you", 0, 6)
    their_threats = number("Threats on them", 0, 6)
    coaching = number("Coaching dice", 0, MOST_DICE)
    their_coaching = number("Their coaching dice", 0, MOST_DICE)
    reply = forms.ChoiceField(
        label="They answer with", choices={"dodge": "A dodge", "slam": "A slamback"}, initial="dodge"
    )
    is_down = tick("They are knocked down")
    rolled = FacesField("What you rolled", ROLLED)
    their_rolled = FacesField("What they rolled")

    def pool_of(self, prefix: str, test: odds.Test, others: odds.Pool | None = None) -> tuple[odds.Pool, int]:
        role, threats, coaching, stat = (
            self.cleaned_data[prefix + name] for name in ("role", "threats", "coaching", test.stat)
        )
        return odds.pool(test, role=role, threats=threats, coaching=coaching, others=others), stat

    def pools(self) -> list[tuple[odds.Pool, int]]:
        if self.cleaned_data["reply"] == "slam":
            return [self.pool_of("", self.test), self.pool_of(THEIR, odds.SLAM)]
        down = {"for being down": -self.cleaned_data["is_down"]}
        return [self.pool_of("", self.test), self.pool_of(THEIR, odds.DODGE, down)]

    def got(self) -> list[int]:
        """Each side's successes, once both rolls are typed in."""
        rolls = [
            (self.cleaned_data[prefix + "rolled"], *each)
            for prefix, each in zip(("", THEIR), self.pools(), strict=True)
        ]
        if not any(faces for faces, *_ in rolls) or any(
            odds.size(dice) and not faces for faces, dice, _ in rolls
        ):
            return []
        return [odds.count_successes(faces, dice=odds.size(dice), stat=stat) for faces, dice, stat in rolls]

    def answer(self) -> Answer:
        pools, outcome = self.pools(), ""
        ours, theirs = (odds.successes(odds.size(dice), stat) for dice, stat in pools)
        we, they = odds.opposed(ours, theirs), odds.opposed(theirs, ours)
        if got := self.got():
            winner = (
                f"{'you' if got[0] > got[1] else 'they'} "
                f"{'double it' if odds.doubles(max(got), min(got)) else 'win'}"
            )
            outcome = f"{_successes(got[0])} to {got[1]}: {'a draw' if got[0] == got[1] else winner}."
        chart = {"You double": we.double, "You win": we.win - we.double, "A draw": we.draw}
        chart |= {"They win": they.win - they.double, "They double": they.double}
        return Answer(
            [_tell(who, *each) for who, each in zip(("You", "They"), pools, strict=True)],
            {"you win": we.win, "with a double": we.double, "a draw": we.draw},
            {"How it goes": chart},
            outcome,
        )


class StealForm(OpposedForm):
    test, title = odds.STEAL, "Steal"
    strength = None  # type: ignore[assignment]


def _injury_bars(spread: list[float]) -> dict[str, float]:
    return dict(zip(("Unhurt", "1 turn out", "2 turns out", "3 turns out", "Killed"), spread, strict=True))


def _tell_hits(hits: int) -> str:
    fate = (
        "killed"
        if hits >= odds.KILLED
        else f"{words.count(hits, 'turn')} in the Sin Bin"
        if hits
        else "unhurt"
    )
    return f"{words.count(hits, 'hit')}: {fate}."


class SlamForm(OpposedForm):
    test, title = odds.SLAM, "Slam"
    speed = None  # type: ignore[assignment]
    armour = _stat("Armour")
    their_armour = _stat("Their Armour")
    moved = tick("You moved up to them")
    tough = tick("You have Can’t Feel a Thing")
    their_tough = tick("They have Can’t Feel a Thing")
    their_grizzled = tick("They are Grizzled")
    their_fluid = tick("They have Mind Like Water")
    armour_rolled = FacesField("The loser’s armour check, after a double")
    field_order = [
        *(
            "role",
            "their_role",
            "strength",
            "their_strength",
            "armour",
            "their_armour",
            "reply",
            "their_speed",
        ),
        *("threats", "their_threats", "coaching", "their_coaching", "moved", "is_down", "tough"),
        *("their_tough", "their_grizzled", "their_fluid"),
    ]

    @property
    def slams_back(self) -> bool:
        return bool(self.cleaned_data["reply"] == "slam" or self.cleaned_data["their_fluid"])

    def pools(self) -> list[tuple[odds.Pool, int]]:
        data = self.cleaned_data
        ours = self.pool_of(
            "", odds.SLAM, {"for moving up": int(data["moved"]), "against Grizzled": -data["their_grizzled"]}
        )
        if data["their_fluid"]:
            return [ours, ({"to start": odds.size(ours[0])}, data["their_speed"])]
        return [ours, super().pools()[1]]

    def armour_of(self, prefix: str) -> tuple[int, int, int]:
        """Its dice, its stat and its free successes."""
        role, stat, tough = (self.cleaned_data[prefix + name] for name in ("role", "armour", "tough"))
        return odds.size(odds.pool(odds.ARMOUR, role=role)), stat, int(tough)

    def answer(self) -> Answer:
        slam = super().answer()
        ours, theirs = (odds.successes(odds.size(dice), stat) for dice, stat in self.pools())
        hurt = {}
        for prefix, winner, loser in ((THEIR, ours, theirs), ("", theirs, ours))[: 1 + self.slams_back]:
            dice, stat, free = self.armour_of(prefix)
            hurt[prefix] = odds.injuries(winner, loser, odds.successes(dice, stat), free=free)
            whose = "Their" if prefix else "Your"
            slam.charts[f"What it does to {'them' if prefix else 'you'}"] = _injury_bars(hurt[prefix])
            slam.working.append(
                f"{whose} armour check: {words.dice(dice)} at {stat}+{', and a free success' * free}."
            )
        chances = {"you win": slam.chances["you win"], "double": slam.chances["with a double"]}
        chances |= {"hurt them": sum(hurt[THEIR][1:]), "kill them": hurt[THEIR][-1]}
        return Answer(slam.working, chances, slam.charts, f"{slam.outcome} {self.injury()}".strip())

    def injury(self) -> str:
        got = self.got()
        if not got or not odds.doubles(max(got), min(got)) or (got[1] > got[0] and not self.slams_back):
            return ""
        dice, stat, free = self.armour_of(THEIR if got[0] > got[1] else "")
        if not (faces := self.cleaned_data["armour_rolled"]):
            return f"Now the armour check: {words.dice(dice)} at {stat}+."
        return _tell_hits(
            odds.hits(max(got), min(got), odds.count_successes(faces, dice=dice, stat=stat) + free)
        )


class ArmourForm(OddsForm):
    title = "Armour check"
    role = _role()
    armour = _stat("Armour")
    hits = number("Hits to cancel", 3, MOST_DICE, least=1)
    coaching = number("Coaching dice", 0, MOST_DICE)
    tough = tick("He has Can’t Feel a Thing")
    rolled = FacesField("What you rolled", ROLLED)

    def answer(self) -> Answer:
        data, outcome = self.cleaned_data, ""
        dice, hits = (
            odds.pool(odds.ARMOUR, role=data["role"], coaching=data["coaching"]),
            data["hits"] - data["tough"],
        )
        hurt = odds.after_armour(hits, odds.successes(odds.size(dice), data["armour"]))
        if data["rolled"]:
            outcome = _tell_hits(
                max(0, hits - odds.count_successes(data["rolled"], dice=odds.size(dice), stat=data["armour"]))
            )
        working = [_tell(self.title, dice, data["armour"]), "Each success cancels a hit."]
        chances = {"unhurt": hurt[0], "in the Sin Bin": sum(hurt[1:-1]), "killed": hurt[-1]}
        return Answer(working, chances, {"What it does to him": _injury_bars(hurt)}, outcome)


class RefereeForm(OddsForm):
    title = "Referee check"
    is_near = tick("The referee is within 7 hexes")
    rolled = FacesField("What you rolled")

    def answer(self) -> Answer:
        dice, outcome = 1 + self.cleaned_data["is_near"], ""
        spread = odds.referee(dice)
        fates = ("Stays on", "1 turn out", "2 turns out", "3 turns out", "Out for the match")
        if faces := self.cleaned_data["rolled"]:
            check_faces(Roll(tuple(faces)), dice=dice)
            outcome = f"{fates[min(odds.turns_off(faces), odds.SENT_OFF)]}."
        return Answer(
            [
                f"{words.dice(dice).capitalize()}. The faces under 4 are summed, "
                "for that many turns in the Sin Bin."
            ],
            {"stays on": spread[0], "in the Sin Bin": sum(spread[1:-1]), "out for the match": spread[-1]},
            {"What the referee does": dict(zip(fates, spread, strict=True))},
            outcome,
        )


FORMS: dict[str, type[OddsForm]] = {
    "evade": EvadeForm,
    "pick-up": PickUpForm,
    "throw": ThrowForm,
    "catch": CatchForm,
    "slam": SlamForm,
    "steal": StealForm,
    "stand-up": StandUpForm,
    "armour": ArmourForm,
    "referee": RefereeForm,
}


def figures(team: Team) -> dict[str, list[Figure]]:
    match, cast = team.next_match, {}
    market = market_of(match) if match else None
    for each in match.teams.values() if match else [team]:
        hires = [hire for hire in hires_for(match, each, market) if hire.plays] if match else []
        cast[each.name] = [
            *(_figure(player, str(player)) for player in present(each.roster).roster),
            *(_figure(hire, hire.name) for hire in hires),
        ]
    return cast


def _figure(him: Player | Hire, name: str) -> Figure:
    values: dict[str, Any] = {stat: getattr(him, stat) for stat in (*STATS, "armour")}
    values |= {field: key in him.abilities for field, key in ABILITIES.items()}
    values["role"] = odds.KEEPER if "keeper" in him.abilities else him.role
    return Figure(str(him.id), name if values["role"] in name else f"{name}, {values['role']}", values)
