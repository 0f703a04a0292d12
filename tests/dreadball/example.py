"""The worked example's two rounds, through the actions."""

from league.dreadball.actions import free_agents, roster
from league.dreadball.actions import post_match as take
from rules.dreadball.report import Injury, Strike


def round_1(club):
    club.pair()
    player, step = club.player, club.step

    def killed(side, victim, by):
        return Injury(side=side, victim=victim, by=by, killed=True)

    four = Strike("home", 4, player("comets", 6))
    club.report(
        "comets",
        every_strike=True,
        strikes=(four, Strike("away", 1, player("dogs", 4)), four),
        injuries=(killed("home", player("comets", 3), player("dogs", 1)),),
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
            Strike("home", 3, player("kings", 3)),
            Strike("away", 3, player("anvils", 7)),
            Strike("away", 2, player("anvils", 8)),
        ),
        injuries=tuple(killed("home", player("kings", number), player("anvils", 1)) for number in (3, 4)),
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


def round_2(club):
    player, step = club.player, club.step
    club.pair("kings", "comets", "dogs", "anvils", auction=True)
    club.leave("kings", {"Reek Rolat": 12})
    club.leave("dogs", {"Reek Rolat": 10, "Slippery Joe": 11})
    club.leave("anvils", {"Slippery Joe": 7})
    club.end_auction()
    theirs = {"match": club.match("kings"), "team": club.team("kings")}
    free_agents.roll_free_agent(club.by(), face=3, **theirs)
    free_agents.decide_on_free_agent(club.by(), take=True, **theirs)
    reek, agent = club.market().hires(club.team("kings").pk)

    six = Strike("away", 3, player("comets", 6))
    club.report(
        "kings",
        every_strike=True,
        strikes=(Strike("home", 3, player("kings", 5)), six, Strike("home", 4, agent.id), six),
        injuries=(Injury(side="away", victim=player("comets", 1), by=reek.id),),
        fans=(4, 6),
    )
    step("kings", take.roll_advancement, 5, table="Striker", face=5)
    step("kings", take.bank_revenue, faces=[1, 3, 3, 6])
    step("comets", take.name_man_of_the_match, 7)
    step("comets", take.roll_advancement, 7, table="Striker", face=6)
    step("comets", take.choose_advancement, 7, gain="jump")
    step("comets", take.bank_revenue, faces=[4])

    hurt = Injury(side="away", victim=player("anvils", 4), by=player("dogs", 1))
    club.report("dogs", winner=None, margin=None, injuries=(hurt,), fans=(2, 0))
    step("dogs", take.roll_advancement, 1, table="Guard", face=5)
    step("dogs", take.choose_advancement, 1, gain="cant-feel-a-thing")
    step("dogs", take.bank_revenue, faces=[5, 5])
    step("dogs", roster.buy_card)
    step("anvils", take.bank_revenue, faces=[6])
