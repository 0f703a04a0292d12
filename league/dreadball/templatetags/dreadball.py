from collections.abc import Iterable
from functools import cache
from html import escape

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from league.dreadball.card import Box, Part
from league.dreadball.models.content import Stats
from rules.dreadball.content import STATS
from rules.dreadball.hires import Hire
from rules.dreadball.report import Member
from rules.dreadball.team import Player

register = template.Library()


IMPROVED = '<span role="img" aria-label="improved">▲</span>'


@register.filter
def stats(who: Player | Hire | Stats) -> list[tuple[str, str, bool]]:
    """Each stat's name and value, and whether an advancement has improved it."""
    better = set()
    if isinstance(who, Player):
        better = who.improved | {"armour" for each in who.advancements if each.gain.armour}
    rolled = [(stat.capitalize(), f"{getattr(who, stat)}+", stat in better) for stat in (*STATS, "armour")]
    return [("Move", str(who.move), False), *rolled]


@register.filter
def stat_line(who: Player | Hire | Stats) -> SafeString:
    """Written here, since a template takes too long over a whole roster's."""
    parts = [
        f"<span><small>{name}</small>"
        + (f'<b class="good">{value}{IMPROVED}' if is_better else f"<b>{value}")
        + "</b></span>"
        for name, value, is_better in stats(who)
    ]
    return mark_safe(f'<p class="stats">{"".join(parts)}</p>')


@register.filter
def in_box(typed: dict[str, str], box: Box) -> str:
    return typed.get(box.name, "")


@register.filter
@cache
def blank(part: Part) -> SafeString:
    """It is the same on every printed card."""
    return render_to_string("dreadball/paper/part.html", {"part": part})


@register.filter
def on_the_card(members: Iterable[tuple[object, Member]]) -> SafeString:
    """A line-up. Written here, since a template takes too long over a whole round's."""
    return mark_safe(
        "".join(
            f"<li><b>{number}</b> <span>{escape(each.name)}</span> "
            f"<small>{escape(each.hired or each.role * (each.role not in each.name))}</small></li>"
            for number, each in members
        )
    )
