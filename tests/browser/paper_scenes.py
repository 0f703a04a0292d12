"""Run as a script with a scene's name, puts what there is to print or type in into a site."""

import sys

import django

LONG_NAME = "Maximiliana Featherstonehaugh-Cholmondeley"


def full_house():
    """Anvils have 14 players, Kings have hired an MVP, and an army's 21 ranked units have long names."""
    from campaigns.actions import armies
    from league.dreadball.actions import roster
    from rules.grunt.entries import Description
    from tests.campaigns.war import War
    from tests.club import Club
    from tests.dreadball import example
    from tests.grind.works import Works

    club = Club("thursday-night")
    example.round_1(club)
    club.give("anvils", 55)
    for position in ("guard", "jack", "striker") * 2:
        name = "Last Man In" if len(club.now("anvils").roster) == 13 else LONG_NAME
        roster.buy_player(club.by(), team=club.team("anvils"), position=position, name=name)
    club.pair("kings", "comets", "dogs", "anvils", auction=True)
    club.close("Reek Rolat", "kings", 11), club.end_auction()

    teams = dict.fromkeys(("comets", "dogs", "kings", "anvils", "rivets", "sparks"))
    works = Works("works", teams=teams, pairing="picks")
    works.fit("comets"), works.pair(*teams)

    war = War(hosts=())
    war.found("comets")
    # The most Hit Points that each rank can roll, for the most boxes.
    war.step("comets", armies.muster_army, faces=[3, 3, 8] * 6 + [3, 3, 6] * 15)
    ranked = enumerate((unit for unit in war.now("comets").living if not unit.is_grunt), start=1)
    named = [
        Description(unit=unit.id, name=f"{LONG_NAME} {n}", figure="red cloak", is_archer=True)
        for n, unit in ranked
    ]
    war.step("comets", armies.describe_units, units=named)


def paired():
    from tests.club import Club

    Club("thursday-night").pair()


if __name__ == "__main__":
    django.setup()
    {"full-house": full_house, "paired": paired}[sys.argv[1]]()
