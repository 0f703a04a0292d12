"""Who may open the routes of one team or one match."""

from collections.abc import Callable
from typing import Any

from django.shortcuts import get_object_or_404

from league.core.journal.write import Caller
from league.core.web.access import View, in_competition, of_entrant
from league.season.actions.results import may_report
from league.season.actions.steps import may_take_steps
from league.season.models import Match, Team


def _of_team(who: str, allows: Callable[[Caller, Team], bool]) -> Callable[[View], View]:
    return of_entrant(Team, "team", who, allows)


def _of_match(who: str, allows: Callable[[Caller, Match], bool], *joined: str) -> Callable[[View], View]:
    def admit(caller: Caller, match: int) -> dict[str, Any] | None:
        rows = caller.competition.matches.without_drafts().select_related("round", "home", "away", *joined)
        row = get_object_or_404(rows, pk=match)
        row.share_competition(caller.competition)
        return {"match": row} if allows(caller, row) else None

    return in_competition(who, admit)


team_for_readers = _of_team("readers", lambda caller, team: True)
team_for_organisers = _of_team("organisers", lambda caller, team: caller.is_organiser)
team_for_its_coach = _of_team("the team’s coach and organisers", Caller.may_act_for)
team_for_step_takers = _of_team(
    "the team’s coach, organisers, and an opponent whom they allow", may_take_steps
)
match_for_readers = _of_match(
    "readers", lambda caller, match: True, "home__coach", "away__coach", "reported_by"
)
match_for_its_coaches = _of_match("the two coaches and organisers", may_report)
match_for_organisers = _of_match("organisers", lambda caller, match: caller.is_organiser)
