"""The card on a team's page with which the post-match steps end."""

from dataclasses import replace
from typing import Any

from django import template

from league.core.journal.books import live_entries
from league.dreadball.journal.book import BOOKS, cash_held
from league.dreadball.queries.shop import Shop
from league.season.actions import steps
from rules.dreadball.entries import KickedOff, Played
from rules.dreadball.story import tell_feat

register = template.Library()


@register.inclusion_tag("dreadball/steps/what_changed.html", takes_context=True)
def what_changed(context: template.Context) -> dict[str, Any]:
    """Nothing, and no query, unless the address asks for it."""
    if "changes" not in context["request"].GET or not context["may_take_steps"]:
        return {}
    caller, team, now = context["caller"], context["team"], context["now"]
    match = steps.latest_match(team)
    rows = live_entries(team).filter(kind__in=[KickedOff.kind, Played.kind]).reverse()[:2]
    latest = [BOOKS.decode(row) for row in rows]
    of_the_match = [each for each in latest if match and getattr(each, "match", None) == match.uuid]
    before = next((each.ranking for each in of_the_match if isinstance(each, KickedOff)), None)
    feats = [feat for each in of_the_match if isinstance(each, Played) for feat in each.feats]
    taken, opponent = list(steps.steps_since(team, match)), match and match.opponent_of(team)
    return {
        "competition": caller.competition,
        "team": team,
        "now": now,
        "match": match,
        "before": before,
        "change": now.ranking - (before or 0),
        "feats": [
            (now.players[each.player], tell_feat(replace(each, killed=False), xp_before=0), each.killed)
            for each in feats
        ],
        "taken": taken,
        "why_not_undo": steps.why_not_undo(caller, team, taken[-1]) if taken else "",
        "can_buy": bool(Shop(team).within_reach(now, cash_held=cash_held(team))),
        "opponent": opponent
        if opponent and opponent.due and steps.may_take_steps(caller, opponent)
        else None,
    }
