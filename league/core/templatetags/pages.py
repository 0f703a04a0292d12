"""Tags and filters that every template has."""

import secrets

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from league.core.models import Entrant
from rules import words

register = template.Library()


@register.simple_tag(takes_context=True)
def once(context: template.Context) -> SafeString:
    """Goes in every form: the CSRF token, and a key by which a double tap is known."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="form_key" value="{}">',
        context["csrf_token"],
        secrets.token_urlsafe(9),
    )


@register.simple_tag(takes_context=True)
def at(context: template.Context, route: str, *more: object) -> str:
    """An address within the competition that the page is about."""
    return str(context["competition"].url(route, *more))


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, route: str) -> SafeString:
    url = at(context, route)
    path = context["request"].path
    is_here = path == url or (path.startswith(url) and url != context["competition"].get_absolute_url())
    current = mark_safe(' aria-current="page"') if is_here else ""
    return format_html('<a href="{}"{}>{}</a>', url, current, name)


@register.simple_tag
def crest(entrant: Entrant) -> SafeString:
    return format_html(
        '<span class="crest {}" aria-hidden="true">{}</span>', entrant.colour, entrant.initials
    )


@register.simple_tag
def tally(boxes: int) -> SafeString:
    """Boxes to tick, on paper."""
    return mark_safe("<i></i>" * min(boxes, 60))


@register.simple_tag
def qr_code(url: str) -> SafeString:
    code = segno.make(url, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title="QR code of the link"))


register.filter(words.signed)
register.filter(words.times)
register.filter(words.figure)
register.filter(words.percent)


@register.filter
def count(number: int, nouns: str) -> str:
    """{{ 2|count:"die,dice" }}"""
    return words.count(number, *nouns.split(","))


@register.filter
def listed(items: list[object]) -> str:
    return words.listed(items)
