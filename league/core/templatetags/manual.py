from django import template

from league.core.writing.manual import part_for

register = template.Library()


@register.inclusion_tag("core/manual/link.html", takes_context=True)
def help_link(context: template.Context) -> dict[str, str]:
    """To the part of the manual that docs/manual.toml gives for this page."""
    # The page for a fault is drawn with no request.
    route = getattr(context.get("request"), "resolver_match", None)
    if route is None or route.url_name in ("help", "help-page"):
        return {}
    competition = context.get("competition")
    kinds = [competition.game] if competition else []
    if competition and competition.is_event:
        kinds = [f"{competition.game}-event", "event", *kinds]
    return {"url": part_for(route.url_name, kinds)}
