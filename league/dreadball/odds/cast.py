"""The players whose figures can fill in the forms."""

from collections.abc import Iterator
from typing import Any

from league.core.game.odds import Figure
from league.core.models import Entrant
from league.dreadball.queries.matches import hires_for, market_of
from league.dreadball.queries.team_state import read_team
from league.season.models import Match, Team
from rules.dreadball import odds
from rules.dreadball.content import PRIMA_DONNA_ARMOUR, STATS, STRIKER, may_be_a_striker
from rules.dreadball.hires import Hire
from rules.dreadball.team import Player

ABILITIES = {
    "grizzled": "grizzled",
    "tough": "cant-feel-a-thing",
    "fluid": "mind-like-water",
    "safe_hands": "a-safe-pair-of-hands",
    "weaves": "duck-weave",
    "recovers": "quick-recovery",
    "pacifist": "pacifist",
    "runs_in": "does-this-hurt",
    "rolls_away": "roll",
}


def figures(entrant: Entrant) -> dict[str, list[Figure]]:
    team = Team.objects.select_related("competition").get(pk=entrant.pk)
    match, cast = Match.objects.next_for(team), {}
    market = market_of(match) if match else None
    for each in match.teams.values() if match else [team]:
        hires = [hire for hire in hires_for(match, each, market) if hire.plays] if match else []
        cast[each.name] = [
            *(one for own in read_team(each).roster for one in _figures(own, str(own), own.position_name)),
            *(one for hire in hires for one in _figures(hire, hire.name)),
        ]
    return cast


def _figures(player: Player | Hire, name: str, position_name: str = "") -> Iterator[Figure]:
    values: dict[str, Any] = {stat: getattr(player, stat) for stat in (*STATS, "armour")}
    values |= {field: key in player.abilities for field, key in ABILITIES.items()}
    values["role"] = odds.KEEPER if "keeper" in player.abilities else player.role
    plays_as = position_name if values["role"] in position_name else values["role"]
    yield Figure(str(player.id), name if plays_as in name else f"{name}, {plays_as}", values)
    if may_be_a_striker(player.role, player.abilities):
        as_striker = values | {"role": STRIKER, "armour": PRIMA_DONNA_ARMOUR}
        yield Figure(f"{player.id}-striker", f"{name}, as a {STRIKER}", as_striker)
