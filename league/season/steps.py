"""A team's steps between matches: who may take them, and undoing them."""

from django.db.models import QuerySet

from league.core.mending import bring_into_line
from league.core.models import Action
from league.core.past_steps import why_not_take_back
from league.core.prepared import Prepared, link
from league.core.write import Caller, Write, action
from league.season.models import Match, Team, game_of
from rules.refusal import Refusal

_LATEST = Prepared(
    lambda id: (
        Team(pk=id)
        .engagements.exclude(kick_off_place=None)
        .select_related("round", "home", "away")
        .order_by("-kick_off_place")[:1]
    )
)


def latest_match(team: Team) -> Match | None:
    """The last to kick off, which may be a postponed one from an earlier round."""
    for match in _LATEST(team.pk):
        for row in filter(None, (match, match.round, *match.teams.values())):
            link(row, competition=team.competition)
        return match
    return None


def may_take_steps(caller: Caller, team: Team) -> bool:
    """Where it is allowed, so may the coach across the table, until the next pairings are published."""
    if caller.may_act_for(team):
        return True
    match = (
        latest_match(team)
        if caller.user and (team.opponent_may_act or caller.competition.opponents_may_act)
        else None
    )
    if match is None or not caller.may_stand_in_for(team, opponent=match.opponent_of(team)):
        return False
    return not _published_since(team, match.kick_off_place or 0)


def require_step_taker(write: Write, team: Team) -> None:
    write.require(
        may_take_steps(write, team) and not team.is_disbanded,
        f"Only the coach of {team}, an organiser, or an opponent whom they allow can take their steps.",
    )


def steps_since(team: Team, match: Match | None) -> QuerySet[Action]:
    """Since that match kicked off, or since the team was founded."""
    place = (match and match.kick_off_place) or 0
    return team.actions.filter(is_step=True, is_live=True, place__gt=place).order_by("place")


def why_not_undo(caller: Caller, team: Team, step: Action) -> str:
    if not may_take_steps(caller, team):
        return f"Only the coach of {team}, or an organiser, can undo their steps."
    if not caller.is_organiser and _published_since(team, step.place):
        return "New pairings have been published since, so only an organiser can undo that step."
    return why_not_take_back(caller, [step])


@action
def undo_step(write: Write, *, team: Team, step: Action) -> None:
    require_step_taker(write, team)
    steps = list(steps_since(team, latest_match(team)))
    if step not in steps:
        raise Refusal("That step is undone already, or the team has kicked off since.")
    if step != steps[-1]:
        raise Refusal(f"A later step must be undone first: {steps[-1].summary}")
    reason = why_not_undo(write, team, step)
    write.require(not reason, reason)
    write.record(f"Undid a step: {step.summary}", acting_for=team, voiding=[step])
    bring_into_line(write, team, since=step.place)


@action
def roll_for_teams(write: Write, *, teams: list[Team]) -> None:
    write.require_organiser()
    for team in teams:
        game_of(write.competition).settle(write, team)


def _published_since(team: Team, place: int) -> bool:
    return team.competition.rounds.filter(published_place__gt=place).exists()
