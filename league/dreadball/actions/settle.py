"""Letting the app finish a team's post-match sequence."""

from league.core.journal.write import Caller
from league.dreadball.actions import post_match as take
from league.dreadball.actions.matches import collect_bye
from league.dreadball.journal.book import cash_held
from league.dreadball.queries.content import tables_of
from league.dreadball.queries.team_state import read_team
from league.season.actions.kick_offs import earlier_matches
from league.season.models import Match
from league.season.models import Team as TeamRow
from rules.dreadball import sequence
from rules.dreadball.advancement import prospect
from rules.dreadball.grants import Choice
from rules.dreadball.post_match import deaths_to_settle
from rules.dreadball.team import Team


def settle(caller: Caller, row: TeamRow) -> None:
    """It spends no coaching die, draws lots for a choice, revives whom it can afford, and buys nothing."""
    while True:
        team = read_team(row)
        match sequence.due(team):
            case sequence.AWARD:
                take.name_man_of_the_match(caller, team=row)
            case sequence.ADVANCE:
                _advance(caller, row, team)
            case sequence.REVENUE:
                take.bank_revenue(caller, team=row)
            case sequence.DEAD:
                _settle_a_death(caller, row, team)
            case _:
                waiting = Match.objects.engaging(row).filter(kick_off_place=None, is_imported=False)
                bye = next((each for each in waiting if each.is_walkover), None)
                if bye is None or earlier_matches(bye):
                    return
                collect_bye(caller, match=bye)


def _advance(caller: Caller, row: TeamRow, team: Team) -> None:
    choice = team.granted(Choice)
    player = choice.player if choice else sequence.advancing(team)[0].id
    taker = prospect(team, player=player, tables=tables_of(caller.competition))
    rolled = take.advancement_die(row, taker).stored()
    if choice:
        gain = caller.rng.choice(taker.outcome(choice.table, choice.face).gains)
        take.choose_advancement(caller, team=row, player=player, gain=gain.key)
    elif rolled and not taker.closed(rolled.table):
        take.roll_advancement(caller, team=row, player=player, table=rolled.table)
    elif not taker.role_tables():
        take.pass_advancement(caller, team=row, player=player)
    else:
        take.roll_advancement(caller, team=row, player=player, table=caller.rng.choice(taker.role_tables()))


def _settle_a_death(caller: Caller, row: TeamRow, team: Team) -> None:
    death = max(deaths_to_settle(team), key=lambda each: team.players[each.player].value)
    if death.price is None:
        take.roll_revival(caller, team=row, player=death.player)
    elif death.price <= team.cash - cash_held(row):
        take.revive_player(caller, team=row, player=death.player)
    else:
        take.sell_player(caller, team=row, player=death.player)
