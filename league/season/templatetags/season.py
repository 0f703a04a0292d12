"""The table's rows are written here, since a template takes too long over the busiest page."""

import re
from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from league.core.models import Competition
from league.core.templatetags.pages import entrant_row
from league.season.models import Team
from rules import words
from rules.standings import Line

register = template.Library()

WITHDRAWN = ' <span class="tag">Withdrawn</span>'
SCORE = re.compile(r"\d+–\d+")


@register.filter
def unbroken(told: str) -> SafeString:
    """A browser would break a score at its dash."""
    return mark_safe(SCORE.sub(r'<span class="unbroken">\g<0></span>', escape(told)))


@register.filter
def has_draws(table: Sequence[tuple[Team, Line]], league: Competition) -> bool:
    """A league that forbids them now can have some from before."""
    return bool(league.settings["allow_draws"]) or any(line.drawn for _, line in table)


@register.simple_tag(takes_context=True)
def standings(
    context: template.Context, table: Sequence[tuple[Team, Line]], has_rankings: str, with_draws: bool
) -> SafeString:
    leading, leading_name, rows = context["leading_measure"], context["leading_name"], []
    user, is_unranked = context["user"].pk, context.get("is_unranked")
    for team, line in table:
        about = escape(" · ".join(filter(None, (team.type_name, team.coach_name))))
        counts = (line.won, line.drawn, line.lost) if with_draws else (line.won, line.lost)
        record = "–".join(map(str, counts))
        under = f'<small><span class="wide">{about}</span><span class="slim">{record}</span></small>'
        if leading_name:
            under += f"<small>{escape(capfirst(leading_name))}: <b>{words.figure(line.leading)}</b></small>"
        figures: dict[str, object] = {
            "difference": words.signed(line.difference),
            "points": words.figure(line.points),
        }
        figures |= {"ranking": "–" if is_unranked else line.ranking} if has_rankings else {}
        cells = [
            *(("wide", each) for each in counts),
            *(("figure" * (name == leading), each) for name, each in figures.items()),
            *([] if has_rankings else [("wide", line.scored)]),
        ]
        rows.append(
            entrant_row(team, line.position, WITHDRAWN * bool(team.withdrawal) + under, cells, user=user)
        )
    return mark_safe("\n".join(rows))
