from django import template

from league.events.queries.facts import event_of
from league.events.queries.sign_ups import on_the_page

register = template.Library()
register.filter("sign_ups", on_the_page)
register.filter(event_of)
