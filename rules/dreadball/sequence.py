"""The order of the post-match sequence, read off a team's unused grants."""

from rules.dreadball.grants import Award, Chance, Death, Revenue
from rules.dreadball.team import Player, Team
from rules.refusal import Refusal

AWARD, ADVANCE, REVENUE, DEAD = "award", "advance", "revenue", "dead"
TO_DO = {
    AWARD: "Draw the Man of the Match",
    ADVANCE: "Roll for advancement",
    REVENUE: "Roll for revenue",
    DEAD: "Revive or sell the dead",
}


def rank_cost(rank: int, *, xp_per_rank: int) -> int:
    """Reaching rank n costs n XP."""
    return rank * xp_per_rank


def advancing(team: Team) -> list[Player]:
    """Those who can afford a rank and have not had one from this match."""
    return [
        player
        for chance in team.all_granted(Chance)
        for player in team.roster
        if player.id in chance.players
        and player.xp >= rank_cost(player.rank + 1, xp_per_rank=chance.xp_per_rank)
    ]


def due(team: Team) -> str | None:
    """The step that the team must take next. Buying is never due, only allowed."""
    if team.granted(Award):
        return AWARD
    if advancing(team):
        return ADVANCE
    if team.granted(Revenue):
        return REVENUE
    if team.granted(Death):
        return DEAD
    return None


def require(team: Team, step: str | None) -> None:
    """Refuses a step out of its turn. None is the turn to buy, which comes last."""
    now = due(team)
    if now == step:
        return
    order = [*TO_DO, None]
    if now is not None and order.index(now) < order.index(step):
        raise Refusal(f"{TO_DO[now]} first.")
    raise Refusal("That step has been taken already, or this match did not earn it.")
