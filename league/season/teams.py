"""Entering a team in a league, and changing what is said of it."""

from league.core.actions import MOST_ENTRANTS
from league.core.models import COLOURS, Link
from league.core.text import clean_name, free_slug
from league.core.write import Write, action
from league.season.models import Team
from rules import words
from rules.refusal import Refusal


def enter_team(
    write: Write, *, name: str, colour: str, is_mine: bool, coach_label: str, opponent_may_act: bool
) -> Team:
    """The part of founding a team that is the same in every game."""
    write.require(write.is_member, "Join the league first: ask an organiser for the invitation.")
    if not is_mine:
        write.require(write.is_organiser, "Only an organiser can found a team for someone else.")
    league = write.competition
    if league.entrants.filter(is_disbanded=False).count() >= MOST_ENTRANTS:
        raise Refusal(f"A league holds {MOST_ENTRANTS} teams at most.")
    team = Team(competition=league, coach=write.user if is_mine else None, opponent_may_act=opponent_may_act)
    _describe(team, name=name, colour=colour, coach_label="" if is_mine else coach_label)
    team.slug = free_slug(
        team.name, taken=set(league.entrants.values_list("slug", flat=True)), fallback="team"
    )
    team.save()
    if team.coach:
        league.memberships.get_or_create(user=team.coach)
    return team


@action
def edit_team(
    write: Write, *, team: Team, name: str, colour: str, opponent_may_act: bool, coach_label: str = ""
) -> None:
    write.require_coach(team)
    was = Team.objects.get(pk=team.pk)
    _describe(team, name=name, colour=colour, coach_label=coach_label)
    team.opponent_may_act = opponent_may_act
    told = {
        "name": f"are now called {team}",
        "colour": f"now play in {colour}",
        "coach_label": f"are now coached by {team.coach_name or 'nobody named'}",
        "opponent_may_act": f"{'now' if opponent_may_act else 'no longer'} let opponents take their steps",
    }
    if changed := [field for field in told if getattr(was, field) != getattr(team, field)]:
        team.save(update_fields=changed)
        write.record(f"{was} {words.listed(told[field] for field in changed)}.", acting_for=team)


@action
def disband_team(write: Write, *, team: Team) -> None:
    """For a team founded by mistake. Its book is kept, and its name and address are free again."""
    write.require_coach(team)
    if team.is_disbanded or team.matches.exists():
        raise Refusal(f"{team} have been paired, so they cannot be disbanded.")
    team.is_disbanded, team.slug = True, team.uuid.hex
    team.save(update_fields=["is_disbanded", "slug"])
    Link.objects.filter(entrant=team).delete()
    write.record(f"Disbanded {team}.", acting_for=team)


def _describe(team: Team, *, name: str, colour: str, coach_label: str) -> None:
    team.name = clean_name(name, "The team’s name")
    rivals = team.competition.entrants.filter(is_disbanded=False).exclude(pk=team.pk)
    if team.name.casefold() in map(str.casefold, rivals.values_list("name", flat=True)):
        raise Refusal(f"This league already has a team called {team}.")
    if colour not in COLOURS:
        raise Refusal(f"The colours are {words.listed(COLOURS)}.")
    team.colour, team.coach_label = colour, clean_name(coach_label, "The coach’s name", optional=True)
