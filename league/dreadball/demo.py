"""A made-up season. The chances here only make it lively; they are not the game's odds."""

from collections.abc import Iterator
from random import Random

from league.core.competitions.demo import made_up_coach, made_up_name
from league.core.journal.write import Caller
from league.core.models import COLOURS
from league.dreadball.actions import free_agents, lots
from league.dreadball.actions import roster as buying
from league.dreadball.actions.bids import leave_maximums
from league.dreadball.actions.reports import add_details
from league.dreadball.actions.settle import settle
from league.dreadball.queries import seeds
from league.dreadball.queries.content import settings_of, team_type_of
from league.dreadball.queries.market import Market
from league.dreadball.queries.matches import MatchFacts, facts_of
from league.dreadball.queries.team_state import read_team
from league.season.actions import rounds as pairing
from league.season.actions.demo import write_up_a_match
from league.season.actions.friendlies import start_friendly
from league.season.actions.pairings import pair_the_rest
from league.season.models import Match, Round, Team
from rules.dreadball import roster
from rules.dreadball.entries import Shirt
from rules.dreadball.report import FAR_STRIKE, Injury, Report, Strike
from rules.dreadball.result import FULL_TIME, NO_THROWER, SUDDEN_DEATH
from rules.dreadball.scoresheet import RUSHES
from rules.results import SIDES, Side, other


def play(caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
    league, names = caller.competition, seeds.read("demo")
    _found_teams(caller, teams, names)
    for number in range(1, rounds + 2):
        pairing.open_round(caller, number=number)
        round = league.rounds.get(number=number)
        pair_the_rest(caller, round=round)
        pairing.publish_round(caller, round=round)
        round.refresh_from_db()
        _leave_maximums(caller, round)
        if number > rounds:
            return
        lots.settle_auction(caller, round=round)
        _roll_free_agents(caller, round)
        for match in round.matches.all():
            _play(caller, match, names["players"])
        if number % 2 == 0:
            home, away = caller.rng.sample(list(Team.objects.filter(competition=league)), 2)
            start_friendly(caller, home=home, away=away)
            _play(caller, league.matches.latest("id"), names["players"])
        if number == rounds:
            write_up_a_match(caller, round)
        yield number


def _play(caller: Caller, match: Match, names: list[str]) -> None:
    if not match.is_bye:
        add_details(caller, match=match, report=made_up_report(facts_of(match), caller.rng), seen=0)
    for team in match.teams.values():
        settle(caller, team)
        _go_shopping(caller, team, names)


def _leave_maximums(caller: Caller, round: Round) -> None:
    market, rng = Market(caller.competition, round), caller.rng
    market.describe_mvps()
    for id, purse in market.purses.items():
        means = market.means(id)
        most = means.bonus + means.cash // 2
        liked = [
            lot
            for lot in market.lots
            if lot.opening <= most and lot.mvp.plays_for(purse.team.roster.team_type_id)
        ]
        if liked and rng.random() < 0.7:
            lot = rng.choice(liked)
            maximums = {lot.mvp: min(most, lot.opening + rng.randint(0, 4))}
            leave_maximums(caller, team=purse.team, round_number=round.number, maximums=maximums)


def _roll_free_agents(caller: Caller, round: Round) -> None:
    market = Market(caller.competition, round)
    for purse in market.purses.values():
        for _ in range(market.rolls_left(purse.team)):
            free_agents.roll_free_agent(caller, match=purse.match, team=purse.team)
            has_room = not free_agents.why_no_place(Market(caller.competition, round), purse.team)
            free_agents.decide_on_free_agent(caller, match=purse.match, team=purse.team, take=has_room)


def made_up_report(facts: MatchFacts, rng: Random) -> Report:
    most = facts.settings.max_line_up
    members = {side: list(line_up.members[-most:]) for side, line_up in facts.line_ups.items()}
    sat_out = tuple(member.id for line_up in facts.line_ups.values() for member in line_up.members[:-most])
    strikes: list[Strike] = []
    injuries: list[Injury] = []
    lead, ending = 0, FULL_TIME
    for rush in range(RUSHES * 2):
        side: Side = SIDES[rush % 2]
        if abs(lead) >= facts.settings.landslide_margin or (rush >= RUSHES and lead):
            break
        if rush >= RUSHES:
            ending = SUDDEN_DEATH
        if members[side] and members[other(side)] and rng.random() < 0.12:
            by = max(rng.choices(members[side], k=2), key=lambda member: not member.can_throw)
            victim, killed = rng.choice(members[other(side)]), rng.random() < 0.3
            injuries.append(Injury(side=other(side), victim=victim.id, by=by.id, killed=killed))
            if killed:
                members[other(side)].remove(victim)
        throwers = [member for member in members[side] if member.can_throw]
        if throwers and rng.random() < 0.45:
            strikes.append(Strike(side, rng.randint(1, 4), rng.choice(throwers[-4:]).id))
            lead += strikes[-1].points if side == "home" else -strikes[-1].points
    if not lead:
        ending = NO_THROWER
    home, away = (
        sum(rng.randint(1, 3) for strike in strikes if strike.side == side and strike.points >= FAR_STRIKE)
        for side in SIDES
    )
    return Report(
        every_strike=True,
        ending=ending,
        strikes=tuple(strikes),
        injuries=tuple(injuries),
        sat_out=sat_out,
        fans=(home, away),
    )


def _found_teams(caller: Caller, count: int, names: seeds.Seed) -> None:
    types = list(caller.competition.team_types.filter(is_retired=False))
    for n in range(count):
        name = " ".join(made_up_name(n, names["places"], names["mascots"]))
        buying.found_team(
            caller,
            name=name,
            colour=COLOURS[n % len(COLOURS)],
            team_type=types[n % len(types)],
            is_mine=False,
            coach_label=made_up_coach(n),
        )
        team = Team.objects.get(competition=caller.competition, name=name)
        players = read_team(team).roster
        called = zip(players, caller.rng.sample(names["players"], len(players)), strict=True)
        shirts = [Shirt(player=player.id, number=player.number, name=name) for player, name in called]
        buying.rename_players(caller, team=team, shirts=shirts)


def _go_shopping(caller: Caller, team: Team, names: list[str]) -> None:
    now, settings, rng = read_team(team), settings_of(caller.competition), caller.rng
    positions = [
        position
        for position in team_type_of(team.roster.team_type).positions
        if not roster.player_offer(now, position, settings).closed
    ]
    if positions and (len(now.roster) < 8 or rng.random() < 0.4):
        name = rng.choice([name for name in names if name not in {player.name for player in now.roster}])
        buying.buy_player(caller, team=team, position=rng.choice(positions).key, name=name)
    elif not roster.card_offer(now, settings).closed and rng.random() < 0.3:
        buying.buy_card(caller, team=team)
    elif not roster.die_offer(now, settings).closed and rng.random() < 0.3:
        buying.buy_die(caller, team=team)
