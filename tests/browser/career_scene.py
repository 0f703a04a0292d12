"""The coach of Comets wins a season of Grind, and has begun one of DreadBall."""

import django

if __name__ == "__main__":
    django.setup()
    from league.season.actions import awards, ending
    from tests.club import Club
    from tests.grind.club import GrindClub

    works = GrindClub("works", pairing="picks")
    # In each pair, the first wins.
    for order in ("comets dogs kings anvils", "comets kings dogs anvils", "anvils comets kings dogs"):
        works.pair(*order.split())
        for winner in order.split()[::2]:
            match = works.match(winner)
            works.report(match, (3, 0) if match.home.slug == winner else (0, 3))
    awards.give_award(works.by(), title="Best painted", team=works.team("comets"), player="", note="")
    ending.end_season(works.by(), champion=works.team("comets"))
    club = Club("thursday-night")
    club.pair()
    club.report()
