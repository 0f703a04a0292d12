"""Tags and filters that every template has."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from html import escape

import segno
from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from league.core import records
from league.core.assets import assets
from league.core.models import Action, Competition, Entrant
from league.core.paths import path_to
from league.core.write import Caller
from rules import words

register = template.Library()

CURRENT = ' aria-current="page"'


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


@register.simple_tag
def tabs(caller: Caller, path: str) -> SafeString:
    home, links = caller.competition.get_absolute_url(), []
    for name, route in caller.tabs.items():
        url = caller.competition.url(route)
        is_here = path == url or (path.startswith(url) and url != home)
        links.append(f'<a href="{url}"{CURRENT * is_here}>{escape(name)}</a>')
    return mark_safe("".join(links))


@register.filter
def is_open_to(other: Competition | None, caller: Caller) -> bool:
    """Even the address of a members-only season gives its name away."""
    return bool(other and Caller(caller.user, other).may_read)


@register.simple_tag
def crest(entrant: Entrant) -> SafeString:
    return mark_safe(
        f'<span class="crest {escape(entrant.colour)}" aria-hidden="true">{escape(entrant.initials)}</span>'
    )


def entrant_row(
    entrant: Entrant, position: int, under: str, cells: Iterable[tuple[str, object]], *, user: int | None
) -> str:
    """A line of a table. `under` and the cells, each with its class, are HTML."""
    mine = ' class="mine"' * bool(user and entrant.coach_id == user)
    figures = "".join(
        [f'<td class="{style}">{each}</td>' if style else f"<td>{each}</td>" for style, each in cells]
    )
    return (
        f'<tr{mine}><td class="quiet">{position}</td><th scope="row" class="text">'
        f'<a class="row" href="{entrant.get_absolute_url()}">{crest(entrant)}'
        f'<span class="grow"><b>{escape(entrant.name)}</b>{under}</span></a></th>{figures}</tr>'
    )


@register.filter
def row_name(row: records.Row) -> SafeString:
    """The first cell of a row of records."""
    name = row.cells[0]
    note = f"<small>{escape(name.note)}</small>" if name.note else ""
    badge = crest(row.entrant) if row.entrant else ""
    inner = f'{badge}<span class="grow"><b>{escape(str(name))}</b>{note}</span>'
    return mark_safe(
        f'<a class="row" href="{escape(name.url)}">{inner}</a>'
        if name.link
        else f'<span class="row">{inner}</span>'
    )


@register.simple_tag
def by_whom(done: Action) -> SafeString:
    """And when."""
    who = done.actor_name + (f", on behalf of {done.on_behalf_of}" if done.on_behalf_of else "")
    at = timezone.localtime(done.at)
    title, ago = f"{at.day} {at:%B %Y, %H:%M %Z}", words.ago((timezone.now() - at).total_seconds())
    return mark_safe(f'{escape(who)} · <time datetime="{at.isoformat()}" title="{title}">{ago}</time>')


register.simple_tag(assets, name="assets")
register.simple_tag(path_to, name="path_to")


@register.simple_tag
def tally(boxes: int) -> SafeString:
    """Boxes to tick, on paper."""
    return mark_safe("<i></i>" * min(boxes, 60))


@register.simple_tag
def qr_code(url: str) -> SafeString:
    return _qr_code(url)


@lru_cache(maxsize=512)
def _qr_code(url: str) -> SafeString:
    """The same address always gives the same picture, and a round's cards need one each."""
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
