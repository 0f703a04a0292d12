from django import template

from rules.grunt.army import Unit
from rules.grunt.units import rank_to_add, with_rank

register = template.Library()
register.filter(rank_to_add)
register.filter(with_rank)

MOST_BOXES = 60
# What fits on a quarter of a phone's width.
SHORT_WORD, SHORT_NAME = 8, 16


@register.filter
def tally(boxes: int) -> range:
    """Boxes to tick, on paper."""
    return range(min(boxes, MOST_BOXES))


@register.filter
def needs_room(unit: Unit) -> bool:
    """Whether its name takes a tile of twice the width."""
    return len(unit.name) > SHORT_NAME or any(len(word) > SHORT_WORD for word in unit.name.split())
