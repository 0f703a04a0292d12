from html import unescape
from urllib.parse import urlencode

from league.core.models import KeptTeam
from tests.club import browser
from tests.forms import opened

# A starter team of Humans is 100mc. A Jack is 8mc more, and a coaching die 6mc.
HERONS = {
    "name": "Herons",
    "colour": "teal",
    "type": "Humans",
    "name-guard-0": "Axle",
    "name-striker-2": "Skid",
    "more-humans-jack": "1",
    "name-jack-3": "Extra",
    "dice": "1",
}
BOILERS = {
    "name": "Boilers",
    "colour": "rust",
    "name1": "Puff",
    "left1": "fist",
    "right1": "scrambler",
    "left2": "fist",
    "right2": "fist",
}
# With every die at 2, each of 21 ranked units is worth 6, as each of 25 Grunts is.
HOST = {
    "name": "Host",
    "colour": "moss",
    "kingdom": "Ashfell",
    "dice": ".".join("2" * 63),
    "leader1": "Maud",
    "general5": "Fifth",
    "general5-archer": "on",
    "general5-figure": "Tin knight",
    "archers": "4",
}
BUILT = {"dreadball": HERONS, "grind": BOILERS, "grunt": HOST}


def address(game, part="", **changed):
    return f"/build/{game}/{part}?{urlencode(BUILT[game] | changed)}"


def keep(game, username="sam", **changed):
    opened(browser(username), address(game, **changed)).save(do="keep")
    return KeptTeam.objects.filter(user__username=username).latest("id")


def text_of(response):
    return unescape(response.text)
