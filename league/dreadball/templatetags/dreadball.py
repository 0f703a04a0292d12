from functools import cache

from django import template
from django.template.loader import render_to_string

from league.dreadball.models.content import Stats
from league.dreadball.queries.score_card import Box, CardPart
from rules.dreadball.content import STATS
from rules.dreadball.hires import Hire
from rules.dreadball.team import Player

register = template.Library()


@register.filter
def stats(who: Player | Hire | Stats) -> list[tuple[str, str, bool]]:
    """Each stat's name and value, and whether an advancement has improved it."""
    better = set()
    if isinstance(who, Player):
        better = who.improved | {"armour" for each in who.advancements if each.gain.armour}
    rolled = [(stat.capitalize(), f"{getattr(who, stat)}+", stat in better) for stat in (*STATS, "armour")]
    return [("Move", str(who.move), False), *rolled]


@register.filter
def in_box(typed: dict[str, str], box: Box) -> str:
    return typed.get(box.name, "")


@register.filter
@cache
def blank(part: CardPart) -> str:
    """It is the same on every printed card."""
    return render_to_string("dreadball/paper/part.html", {"part": part})
