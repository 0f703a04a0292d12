"""The rolls that the referee has a part in."""

from league.core.game.odds import Answer, FacesField, OddsForm, number, tick
from league.dreadball.odds.parts import NOT_COUNTED, ROLLED, read_both, role_field, tell_pool, tell_successes
from rules import words
from rules.dice import Roll, check_faces
from rules.dreadball import odds
from rules.odds import MOST_DICE

FATES = ("Stays on", "1 turn out", "2 turns out", "3 turns out", "Out for the match")
# By the dice of the check that follows.
DISTRACTIONS = {
    0: "the referee is distracted, and there is no check",
    1: "the referee is distracted, and checks your player with 1 die",
    2: "the referee keeps calm, and checks a player of yours with 2 dice",
    None: "the referee keeps calm, and your player is out for the match",
}


def tell_check(faces: list[int], *, dice: int) -> str:
    if not faces:
        return ""
    check_faces(Roll(tuple(faces)), dice=dice)
    return f"{FATES[min(odds.turns_off(faces), odds.SENT_OFF)]}."


class RefereeForm(OddsForm):
    title = "Referee check"
    is_near = tick("The referee is within 7 hexes")
    rolled = FacesField("What you rolled")

    def answer(self) -> Answer:
        dice = 1 + self.cleaned_data["is_near"]
        spread = odds.referee(dice)
        return Answer(
            [
                f"{words.dice(dice).capitalize()}. The faces under 4 are summed, "
                "for that many turns in the Sin Bin."
            ],
            {"stays on": spread[0], "in the Sin Bin": sum(spread[1:-1]), "out for the match": spread[-1]},
            {"What the referee does": dict(zip(FATES, spread, strict=True))},
            tell_check(self.cleaned_data["rolled"], dice=dice),
        )


class DistractForm(OddsForm):
    title = "Distract the Ref"
    about = (
        "We could not source how near the player must stand, so these chances take the referee to be within "
        f"7 hexes of whoever is checked. {NOT_COUNTED}"
    )
    role = role_field()
    coaching = number("Coaching dice", 0, MOST_DICE)
    referee_threats = number("Threats on the referee", 0, 6, help="From your other players.")
    rolled = FacesField("What you rolled", ROLLED)
    referee_rolled = FacesField("What the referee rolled")
    check_rolled = FacesField("The referee check, if there is one")

    def pools(self) -> tuple[odds.Pool, odds.Pool]:
        data = self.cleaned_data
        ours = odds.pool(odds.DISTRACT, role=data["role"], coaching=data["coaching"])
        return ours, odds.remain_calm(data["referee_threats"])

    def outcome(self) -> str:
        data, (ours, referees) = self.cleaned_data, self.pools()
        got = read_both(
            [(data["rolled"], ours, odds.DISTRACT_ON), (data["referee_rolled"], referees, odds.DISTRACT_ON)]
        )
        if not got:
            return ""
        dice = odds.check_after_distracting(*got)
        check = tell_check(data["check_rolled"], dice=dice) if dice else ""
        return f"{tell_successes(got[0])} to {got[1]}: {DISTRACTIONS[dice]}. {check}".strip()

    def answer(self) -> Answer:
        pools = self.pools()
        ours, referees = (odds.successes(odds.size(dice), odds.DISTRACT_ON) for dice in pools)
        we, referee = odds.opposed(ours, referees), odds.opposed(referees, ours)
        cost = odds.distraction(ours, referees)
        chart = {"You double": we.double, "You only win, or draw": we.win - we.double + we.draw}
        chart |= {
            "The referee only wins": referee.win - referee.double,
            "The referee doubles": referee.double,
        }
        return Answer(
            [
                tell_pool("You", pools[0], odds.DISTRACT_ON),
                tell_pool("The referee", pools[1], odds.DISTRACT_ON),
                "A draw or better distracts the referee. A check of 1 die follows, unless you double.",
                "If you lose, the check has 2 dice. Against a double, your player is out for the match.",
            ],
            {
                "distracted": we.win + we.draw,
                "in the Sin Bin": sum(cost[1:-1]),
                "out for the match": cost[-1],
            },
            {"How it goes": chart, "What it costs you": dict(zip(FATES, cost, strict=True))},
            self.outcome(),
        )
