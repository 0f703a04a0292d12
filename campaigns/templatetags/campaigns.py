"""Parts that a page repeats so often that a template takes too long over them."""

from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from campaigns.models import Army
from league.core.templatetags.pages import entrant_row
from rules import words
from rules.grunt.field import Fighter
from rules.grunt.table import Line

register = template.Library()

OUT = ' <span class="tag bad">Out</span>'
WOUNDED = '<span role="img" aria-label="wounded">▼</span>'


@register.filter
def on_a_tile(fighter: Fighter, count: int) -> SafeString:
    unit = fighter.unit
    name = f"{count} {'extra ' * fighter.is_extra}Grunts" if count > 1 else str(fighter)
    left = (
        f'<span class="bad">{fighter.left}&nbsp;HP{WOUNDED}</span>'
        if fighter.wounds
        else f"{fighter.left}&nbsp;HP"
    )
    notes = [
        "Archer" * unit.is_archer,
        unit.figure and Truncator(unit.figure).chars(16),
        f"attacked by {len(fighter.attackers)}" * bool(fighter.attackers),
    ]
    more = f"<small>{escape(' '.join(filter(None, notes)))}</small>" * any(notes)
    return mark_safe(f"<b>{escape(name)}</b><small>{unit.attack}/{unit.defense} · {left}</small>{more}")


@register.simple_tag(takes_context=True)
def standings(context: template.Context, table: Sequence[tuple[Army, Line]]) -> SafeString:
    rows, user = [], context["user"].pk
    for army, line in table:
        record = f"{words.count(army.battles, 'battle')}, {words.count(line.castles, 'castle')}"
        coach = escape(army.coach_name)
        under = f'<small><span class="wide">{coach}</span><span class="slim">{record}</span></small>'
        cells = [
            *(("wide", army.battles), ("figure", line.wins)),
            *(("wide", each) for each in (line.lost, line.castles, army.money)),
            ("", f"<b>{line.worth}</b>"),
        ]
        rows.append(entrant_row(army, line.position, OUT * army.is_out + under, cells, user=user))
    return mark_safe("\n".join(rows))
