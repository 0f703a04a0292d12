from django.http import HttpRequest
from ninja import Field, Query, Schema

from league.core.api.operations import Operations
from rules.grind.dice import Dice
from rules.grind.steamjacks import MOST_BOOST_DICE
from rules.odds import MOST_DICE, at_least, tidy

operations = Operations("Grind")


class GrindRoll(Schema):
    action: int = Field(0, ge=0, le=MOST_DICE)
    boost: int = Field(0, ge=0, le=MOST_BOOST_DICE)
    power: int = Field(0, ge=0, le=MOST_DICE)
    need: int = Field(ge=0, description="Strikes needed.")


class GrindOdds(Schema):
    success: float


@operations.read("/odds/grind")
def grind_odds(request: HttpRequest, roll: Query[GrindRoll]) -> GrindOdds:
    """The chance, from 0 to 1, of at least that many strikes."""
    strikes = Dice(action=roll.action, boost=roll.boost, power=roll.power).strikes()
    return GrindOdds(success=tidy(at_least(strikes, roll.need)))
