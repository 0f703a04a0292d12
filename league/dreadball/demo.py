"""A made-up season. The chances here only make it lively; they are not the game's odds."""

from collections.abc import Iterator
from random import Random

from league.core.models import COLOURS
from league.core.write import Caller
from league.dreadball import seeds
from league.dreadball.actions import roster as buying
from league.dreadball.actions.matches import report_match
from league.dreadball.actions.settle import settle
from league.dreadball.book import folded
from league.dreadball.content import settings_of, team_type_of
from league.dreadball.sheets import Sheet, sheet_of
from league.season import rounds as pairing
from league.season.models import Team
from rules.dreadball import roster
from rules.dreadball.entries import Shirt
from rules.dreadball.report import FAR_STRIKE, Injury, Report, Strike
from rules.dreadball.result import FULL_TIME, NO_THROWER, SUDDEN_DEATH
from rules.results import SIDES, Side, other

RUSHES = 14


def play(caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
    league, names = caller.competition, seeds.read("demo")
    _found_teams(caller, teams, names)
    for number in range(1, rounds + 2):
        pairing.open_round(caller, number=number)
        round = league.rounds.get(number=number)
        pairing.pair_the_rest(caller, round=round)
        pairing.publish_round(caller, round=round)
        if number > rounds:
            return
        for match in round.matches.all():
            if not match.is_bye:
                report_match(caller, match=match, report=made_up_report(sheet_of(match), caller.rng), seen=0)
            for team in match.teams.values():
                settle(caller, team)
                _go_shopping(caller, team, names["players"])
        yield number


def made_up_report(sheet: Sheet, rng: Random) -> Report:
    members = {side: list(line_up.members) for side, line_up in sheet.line_ups.items()}
    strikes: list[Strike] = []
    injuries: list[Injury] = []
    lead, ending = 0, FULL_TIME
    for rush in range(RUSHES * 2):
        side: Side = SIDES[rush % 2]
        if abs(lead) >= sheet.settings.landslide_margin or (rush >= RUSHES and lead):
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
        every_strike=True, ending=ending, strikes=tuple(strikes), injuries=tuple(injuries), fans=(home, away)
    )


def _found_teams(caller: Caller, count: int, names: dict[str, list[str]]) -> None:
    places, mascots = names["places"], names["mascots"]
    types = list(caller.competition.team_types.all())
    for n in range(count):
        name = f"{places[n % len(places)]} {mascots[(n + n // len(places)) % len(mascots)]}"
        buying.found_team(
            caller,
            name=name,
            colour=COLOURS[n % len(COLOURS)],
            team_type=types[n % len(types)],
            is_mine=False,
            coach_label=f"Coach {n + 1}",
        )
        team = Team.objects.get(competition=caller.competition, name=name)
        players = folded(team).roster
        called = zip(players, caller.rng.sample(names["players"], len(players)), strict=True)
        shirts = [Shirt(player=player.id, number=player.number, name=name) for player, name in called]
        buying.rename_players(caller, team=team, shirts=shirts)


def _go_shopping(caller: Caller, team: Team, names: list[str]) -> None:
    now, settings, rng = folded(team), settings_of(caller.competition), caller.rng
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
