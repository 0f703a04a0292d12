"""A team's steps between matches: who may take them, and undoing them."""

from django.db.models import QuerySet

from league.core.corrections.past_steps import why_not_take_back
from league.core.journal.action import action
from league.core.journal.steps import require_the_last, steps_after, void_step
from league.core.journal.write import Caller, Write
from league.core.models import Action
from league.season.game import game_of
from league.season.models import Match, Team


def latest_match(team: Team) -> Match | None:
    """The last to kick off, which may be a postponed one from an earlier round."""
    begun = Match.objects.engaging(team).exclude(kick_off_place=None).select_related("round", "home", "away")
    if match := begun.order_by("-kick_off_place").first():
        match.share_competition(team.competition)
    return match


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
    return steps_after(team, match.kick_off_place if match else None)


def why_not_undo(caller: Caller, team: Team, step: Action) -> str:
    if not may_take_steps(caller, team):
        return f"Only the coach of {team}, or an organiser, can undo their steps."
    if not caller.is_organiser and _published_since(team, step.place):
        return "New pairings have been published since, so only an organiser can undo that step."
    return why_not_take_back(caller, [step])


@action("undo_step")
def undo_step(write: Write, *, team: Team, step: Action) -> None:
    require_step_taker(write, team)
    too_late = "That step is undone already, or the team has kicked off since."
    require_the_last(step, steps_since(team, latest_match(team)), if_gone=too_late)
    reason = why_not_undo(write, team, step)
    write.require(not reason, reason)
    follow = game_of(write.competition).corrections.watch_step(team)
    void_step(write, team, step, f"Undid a step: {step.summary}")
    follow()


@action("roll_for_teams")
def roll_for_teams(write: Write, *, teams: list[Team]) -> None:
    write.require_organiser()
    for team in teams:
        game_of(write.competition).rosters.settle(write, team)


def _published_since(team: Team, place: int) -> bool:
    return team.competition.rounds.filter(published_place__gt=place).exists()
