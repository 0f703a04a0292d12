from league.core.competitions import entrants
from league.core.journal.action import action
from league.season.actions import results
from league.season.models import Team
from rules.refusal import Refusal
from rules.results import Result


@action("found_team")
def found_team(write, **described):
    team = Team()
    entrants.enter(write, team, **described)
    write.record(f"Created {team}.", acting_for=team)


@action("report_match")
def report_match(write, *, match, home, away, seen):
    results.require_reporter(write, match)
    results.require_seen(match, seen)
    if match.is_walkover or home == away:
        raise Refusal("That is no result: two teams play until one conker breaks.")
    summary, _ = results.set_result(write, match, Result(home, away, "home" if home > away else "away", ""))
    write.record(summary, *match.teams.values(), subject=match.uuid)
