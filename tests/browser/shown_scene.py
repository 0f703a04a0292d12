"""Run as a script, puts in two teams of one colour with long names, and the match that they tapped in."""

import django

LONG = {"comets": "The Wolverhampton Interplanetary Comets", "dogs": "Scrapyard Dogs of Old Northgate"}


def play():
    from league.core.models import Entrant
    from league.season.actions import scoresheets
    from rules.dreadball.scoresheet import Clock, Injury, Strike
    from tests.campaigns.club import GruntClub
    from tests.club import Club
    from tests.grind.club import GrindClub

    club = Club("thursday-night")
    for slug, name in LONG.items():
        Entrant.objects.filter(slug=slug).update(name=name, colour="teal", motto="Wade in.")
    club.pair()
    end, striker = Clock(tap="end-rush"), club.player("comets", 6)
    kill = Injury(player=club.player("dogs", 1), hits=4, by=club.player("comets", 1))
    scoresheets.start_scoresheet(club.by("comets"), match=club.match("comets"))
    for tap in (Strike(player=striker, points=4), end, kill, end, Strike(player=striker, points=4)):
        scoresheets.record_tap(club.by("comets"), match=club.match("comets"), tap=tap)
    scoresheets.finish_scoresheet(club.by("comets"), match=club.match("comets"))
    GrindClub("works").fit("dogs")
    grunt = GruntClub()
    grunt.report(grunt.set_up(), ending="castle")


if __name__ == "__main__":
    django.setup()
    play()
