"""Run as a script with a scene's name, puts that scene into a site, through the actions."""

import sys

import django


def play(scene):
    from tests.campaigns.war import War
    from tests.club import Club
    from tests.dreadball import example
    from tests.grind.works import Works

    if scene == "false-kill":
        War().false_kill()
        return
    if scene == "kick-offs":
        Club("thursday-night").pair()
        Works("works", pairing="picks").pair()
        war = War(hosts=("comets", "dogs", "kings", "anvils"))
        war.set_up(), war.set_up("kings", "anvils")
        return
    club = Club("thursday-night")
    example.round_1(club)
    if scene == "round-2":
        example.round_2(club)


if __name__ == "__main__":
    django.setup()
    play(sys.argv[1])
