"""The card on a team's page with which the post-match steps end."""

from typing import Any

from django import template

from league.core.journal.books import live_entries
from league.dreadball.journal.book import BOOKS, cash_held
from league.dreadball.queries.shop import Shop
from league.season.actions import steps
from rules.dreadball.changes import in_brief
from rules.dreadball.entries import KickedOff

register = template.Library()


@register.inclusion_tag("dreadball/steps/what_changed.html", takes_context=True)
def what_changed(context: template.Context) -> dict[str, Any]:
    """Nothing, and no query, unless the address asks for it."""
    if "changes" not in context["request"].GET or not context["may_take_steps"]:
        return {}
    caller, team, now = context["caller"], context["team"], context["now"]
    match = steps.latest_match(team)
    since = match.kick_off_place if match else None
    entries = [BOOKS.decode(row) for row in live_entries(team).filter(action__place__gte=since or 0)]
    before = next((each.ranking for each in entries if isinstance(each, KickedOff)), None)
    taken, opponent = list(steps.steps_since(team, match)), match and match.opponent_of(team)
    return {
        "competition": caller.competition,
        "team": team,
        "now": now,
        "before": before,
        "change": now.ranking - (before or 0),
        "changes": list(in_brief(entries, now)),
        "has_rolled": "rolled" in context["request"].GET,
        "taken": taken,
        "why_not_undo": steps.why_not_undo(caller, team, taken[-1]) if taken else "",
        "can_buy": bool(Shop(team).within_reach(now, cash_held=cash_held(team))),
        "opponent": opponent
        if opponent and opponent.due and steps.may_take_steps(caller, opponent)
        else None,
    }
