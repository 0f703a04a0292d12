"""{% shared "roster" team.pk %}…{% endshared %} draws its contents once after each change, for all readers.

After its name comes whatever else the contents depend on. Readers for whom that differs get another copy.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from django import template
from django.contrib.auth.models import AnonymousUser
from django.core.cache.utils import make_template_fragment_key
from django.template.base import FilterExpression, Parser, Token

from league.core.models import Entrant, User
from league.core.web.sharing import shared

register = template.Library()


@dataclass(eq=False)
class Shared(template.Node):
    """It must hold nothing private, and must not be in a preview, whose changes are rolled back."""

    names: list[FilterExpression]
    nodelist: template.NodeList

    def render(self, context: template.Context) -> str:
        name, *depends_on = (each.resolve(context) for each in self.names)
        key = make_template_fragment_key(name, depends_on)
        return shared(context["request"], context["competition"], key, lambda: self.nodelist.render(context))


@register.tag("shared")
def shared_tag(parser: Parser, token: Token) -> Shared:
    names = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    contents = parser.parse(("endshared",))
    parser.delete_first_token()
    return Shared(names, contents)


@register.filter
def coaches_for(entrants: Mapping[int, Entrant], user: User | AnonymousUser) -> str:
    """Lists mark a reader's own lines, and name the coaches, who can change their names with no action."""
    me = user.pk or 0
    return repr([(each.coach_name, each.coach_id == me) for each in entrants.values()])
