"""Rolling for free agents, and taking or refusing them."""

from dataclasses import replace
from uuid import uuid4

from django.db.models import Q

from league.core.journal.action import action
from league.core.journal.rolls import RollFor
from league.core.journal.stored_json import to_json
from league.core.journal.write import Write
from league.dreadball.actions.hires import require_purse
from league.dreadball.actions.lots import lapse_waiver
from league.dreadball.models import Purse
from league.dreadball.queries.content import hire_of
from league.dreadball.queries.market import Market
from league.dreadball.queries.team_state import read_team
from league.season.models import Match, Team
from rules.dice import check_faces
from rules.dreadball.hires import FREE_AGENT, FreeAgent, places_taken
from rules.refusal import Refusal


def next_roll(purse: Purse) -> RollFor:
    return RollFor(purse.team, purse.match.uuid, "free-agent", str(len(purse.rolls)))


@action("roll_free_agent")
def roll_free_agent(write: Write, *, match: Match, team: Team, face: int | None = None) -> None:
    market, purse = require_purse(write, match, team)
    rolled = purse.free_agents
    if market.is_bidding(team):
        raise Refusal("Free agents come after the auction, and lots are still open.")
    if rolled and rolled[-1].taken is None:
        raise Refusal(f"Take or refuse the {rolled[-1].hire.name} first.")
    if not market.rolls_left(team):
        raise Refusal(market.why_out(team) or f"{team} have no free agent roll left.")
    roll = next_roll(purse).take(write, None if face is None else [face], dice=1)
    check_faces(roll, dice=1)
    position = write.competition.free_agent_faces.get(face=roll.faces[0]).position
    twins = sum(each.face == roll.faces[0] for each in rolled)
    hire = hire_of(
        position, id=uuid4(), kind=FREE_AGENT, name=f"{position} {twins + 1}" if twins else str(position)
    )
    step = market.settings.free_agent_step
    _keep(purse, [*rolled, FreeAgent(face=roll.faces[0], by_app=roll.by_app, bonus_used=step, hire=hire)])
    how = " (the app’s roll)" if roll.by_app else ""
    write.record(f"{team} rolled {roll.faces[0]}{how} for a free agent: {position}.", acting_for=team)


def why_no_place(market: Market, team: Team) -> str:
    return why_full(market, team, players=len(read_team(team).roster))


def why_full(market: Market, team: Team, *, players: int) -> str:
    kinds = [hire.kind for hire in market.hires(team.pk) if hire.plays]
    taken = places_taken(players=players, hires=kinds, settings=market.settings)
    most = market.settings.max_line_up
    return f"A line-up holds {most}, and that of {team} is full." if taken >= most else ""


@action("decide_on_free_agent")
def decide_on_free_agent(write: Write, *, match: Match, team: Team, take: bool) -> None:
    market, purse = require_purse(write, match, team)
    _require_free_agents_seen(write, team)
    rolled = purse.free_agents
    if not rolled or rolled[-1].taken is not None:
        raise Refusal("No free agent is waiting for an answer.")
    if take and (reason := market.why_out(team) or why_no_place(market, team)):
        raise Refusal(reason)
    _keep(purse, [*rolled[:-1], replace(rolled[-1], taken=take)])
    if take:
        lapse_waiver(write, market.opponent(team.pk))
    write.record(
        f"{team} {'took' if take else 'refused'} the free agent {rolled[-1].hire.name}.", acting_for=team
    )


@action("undo_free_agent")
def undo_free_agent(write: Write, *, match: Match, team: Team) -> None:
    """The last answer, or else the last roll."""
    market, purse = require_purse(write, match, team)
    if match.has_result:
        raise Refusal(market.why_out(team))
    _require_free_agents_seen(write, team)
    if not (rolled := purse.free_agents):
        raise Refusal(f"{team} have rolled no free agent.")
    last = rolled.pop()
    _keep(purse, rolled if last.taken is None else [*rolled, replace(last, taken=None)])
    what = "roll for" if last.taken is None else "answer to"
    write.record(f"{team} took back their {what} the free agent {last.hire.name}.", acting_for=team)


def _require_free_agents_seen(write: Write, team: Team) -> None:
    write.require_seen(
        Q(verb__in=["roll_free_agent", "decide_on_free_agent", "undo_free_agent"], entrants=team)
    )


def _keep(purse: Purse, free_agents: list[FreeAgent]) -> None:
    purse.rolls = to_json(free_agents, list[FreeAgent])
    purse.save(update_fields=["rolls"])
