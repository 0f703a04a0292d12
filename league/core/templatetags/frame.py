"""What base.html draws around every page."""

from django import template
from django.http import HttpRequest

from league.core.journal.write import Caller
from league.core.web.menu import Menu, waiting_of

register = template.Library()


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> Menu | None:
    caller: Caller | None = context.get("caller")
    return Menu(context["request"], caller, context.get("contest")) if caller and caller.may_read else None


@register.filter
def is_redraw(request: HttpRequest) -> bool:
    """Whether only the live part of the page will be used."""
    return bool(request.GET.get("since")) or "Touchline-Redraw" in request.headers


@register.filter
def to_do(request: HttpRequest) -> int:
    return waiting_of(request).count
