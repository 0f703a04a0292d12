from django import template

from league.core.journal.write import Caller
from league.season.actions.results import speaks_for
from league.season.actions.write_ups import has_a_story
from league.season.models import Match

register = template.Library()


@register.inclusion_tag("season/write_ups/card.html", takes_context=True)
def write_ups(context: template.Context, match: Match) -> dict[str, object]:
    """While a result is withdrawn, its write-ups are only among the news."""
    if not (has_a_story(match) and match.competition.is_listed):
        return {}
    caller: Caller = context["caller"]
    written = {each.team_id: each for each in match.competition.write_ups.filter(subject=match.uuid)}
    sides = [(team, written.get(team.pk), speaks_for(caller, team)) for team in match.teams.values()]
    return {
        "caller": caller,
        "competition": match.competition,
        "match": match,
        "sides": [(team, row, may_write) for team, row, may_write in sides if row or may_write],
    }
