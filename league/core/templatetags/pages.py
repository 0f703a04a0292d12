"""Tags and filters that every template has."""

import secrets
from datetime import datetime
from functools import lru_cache

import segno
from django import template
from django.utils import timezone

from league.core.journal.write import Caller
from league.core.models import Competition, Entrant
from league.core.web.assets import ICON, SCRIPTS, STYLES
from league.core.web.polls import proof_of_showing
from league.core.web.stale import FILLED_FROM
from rules import words

register = template.Library()


@register.inclusion_tag("core/once.html", takes_context=True)
def once(context: template.Context) -> dict[str, object]:
    """Goes in every form: the CSRF token, a key by which a double tap is known, and what the page showed."""
    hidden = {"form_key": secrets.token_urlsafe(9)}
    if competition := context.get("competition"):
        hidden["page_version"] = competition.version
    if filled := context.get("filled"):
        hidden[FILLED_FROM] = filled.carried
    return {"hidden": hidden}


@register.simple_tag(takes_context=True)
def at(context: template.Context, route: str, *more: object) -> str:
    """An address within the competition that the page is about."""
    return str(context["competition"].url(route, *more))


@register.filter
def is_open_to(other: Competition | None, caller: Caller) -> bool:
    """Even the address of a members-only season gives its name away."""
    return bool(other and Caller(caller.user, other).may_read)


@register.inclusion_tag("core/crest.html")
def crest(entrant: Entrant) -> dict[str, object]:
    return {"entrant": entrant}


@register.filter
def ago(moment: datetime) -> str:
    return words.ago((timezone.now() - moment).total_seconds())


@register.inclusion_tag("core/assets.html")
def assets() -> dict[str, object]:
    return {"icon": ICON, "styles": STYLES, "scripts": SCRIPTS}


@register.inclusion_tag("core/qr_code.html")
def qr_code(url: str) -> dict[str, object]:
    return {"svg": _qr_code(url)}


@lru_cache(maxsize=512)
def _qr_code(url: str) -> str:
    """The same address always gives the same picture, and a round's cards need one each."""
    code = segno.make(url, micro=False)
    return code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title="QR code of the link")


register.filter(proof_of_showing)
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
