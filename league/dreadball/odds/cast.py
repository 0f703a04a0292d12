"""The players whose figures can fill in the forms."""

from typing import Any

from league.core.odds import Figure
from league.dreadball.match_sheets import hires_for, market_of
from league.dreadball.present import present
from league.season.models import Team
from rules.dreadball import odds
from rules.dreadball.content import STATS
from rules.dreadball.hires import Hire
from rules.dreadball.team import Player

ABILITIES = {
    "grizzled": "grizzled",
    "tough": "cant-feel-a-thing",
    "fluid": "mind-like-water",
    "safe_hands": "a-safe-pair-of-hands",
}


def figures(team: Team) -> dict[str, list[Figure]]:
    match, cast = team.next_match, {}
    market = market_of(match) if match else None
    for each in match.teams.values() if match else [team]:
        hires = [hire for hire in hires_for(match, each, market) if hire.plays] if match else []
        cast[each.name] = [
            *(_figure(player, str(player)) for player in present(each).roster),
            *(_figure(hire, hire.name) for hire in hires),
        ]
    return cast


def _figure(him: Player | Hire, name: str) -> Figure:
    values: dict[str, Any] = {stat: getattr(him, stat) for stat in (*STATS, "armour")}
    values |= {field: key in him.abilities for field, key in ABILITIES.items()}
    values["role"] = odds.KEEPER if "keeper" in him.abilities else him.role
    return Figure(str(him.id), name if values["role"] in name else f"{name}, {values['role']}", values)
