from django.http import HttpRequest
from ninja import Field, Query, Schema

from league.core.api.operations import Operations
from rules.dreadball import odds
from rules.odds import MOST_DICE, tidy
from rules.refusal import Refusal

operations = Operations("DreadBall")


class Roll(Schema):
    dice: int = Field(ge=0, le=MOST_DICE)
    stat: int = Field(ge=1, le=6, description="4 means 4+.")
    need: int | None = Field(None, ge=1, le=MOST_DICE, description="Successes needed: 1 if left out.")
    against_dice: int | None = Field(None, ge=0, le=MOST_DICE)
    against_stat: int | None = Field(None, ge=1, le=6)


class SimpleOdds(Schema):
    success: float
    double: float


class OpposedOdds(Schema):
    win: float
    double: float
    draw: float


@operations.read("/odds/dreadball")
def dreadball_odds(request: HttpRequest, roll: Query[Roll]) -> SimpleOdds | OpposedOdds:
    """The chances of a test, each from 0 to 1.

    A double is a success, or a win, too.
    """
    ours = odds.successes(roll.dice, roll.stat)
    if roll.against_dice is None and roll.against_stat is None:
        success, double = odds.simple(ours, need=roll.need or 1)
        return SimpleOdds(success=tidy(success), double=tidy(double))
    if roll.against_dice is None or roll.against_stat is None or roll.need:
        raise Refusal("An opposed test takes both against_dice and against_stat, and no need.")
    chances = odds.opposed(ours, odds.successes(roll.against_dice, roll.against_stat))
    return OpposedOdds(**{name: tidy(chance) for name, chance in vars(chances).items()})


class Blow(Schema):
    dice: int = Field(ge=0, le=MOST_DICE)
    stat: int = Field(ge=1, le=6, description="4 means 4+.")
    against_dice: int = Field(
        ge=0, le=MOST_DICE, description="0 for a throw from behind, which is not dodged."
    )
    against_stat: int = Field(ge=1, le=6)
    armour_dice: int = Field(ge=0, le=MOST_DICE)
    armour_stat: int = Field(ge=1, le=6)
    armour_free: int = Field(0, ge=0, le=1, description="1 with Can't Feel a Thing.")


class InjuryOdds(OpposedOdds):
    hurt: float
    killed: float


@operations.read("/odds/dreadball/injury")
def dreadball_injury_odds(request: HttpRequest, blow: Query[Blow]) -> InjuryOdds:
    """The chances of a slam, a stomp or a throw at a player, through to the target's armour check.

    A double is a win too, and a player who is killed is hurt too.
    """
    ours, theirs = odds.successes(blow.dice, blow.stat), odds.successes(blow.against_dice, blow.against_stat)
    hits = odds.injuries(
        ours, theirs, odds.successes(blow.armour_dice, blow.armour_stat), free=blow.armour_free
    )
    chances = vars(odds.opposed(ours, theirs)) | {"hurt": sum(hits[1:]), "killed": hits[-1]}
    return InjuryOdds(**{name: tidy(chance) for name, chance in chances.items()})


class Distraction(Schema):
    dice: int = Field(ge=0, le=MOST_DICE, description="3, or 4 for a Guard, and any coaching dice.")
    against_dice: int = Field(3, ge=1, le=3, description="The referee's: 3, less 1 a threat, down to 1.")


class DistractionOdds(Schema):
    distracted: float
    double: float
    sin_bin: float
    sent_off: float


@operations.read("/odds/dreadball/distract")
def dreadball_distract_odds(request: HttpRequest, roll: Query[Distraction]) -> DistractionOdds:
    """The chances of Distract the Ref, and of what it costs, with the referee within 7 hexes.

    A draw, a win and a double all distract the referee.
    """
    ours, referees = (odds.successes(dice, odds.DISTRACT_ON) for dice in (roll.dice, roll.against_dice))
    we, cost = odds.opposed(ours, referees), odds.distraction(ours, referees)
    return DistractionOdds(
        distracted=tidy(we.win + we.draw),
        double=tidy(we.double),
        sin_bin=tidy(sum(cost[1:-1])),
        sent_off=tidy(cost[-1]),
    )
