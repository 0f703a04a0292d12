"""Pictures added through the real actions, and ways to find them again."""

import re

from league.core.competitions.entrants import describe_entrant
from league.core.game.interface import game_of
from league.core.pictures import actions
from tests.club import browser
from tests.pictures.samples import crest, photograph


def add_pictures(club, played):
    """A crest for the competition and for Comets, and photographs of them, their first player and a match."""
    comets = club.by().competition.entrants.get(slug="comets")
    player = next(iter(game_of(club.competition).players_of(comets)))
    actions.set_crest(club.by(), entrant=None, data=crest())
    actions.set_crest(club.by("comets"), entrant=comets, data=crest())
    for key, caption in (("", "All of us"), (player, "Our first")):
        actions.photograph_entrant(
            club.by("comets"), entrant=comets, data=photograph(), caption=caption, player=key
        )
    actions.photograph_match(club.by("comets"), played=played, data=photograph(), caption="The end")
    describe_entrant(
        club.by("comets"), entrant=comets, own_initials="", motto="Burn bright", story="We *fell*."
    )


def pictures_on(url, username=None):
    """The address of each picture in the page's main part, by its alt text. A crest has none."""
    main = browser(username).get(url).text.partition("<main")[2]
    return {alt: src for src, alt in re.findall(r'<img[^>]* src="(/pictures/[^"]+)" alt="([^"]*)"', main)}
