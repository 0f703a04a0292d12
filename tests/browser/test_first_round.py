"""From first start to the table after round 1, with each coach on their own phone."""

import pytest

from tests.browser import night
from tests.browser.night import LEAGUE, TEAMS
from tests.processes import touchline

pytestmark = pytest.mark.browser
COMETS, DOGS, KINGS, ANVILS = TEAMS
OPPONENTS = {COMETS: DOGS, DOGS: COMETS, KINGS: ANVILS, ANVILS: KINGS}


def test_a_club_plays_its_first_round(server, new_phone):
    organiser = new_phone()
    invitation = start_the_league(organiser, server)
    coaches = {team: new_phone() for team in TEAMS}
    join(coaches, invitation)
    pair(organiser, coaches)
    comets_beat_dogs(coaches[COMETS], coaches[DOGS])
    anvils_beat_kings(coaches[ANVILS], coaches[KINGS])

    assert night.table(organiser) == [
        (COMETS, "+7", "3", "112"),
        (ANVILS, "+2", "2", "111"),
        (DOGS, "−7", "0", "100"),
        (KINGS, "−2", "1", "90"),
    ]
    look_around(coaches[COMETS])
    organiser.go("Manage")
    organiser.look("40-organise")
    organiser.tap("League settings")
    organiser.choose("Points first")
    organiser.look("41-settings")
    organiser.tap("Save")
    assert [row[0] for row in night.table(organiser)] == [COMETS, ANVILS, KINGS, DOGS]
    assert touchline(server.data, "verify").stdout == "Checked 4 teams and armies: every figure agrees.\n"


def start_the_league(organiser, server):
    organiser.open(server.set_up_path)
    assert not organiser.page.evaluate("isSecureContext")
    night.sign_up(organiser, "Club admin")
    organiser.look("01-set-up")
    organiser.tap("Create the site admin")
    organiser.look("02-home-empty")
    organiser.tap("Start a DreadBall league")
    organiser.fill({"League name": "Thursday Night"})
    organiser.look("03-new-league")
    organiser.tap("Start the league")
    organiser.look("04-invite")
    return organiser.page.get_by_label("Invitation link").input_value()


def join(coaches, invitation):
    for letter, (team, phone) in zip("ABCD", coaches.items(), strict=True):
        phone.open(invitation)
        night.sign_up(phone, f"Coach {letter}")
        if team == COMETS:
            phone.look("05-join")
        phone.tap("Sign up and join")
        if team == COMETS:
            phone.look("06-found")
        night.found(phone, team)

    comets = coaches[COMETS]
    comets.tap("Names and numbers")
    comets.fill({"Name of #6 Striker": "Blink"})
    comets.look("07-names")
    comets.tap("Save")
    comets.sees("Blink")


def pair(organiser, coaches):
    organiser.open(LEAGUE)
    organiser.tap("Open round 1")
    organiser.look("08-open-round")
    organiser.tap("Open round 1")
    # New teams are level, so who picks first is drawn by lot.
    picker = organiser.page.get_by_role("heading", name="Whom will").inner_text()[10:-6]
    phone = coaches[picker]
    phone.open("/")
    phone.look("09-home")
    phone.tap("Pick")
    phone.look("10-pick")
    phone.tap(f"Pick {OPPONENTS[picker]}")
    organiser.sees("Every team is paired.")
    organiser.look("11-publish")
    organiser.tap("Publish the pairings")


def comets_beat_dogs(comets, dogs):
    comets.open("/")
    comets.tap("Report the match")
    comets.look("12-report-empty")
    blink = "Comets #6 Blink"
    night.strikes(comets, (blink, 4), ("Dogs #4 Jack", 1), (blink, 4))
    night.injury(comets, 1, "Comets #3 Jack", by="Dogs #1 Guard", killed=True)
    comets.tap("Save the report")
    comets.sees("Give each team’s fans")
    night.fans(comets, {COMETS: 5, DOGS: 2})
    comets.look("13-report-refused")
    comets.tap("Save the report")

    comets.sees("Harbour Comets beat Scrapyard Dogs by 7, a landslide")
    comets.look("14-award")
    night.award(comets, "#7 Striker")
    comets.look("15-advance")
    night.advance(comets, "Striker", 5)
    comets.sees("#6 Blink rolled 5 on the Striker table. They reached rank 2 and gained Skill 3+")
    night.revenue(comets, 6, 5, 5)
    comets.tap("Bank it")
    comets.tap("Undo the last step")
    night.revenue(comets, 6, 5, 6)
    comets.sees("0 + 17 =")
    comets.look("16-revenue")
    comets.tap("Bank it")
    comets.face("The die", 2)
    comets.look("17-dead")
    comets.tap("That is my roll")
    comets.tap("Revive for 10mc")
    comets.look("18-spend")
    comets.tap("Buy a coaching die")
    comets.sees("112mc")
    comets.look("19-ranking")

    dogs.open("/")
    dogs.tap("See more, or dispute it")
    dogs.look("20-match")
    dogs.tap("Dispute")
    dogs.look("21-dispute")
    dogs.page.go_back()
    dogs.sees("Is this report right?")
    dogs.tap("Confirm")
    dogs.sees("Agreed")


def anvils_beat_kings(anvils, kings):
    kings.open("/")
    kings.tap("Report the match")
    kings.choose(ANVILS)
    kings.choose("2", kings.page.get_by_role("group", name="By how much"), exact=True)
    kings.tap("Save the result only")
    assert (ANVILS, "+2", "2", "100") in night.table(kings)

    anvils.open("/")
    anvils.tap("Add details")
    night.strikes(anvils, ("Kings #3 Striker", 3), ("Anvils #7 Striker", 3), ("Anvils #8 Striker", 2))
    night.injury(anvils, 1, "Kings #3 Striker", by="Anvils #1 Guard", killed=True)
    night.injury(anvils, 2, "Kings #4 Striker", by="Anvils #1 Guard", killed=True)
    night.fans(anvils, {KINGS: 3, ANVILS: 3})
    anvils.tap("Save the report")
    night.award(anvils, "#7 Striker")
    night.advance(anvils, "Guard", 4)
    anvils.sees("the player has Steady already")
    anvils.look("22-choose")
    anvils.tap("Keeper")
    anvils.unfold("Coaching table")
    night.advance(anvils, "Coaching", 1)
    anvils.sees("gained Lucky")
    anvils.fill({"Or just the total": 7})
    anvils.tap("Bank it")

    kings.open("/")
    kings.tap("Carry on")
    night.award(kings, "#5 Striker")
    night.revenue(kings, 2)
    kings.tap("Bank it")
    kings.sees("at least 12mc, which is more than the team has")
    kings.look("23-two-dead")
    kings.tap("Sell the remains")
    kings.tap("Sell the remains")
    kings.tap("Buy a Striker")
    kings.sees("Bought #3 Striker for 11mc")


def look_around(coach):
    coach.open(LEAGUE)
    coach.look("30-league")
    coach.go("Fixtures")
    coach.look("31-fixtures")
    coach.tap("Round 1")
    coach.look("32-round")
    coach.tap("Thursday Night")
    coach.go("History")
    coach.look("33-history")
    coach.go("Home")
    coach.tap(COMETS, coach.page.locator(".standings"))
    coach.look("34-team")
    coach.tap("Blink")
    coach.sees("Scored 4 and 4: +2 XP.", "10 cost + 5 for ranks")
    coach.look("35-player")
    coach.go("My account")
    coach.look("36-account")
    coach.tap("Sign out")
    coach.look("37-visitor")
    coach.tap("Sign in")
    coach.look("38-sign-in")
