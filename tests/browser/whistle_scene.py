"""Comets are to play Dogs. Run with the face that the app will roll for advancement."""

import sys

import django


def play(advancement):
    from league.core.models import AppRoll
    from tests.club import Club

    club = Club("thursday-night")
    club.give("comets", 5)
    club.pair()
    shirt = {number: str(club.player("comets", number)) for number in range(1, 9)}
    # The app rolls once, so these are the dice that it will roll.
    for purpose, subject, table, faces in [
        ("award", "", "", [shirt[number] for number in (7, 1, 2, 3, 4, 5, 6, 8)]),
        ("advance", shirt[6], "Striker", [advancement]),
        ("revenue", "", "", [6, 5, 3]),
        ("dead", shirt[3], "", [2]),
    ]:
        AppRoll.objects.create(
            entrant=club.team("comets"),
            match=club.match("comets").uuid,
            purpose=purpose,
            subject=subject,
            table=table,
            faces=faces,
        )


if __name__ == "__main__":
    django.setup()
    play(int(sys.argv[1]))
