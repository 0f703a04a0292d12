"""A team's bonus and free agents, and playing without them."""

from dataclasses import replace
from uuid import uuid4

from league.core.books import to_json
from league.core.rolls import RollFor
from league.core.text import clean_note
from league.core.write import Caller, Write, action
from league.dreadball.actions.lots import lapse_waiver
from league.dreadball.content import hire_of
from league.dreadball.market import Market
from league.dreadball.models import Purse
from league.dreadball.present import present
from league.season.models import Match, Team
from rules.dice import check_faces
from rules.dreadball.hires import FREE_AGENT, FreeAgent, places_taken
from rules.refusal import Refusal

MOST_BONUS = 10_000


def may_hire_for(caller: Caller, match: Match, team: Team) -> bool:
    """Where one phone does for both teams, it does before the match too. Bids are never included."""
    return caller.may_act_for(team) or caller.may_stand_in_for(team, opponent=match.opponent_of(team))


def next_roll(purse: Purse) -> RollFor:
    return RollFor(purse.team, purse.match.uuid, "free-agent", str(len(purse.rolls)))


@action
def roll_free_agent(write: Write, *, match: Match, team: Team, face: int | None = None) -> None:
    market, purse = _before_kick_off(write, match, team)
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
    kinds = [hire.kind for hire in market.hires(team.pk) if hire.plays]
    taken = places_taken(players=len(present(team).roster), hires=kinds, settings=market.settings)
    most = market.settings.max_line_up
    return f"A line-up holds {most}, and that of {team} is full." if taken >= most else ""


@action
def decide_on_free_agent(write: Write, *, match: Match, team: Team, take: bool) -> None:
    market, purse = _before_kick_off(write, match, team)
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


@action
def undo_free_agent(write: Write, *, match: Match, team: Team) -> None:
    """The last answer, or else the last roll."""
    _, purse = _before_kick_off(write, match, team)
    if not (rolled := purse.free_agents):
        raise Refusal(f"{team} have rolled no free agent.")
    last = rolled.pop()
    _keep(purse, rolled if last.taken is None else [*rolled, replace(last, taken=None)])
    what = "roll for" if last.taken is None else "answer to"
    write.record(f"{team} took back their {what} the free agent {last.hire.name}.", acting_for=team)


@action
def waive_hires(write: Write, *, match: Match, agree: bool = True) -> None:
    """For each team that the caller may hire for. Once both agree they are out, and keep whom they have."""
    teams = [team for team in match.teams.values() if may_hire_for(write, match, team)]
    write.require(bool(teams), "Only a coach in this match, or an organiser, can do that.")
    before, _ = _before_kick_off(write, match, teams[0])
    leading = {team: before.leading(team.pk) for team in match.teams.values()}
    for team in teams:
        market, purse = _before_kick_off(write, match, team)
        if purse.waives != agree:
            purse.waives = agree
            purse.save(update_fields=["waives"])
            will = "will play at once, without more hires" if agree else "will wait for hires after all"
            write.record(f"{team} {will}.", acting_for=team)
    for team, led in leading.items():
        if led and market.is_waived(team.pk):
            raise Refusal(f"{team} lead the bidding for {next(iter(led))}, so that lot must close first.")


@action
def correct_bonus(write: Write, *, match: Match, team: Team, bonus: int, reason: str) -> None:
    """For a bonus that was fixed while an earlier match still lacked its details."""
    write.require_organiser()
    market, purse = _before_kick_off(write, match, team)
    if not 0 <= bonus <= MOST_BONUS:
        raise Refusal(f"A bonus is 0 to {MOST_BONUS:,}mc.")
    used = purse.bonus - market.bonus_left(team.pk)
    if bonus < used or (bonus < purse.bonus and market.leading(team.pk)):
        raise Refusal(f"{team} have used some of that. Undo their hire, bid or free agent roll first.")
    why = clean_note(reason, "The reason")
    write.record(f"Changed the underdog bonus of {team} from {purse.bonus}mc to {bonus}mc: “{why}”", team)
    purse.bonus = bonus
    purse.save(update_fields=["bonus"])
    match.purses.update(is_doubtful=False)


def _before_kick_off(write: Write, match: Match, team: Team) -> tuple[Market, Purse]:
    write.require(
        may_hire_for(write, match, team), f"Only the coach of {team}, or an organiser, can do that."
    )
    market = Market(write.competition, match.round) if match.round else None
    purse = market.purses.get(team.pk) if market else None
    if market is None or purse is None or purse.match != match:
        raise Refusal(f"{team} have no bonus or hires in that match.")
    if match.has_kicked_off:
        raise Refusal("The match has kicked off, so its line-ups are fixed.")
    return market, purse


def _keep(purse: Purse, free_agents: list[FreeAgent]) -> None:
    purse.rolls = to_json(free_agents, list[FreeAgent])
    purse.save(update_fields=["rolls"])
