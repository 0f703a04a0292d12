"""What people have written."""

from django import template

from league.core.models import Competition
from league.core.models.writing import About
from league.core.writing import markdown

register = template.Library()


@register.inclusion_tag("core/writing/prose.html")
def prose(text: str, under: int = 2, *, words_only: bool = False) -> dict[str, str]:
    """Markdown, beneath a heading of the page that is at the level `under`.

    `words_only` is for a reader who would be refused its photographs.
    """
    return {"html": markdown.as_html(text, under, shows_pictures=not words_only)}


@register.filter
def plain(text: str) -> str:
    """Markdown's words, on one line and without its marks."""
    return " ".join(markdown.as_lines(text))


@register.filter
def about_of(competition: Competition) -> About:
    return About.of(competition)
