"""A Grind league from its plan to its next season, and a one-day event."""

import pytest
from playwright.sync_api import expect

from tests.browser import night
from tests.browser.test_hall import project
from tests.processes import touchline

pytestmark = pytest.mark.browser


def set_up(server, new_phone):
    organiser = new_phone()
    organiser.open(server.set_up_path)
    night.sign_up(organiser, "Pat")
    organiser.tap("Create the site admin")
    return organiser


def type_scores(organiser, *scores):
    boxes = organiser.page.get_by_role("spinbutton").all()
    for box, goals in zip(boxes, (goals for score in scores for goals in score), strict=True):
        box.fill(str(goals))
    organiser.tap("Save the scores")


def test_a_one_day_event_with_play_offs(server, new_phone):
    organiser = set_up(server, new_phone)
    organiser.tap("Run a one-day Grind event")
    names = "Coalgate Boilers\nOld Town Cogs\nDockside Kettles\nTinpot Rollers\nStokers\nTenders\nAsh"
    organiser.fill({"Event name": "Winter Open", "Who is playing": names})
    organiser.look("g1-new-event")
    organiser.tap("Check the list")
    organiser.tap("Add and draw round 1")
    organiser.tap("Publish the pairings")
    organiser.tap("Type in the scores")
    type_scores(organiser, (2, 0), (1, 1), (0, 3))
    organiser.sees("goes to sudden death")
    organiser.look("g2-scores")
    type_scores(organiser, (2, 0), (2, 1), (0, 3))
    for button in ("Go on to the next step", "Open round 2", "Publish the pairings"):
        organiser.tap(button)
    organiser.look("g3-league")
    organiser.open("/leagues/winter-open/screen/")
    organiser.look("g4-screen")
    organiser.open("/leagues/winter-open/")
    organiser.tap("Type in the scores")
    type_scores(organiser, (4, 0), (2, 1), (0, 1))

    organiser.tap("Go on to the next step")
    organiser.tap("Start play-offs instead")
    organiser.fill({"How many teams": 6})
    organiser.tap("Seed from the table")
    organiser.tick(organiser.page.get_by_label("play for third place"))
    organiser.look("g5-seeds")
    organiser.tap("Start the play-offs")
    for stage in ("Open the semi-finals", "Open the final", "End the event"):
        organiser.tap("Dates for")
        organiser.tap("Type in the scores")
        type_scores(organiser, (1, 0), (1, 2))
        organiser.tap("Go on to the next step")
        organiser.look("g6-bracket")
        organiser.tap(stage)
    organiser.look("g7-end")
    organiser.tap("End the event")
    organiser.sees("are the champions")
    organiser.look("g8-champions")
    organiser.go("Manage")
    organiser.tap("The next event")
    organiser.fill({"Name of the new event": "Spring Open"})
    organiser.look("g9-next-event")
    organiser.tap("Start the next event")
    organiser.sees("Spring Open", "7 teams have places", "Last event")
    assert touchline(server.data, "verify").returncode == 0


def test_a_planned_league_with_a_match_played_early(server, new_phone):
    organiser = set_up(server, new_phone)
    organiser.tap("Start a Grind league")
    organiser.fill({"League name": "Works"})
    organiser.tap("Start the league")
    invitation = organiser.page.get_by_label("Invitation link").input_value()
    coaches = {name: new_phone() for name in ("Cogs", "Kettles")}
    for name, coach in coaches.items():
        coach.open(invitation)
        night.sign_up(coach, name)
        coach.tap("Sign up and join")
        coach.fill({"Team name": name})
        coach.tap("Create the team")
    cogs, kettles = coaches.values()
    cogs.tap("Choose arms")
    for number, arms in enumerate(
        [("Fist (control)", "Grappler (ranged)")] * 3 + [("Pulverizer (melee)",) * 2] * 2, start=1
    ):
        cogs.select(f"Left arm of #{number}", arms[0])
        cogs.select(f"Right arm of #{number}", arms[1])
    cogs.fill({"Name of #1": "Nipper"})
    cogs.look("g10-load-out")
    cogs.tap("Save the load-out")
    cogs.look("g11-team")

    organiser.tap("Plan a round robin")
    organiser.choose("Twice")
    organiser.fill({"Day of the first of these rounds": "2099-01-08"})
    organiser.look("g12-plan")
    organiser.tap("Plan the rounds")
    organiser.sees("Thursday 15 January 2099")
    organiser.look("g13-planned")
    cogs.open("/leagues/works/teams/cogs/")
    cogs.tap("Round 2")
    cogs.tap("Play it early")
    cogs.unfold("Agree a time")
    cogs.fill({"Day and time": "2099-01-02T19:30"})
    cogs.tap("Propose it")
    kettles.open("/")
    kettles.tap("Answer")
    kettles.look("g14-asked")
    kettles.tap("Agree to play early")
    kettles.tap("Agree to that time")
    kettles.sees("Agreed for Friday 2 January, 19:30")

    kettles.tap("Report the match")
    kettles.fill({"Goals for Cogs": 2, "Goals for Kettles": 1})
    for number, (scorer, period) in enumerate(
        [
            ("Kettles #4 Crusher", "First period"),
            ("Kettles #2 Runner", "Second period"),
            ("Cogs #1 Nipper", "Sudden death"),
        ],
        start=1,
    ):
        kettles.select(f"Goal {number}", scorer)
        kettles.select(f"Period of goal {number}", period)
    kettles.tick(kettles.page.get_by_role("checkbox", name="Own goal").nth(1))
    kettles.look("g15-report")
    kettles.tap("Save the report")
    kettles.unfold("Load-out of Cogs")
    kettles.sees("Cogs beat Kettles 2–1 in sudden death", "Own goal", "Fist and Grappler")
    kettles.look("g16-match")
    organiser.open("/leagues/works/rules/arms/")
    organiser.look("g17-arms")


def test_a_big_event_fits_a_projector(server, new_phone):
    organiser = set_up(server, new_phone)
    organiser.tap("Run a one-day Grind event")
    organiser.fill(
        {"Event name": "Big", "Who is playing": "\n".join(f"Steamrollers Number {n}" for n in range(32))}
    )
    organiser.tap("Check the list")
    organiser.tap("Add and draw round 1")
    organiser.tap("Publish the pairings")
    organiser.page.set_viewport_size({"width": 1920, "height": 1080})
    for name in ("swiss", "play-offs"):
        project(organiser, "/leagues/big/screen/")
        assert organiser.page.locator(".table-number").count() >= 8
        organiser.shoot(f"g18-screen-{name}")
        assert organiser.page.evaluate("document.documentElement.scrollHeight") <= 1080
        if name == "swiss":
            organiser.open("/leagues/big/play-offs/seed/?size=16")
            organiser.tap("Start the play-offs anyway")


def test_a_card_goes_in_with_the_keyboard_alone(server, new_phone):
    organiser = set_up(server, new_phone)
    organiser.tap("Run a one-day Grind event")
    organiser.fill({"Event name": "Duel", "Who is playing": "The Clanking Cogs of Caspia\nKettles"})
    organiser.tap("Check the list")
    organiser.tap("Add and draw round 1")
    organiser.tap("Publish the pairings")
    organiser.open("/leagues/duel/rounds/1/cards/")
    expect(organiser.page.get_by_role("spinbutton").first).to_be_focused()
    # A bar is Enter.
    organiser.page.keyboard.type("2|1| |a|1||a4|2| |h2|s||".replace("|", "\n"))
    organiser.look("g19-card")
    organiser.page.keyboard.press("Control+Enter")
    organiser.sees("2–1 in sudden death")
    organiser.open("/leagues/duel/")
    organiser.look("g20-played")
    organiser.tap("2–1")
    goals = organiser.page.locator("section:has(> .events)").locator("h2, .grow")
    assert goals.all_text_contents() == [
        *("First period", "A goal"),
        *("Second period", "Own goal by #4 Crusher"),
        *("Sudden death", "#2 Runner scores"),
    ]
