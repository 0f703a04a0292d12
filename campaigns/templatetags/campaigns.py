from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from rules.grunt.field import Fighter

register = template.Library()

WOUNDED = '<span role="img" aria-label="wounded">▼</span>'


@register.filter
def on_a_tile(fighter: Fighter, count: int) -> SafeString:
    """Written here, since a template takes too long over a battle's hundreds."""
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
