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
