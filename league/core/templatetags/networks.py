from django import template

from league.core.system import address

register = template.Library()


@register.inclusion_tag("core/other_addresses.html", takes_context=True)
def other_addresses(context: template.Context) -> dict[str, object]:
    """Goes once on each page that shows a link or a QR code for someone else to open."""
    found = address.guesses(context["request"])
    return {"used": found[0] if found else None, "others": found[1:], "request": context["request"]}
