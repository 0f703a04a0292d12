"""Run as a script with a scene's name, puts that scene into a site, through the actions."""

import sys

import django


def play(scene):
    from tests.campaigns.war import War
    from tests.club import Club
    from tests.dreadball import example

    if scene == "false-kill":
        War().false_kill()
        return
    club = Club("thursday-night")
    example.round_1(club)
    if scene == "round-2":
        example.round_2(club)


if __name__ == "__main__":
    django.setup()
    play(sys.argv[1])
