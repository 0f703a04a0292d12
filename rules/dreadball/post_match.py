"""The Man of the Match, revenue and the dead."""

from uuid import UUID

from rules.dice import Roll, check_faces, check_total
from rules.dreadball import sequence
from rules.dreadball.entries import (
    Awarded,
    AwardedToHire,
    RevenueBanked,
    RevivalRolled,
    Revived,
    Sold,
    TeamEntry,
)
from rules.dreadball.grants import Award, Death, Revenue
from rules.dreadball.team import DEAD, Team
from rules.refusal import Refusal


def award_due(team: Team) -> Award:
    sequence.require(team, sequence.AWARD)
    return team.all_granted(Award)[0]


def name_man_of_the_match(team: Team, *, player: UUID, by_app: bool = False) -> list[TeamEntry]:
    award = award_due(team)
    for hire in award.hires:
        if hire.id == player:
            return [AwardedToHire(match=award.match, name=hire.name, by_app=by_app)]
    if player not in award.candidates:
        raise Refusal(
            f"The Man of the Match must have played and be alive, which rules out {team.player(player)}."
        )
    return [Awarded(match=award.match, player=player, xp=award.xp, by_app=by_app)]


def revenue_due(team: Team) -> Revenue:
    sequence.require(team, sequence.REVENUE)
    return team.all_granted(Revenue)[0]


def bank_revenue(team: Team, *, roll: Roll | int) -> list[TeamEntry]:
    """`roll` is the faces, or just their total."""
    revenue = revenue_due(team)
    if isinstance(roll, int):
        check_total(roll, dice=revenue.dice)
        return [RevenueBanked(match=revenue.match, dice=revenue.dice, faces=(), by_app=False, amount=roll)]
    check_faces(roll, dice=revenue.dice)
    return [
        RevenueBanked(
            match=revenue.match,
            dice=revenue.dice,
            faces=roll.faces,
            by_app=roll.by_app,
            amount=sum(roll.faces),
        )
    ]


def death_due(team: Team, player: UUID) -> Death:
    sequence.require(team, sequence.DEAD)
    for death in deaths_to_settle(team):
        if death.player == player:
            return death
    if team.player(player).status == DEAD:
        raise Refusal("In this league the dead are settled in shirt order.")
    raise Refusal(f"{team.player(player)} is not dead.")


def deaths_to_settle(team: Team) -> list[Death]:
    """Those that may be settled now."""
    earliest = {death.player: death for death in reversed(team.all_granted(Death))}
    deaths = sorted(earliest.values(), key=lambda death: team.players[death.player].number)
    return deaths[:1] if deaths and deaths[0].in_shirt_order else deaths


def may_afford(death: Death, *, cash: int) -> bool:
    """Until the die is rolled, at its lowest. Revenue comes before the dead, so none is still to come."""
    return death.cost + (death.face or 1) <= cash


def must_revive(death: Death, *, cash: int) -> bool:
    return death.roll_binds and death.price is not None and death.price <= cash


def roll_revival(team: Team, *, player: UUID, roll: Roll) -> list[TeamEntry]:
    death = death_due(team, player)
    if death.face is not None:
        raise Refusal(f"The die for {team.player(player)} is rolled already: a {death.face}.")
    check_faces(roll, dice=1)
    return [RevivalRolled(match=death.match, player=player, face=roll.faces[0], by_app=roll.by_app)]


def revive(team: Team, *, player: UUID) -> list[TeamEntry]:
    """The price is the cost of the player's position, plus one die."""
    death = death_due(team, player)
    if death.price is None:
        raise Refusal(f"Roll the die for {team.player(player)} first.")
    if death.price > team.cash:
        raise Refusal(
            f"Reviving {team.player(player)} costs {death.price}mc, and the team has {team.cash}mc."
        )
    return [Revived(match=death.match, player=player, price=death.price)]


def sell(team: Team, *, player: UUID, cash_held: int = 0) -> list[TeamEntry]:
    death = death_due(team, player)
    if must_revive(death, cash=team.cash - cash_held):
        raise Refusal("In this league, rolling for a revival means paying for it if the team can.")
    return [Sold(match=death.match, player=player, price=death.sale_price)]
