from typing import Any

from league.core.write import Caller
from league.dreadball.actions.hires import may_hire_for
from league.dreadball.actions.matches import still_bidding, with_free_agents
from league.dreadball.match_sheets import market_of
from league.season.models import Match
from league.season.results import earlier_matches
from league.season.steps import may_take_steps


def hold_ups(caller: Caller, match: Match) -> dict[str, Any]:
    """What both teams must settle before this match can kick off."""
    if match.has_kicked_off:
        return {}
    earlier, due = earlier_matches(match), [team for team in match.engaged if team.due]
    market = market_of(match) if match.round else None
    bidding, unsettled = still_bidding(match, market), with_free_agents(match, market)
    purses = [market.purses[team.pk] for team in match.teams.values()] if market else []
    return {
        "is_held_up": bool(earlier or due or bidding),
        "bidding": bidding,
        "agreed": [purse.team for purse in purses if purse.waives],
        "may_agree": any(may_hire_for(caller, match, purse.team) for purse in purses if not purse.waives),
        "with_free_agents": unsettled,
        "may_settle": any(may_hire_for(caller, match, team) for team in unsettled),
        "earlier": [(each, any(map(caller.may_act_for, each.engaged))) for each in earlier],
        "due": [(team, may_take_steps(caller, team)) for team in due],
        "to_roll_for": sorted({*due, *(each.engaged[0] for each in earlier if each.is_walkover)}, key=str),
    }
