from league.core.journal.write import Caller
from league.core.writing.demo import written_for
from league.season.actions.write_ups import write_up
from league.season.models import Round


def write_up_a_match(caller: Caller, round: Round) -> None:
    """For a demo: the winners of one of its matches, and the losers, each have their say."""
    said = written_for(caller)["write_ups"]
    if match := round.matches.exclude(away=None).exclude(winner="").first():
        for side, team in match.teams.items():
            lines = said["won" if side == match.winner else "lost"]
            write_up(caller, match=match, team=team, text=lines[round.number % len(lines)])
