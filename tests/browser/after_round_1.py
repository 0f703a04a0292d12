"""Run as a script, puts the first round of the worked example into a site, through the actions."""

import django


def play():
    from league.dreadball.actions import post_match as take
    from league.dreadball.actions import roster
    from rules.dreadball.report import Injury, Strike
    from tests.club import Club

    club = Club("thursday-night")
    club.pair()
    him = club.player

    def killed(side, victim, by):
        return Injury(side=side, victim=victim, by=by, killed=True)

    def step(slug, act, number=None, **more):
        act(club.by(slug), team=club.team(slug), **more | ({"player": him(slug, number)} if number else {}))

    four = Strike("home", 4, him("comets", 6))
    club.report(
        "comets",
        every_strike=True,
        strikes=(four, Strike("away", 1, him("dogs", 4)), four),
        injuries=(killed("home", him("comets", 3), him("dogs", 1)),),
        fans=(5, 2),
    )
    step("comets", take.name_man_of_the_match, 7)
    step("comets", take.roll_advancement, 6, table="Striker", face=5)
    step("comets", take.bank_revenue, faces=[6, 5, 6])
    step("comets", take.roll_revival, 3, face=2)
    step("comets", take.revive_player, 3)
    step("comets", roster.buy_die)

    club.report(
        "kings",
        every_strike=True,
        strikes=(
            Strike("home", 3, him("kings", 3)),
            Strike("away", 3, him("anvils", 7)),
            Strike("away", 2, him("anvils", 8)),
        ),
        injuries=tuple(killed("home", him("kings", number), him("anvils", 1)) for number in (3, 4)),
        fans=(3, 3),
    )
    step("kings", take.name_man_of_the_match, 5)
    step("kings", take.bank_revenue, faces=[2])
    step("kings", take.sell_player, 3)
    step("kings", take.sell_player, 4)
    step("kings", roster.buy_player, position="striker")
    step("anvils", take.name_man_of_the_match, 7)
    step("anvils", take.roll_advancement, 1, table="Guard", face=4)
    step("anvils", take.choose_advancement, 1, gain="keeper")
    step("anvils", take.roll_advancement, 7, table="Coaching", face=1)
    step("anvils", take.bank_revenue, faces=[3, 4])


if __name__ == "__main__":
    django.setup()
    play()
