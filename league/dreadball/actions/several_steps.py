"""Several of a team's steps at one tap. Each is still an action of its own, which is undone by itself."""

from collections.abc import Callable, Sequence
from functools import partial

from league.core.journal.action import action
from league.core.journal.write import Caller, Write
from league.dreadball.actions import post_match as take
from league.dreadball.journal.book import cash_held
from league.dreadball.queries.content import tables_of
from league.dreadball.queries.team_state import read_team
from league.season.actions.steps import require_step_taker
from league.season.models import Team as TeamRow
from rules.dreadball import sequence
from rules.dreadball.advancement import prospect
from rules.dreadball.grants import Choice
from rules.dreadball.post_match import deaths_to_settle, may_afford
from rules.dreadball.team import Team

Step = Callable[[Caller], object]


@action("take_steps")
def take_steps(write: Write, *, team: TeamRow, steps: Sequence[Step]) -> None:
    """All of them, or none if one is refused."""
    require_step_taker(write, team)
    write.require_step_as_shown([team])
    for step in steps:
        step(write)


def roll_everything(caller: Caller, *, team: TeamRow) -> None:
    """A step for `take_steps`. The app rolls until the coach has something to decide."""
    while roll := next_roll(team, read_team(team)):
        roll(caller)


def next_roll(row: TeamRow, team: Team) -> Step | None:
    """The roll that is due, unless making it would decide something for the coach."""
    match sequence.due(team):
        case sequence.AWARD:
            return partial(take.name_man_of_the_match, team=row)
        case sequence.ADVANCE if not team.granted(Choice):
            return _on_own_table(row, team)
        case sequence.REVENUE:
            return partial(take.bank_revenue, team=row)
        case sequence.DEAD:
            cash = team.cash - cash_held(row)
            for death in deaths_to_settle(team):
                if death.face is None and not death.roll_binds and may_afford(death, cash=cash):
                    return partial(take.roll_revival, team=row, player=death.player)
    return None


def _on_own_table(row: TeamRow, team: Team) -> Step | None:
    """The button says that it spends no coaching die."""
    tables = tables_of(row.competition)
    for player in sequence.advancing(team):
        taker = prospect(team, player=player.id, tables=tables)
        if taker.may_pass or taker.closed(player.role):
            continue
        if (rolled := take.advancement_die(row, taker).stored()) is None or rolled.table == player.role:
            return partial(take.roll_advancement, team=row, player=player.id, table=player.role)
    return None
