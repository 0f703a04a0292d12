"""A DreadBall tournament of 16, from sign-up to awards, with no setting changed."""

from collections import Counter, defaultdict

import pytest
from playwright.sync_api import expect

from tests.browser import night
from tests.browser.test_grind import set_up
from tests.club import PASSWORD

pytestmark = pytest.mark.browser

EVENT, SIRENS = "/leagues/winter-open/", "Neon Sirens"
# From the strongest down. The Sirens, who sign up by the link, are stronger still.
PASTED = {
    "Harbour Comets": "Humans",
    "Scrapyard Dogs": "Orx and Goblins",
    "Tunnel Kings": "Veer-myn",
    "Deep Anvils": "Forge Fathers",
    "Glass Herons": "Asterians",
    "Slow Thunder": "Teratons",
    "Monkey Wrench": "Zees",
    "Reef Runners": "Sphyr",
    "Mud Larks": "Hobgoblins",
    "Night Shift": "",
    "Tall Poppies": "Kalyshi",
    "Loose Ends": "Koris",
    "Faint Hearts": "",
    "Early Baths": "Ada-Lorana",
    "Cold Feet": "Humans",
    "Last Orders": "Nameless",
}
NO_SHOW, WAITING, DROP_OUT = "Cold Feet", "Last Orders", "Tunnel Kings"
STRENGTH = [SIRENS, *PASTED]


def result(one, other):
    """The winner, the loser and the margin. Only the Sirens always win by a landslide."""
    winner, loser = sorted((one, other), key=STRENGTH.index)
    return winner, loser, 8 if winner == SIRENS else 1 + (STRENGTH.index(loser) - STRENGTH.index(winner)) % 7


def table_by_hand(results, byes):
    """Each team's points, strike difference and opponents' points, by the rules as they are printed."""
    points, difference, met = Counter(dict.fromkeys(byes, 2)), Counter(), defaultdict(list)
    for winner, loser, margin in results:
        points.update({winner: 3, loser: 0} if margin >= 7 else {winner: 2, loser: 1})
        difference.update({winner: min(margin, 7), loser: -min(margin, 7)})
        met[winner].append(loser)
        met[loser].append(winner)
    return {team: (points[team], difference[team], sum(points[each] for each in met[team])) for team in met}


def type_the_scores(organiser, number):
    """All of a round's, on one page, which is sent once."""
    organiser.open(f"{EVENT}rounds/{number}/scores/")
    margins = organiser.page.get_by_label("I am typing margins")
    if number == 1:
        organiser.tick(margins)
    expect(margins).to_be_checked()
    results = []
    for line in organiser.page.locator(".score-line").all():
        results.append(result(*line.locator("label b").all_inner_texts()))
        winner, _, margin = results[-1]
        line.get_by_label(winner, exact=True).fill(str(margin))
    if number == 1:
        organiser.look("t07-scores")
    organiser.tap("Save the scores")
    organiser.sees("Every score is in.")
    return results


def build_the_sirens(coach):
    coach.tap("the roster")
    coach.look("t01-no-type")
    coach.select("Team type", "Nameless")
    coach.sees("10mc left")
    coach.select("Team type", "Humans")
    coach.sees("20mc left")
    coach.fill({"Name of Striker 1": "Flash"})
    for ware, count, left in (("Striker", "+1", "10mc left"), ("Coaching dice", "+2", "2mc over")):
        coach.choose(count, coach.page.get_by_role("group", name=ware))
        coach.sees(left)
    expect(coach.page.get_by_label("Name of Striker 1")).to_have_value("Flash")
    coach.tap("Save")
    coach.sees("2mc over the budget of 20mc")
    coach.choose("+1", coach.page.get_by_role("group", name="Coaching dice"))
    coach.sees("4mc left")
    coach.look("t02-builder")
    coach.tap("Save")
    coach.sees("Humans with 1 Striker and 1 coaching die added, for 16mc of 20mc", "116mc", "Flash")
    coach.look("t03-team")


def add_details(coach):
    """To round 1, after the last round."""
    coach.open(f"{EVENT}teams/neon-sirens/")
    coach.tap("Round 1")
    coach.look("t09-match")
    coach.tap("Add scorers and kills")
    for number in (1, 2):
        night.shirt(coach, f"Strike {number}:", "Sirens Flash")
        coach.face(f"Points for strike {number}", 4)
    rivals = coach.page.get_by_role("group", name="Injury 1:").locator(
        f".shirts:not([aria-label='{SIRENS}'])"
    )
    coach.tick(rivals.get_by_role("radio").first)
    night.shirt(coach, "Who caused injury 1?", "Sirens #1 Guard")
    coach.tick(coach.page.get_by_role("checkbox", name="Killed").first)
    coach.look("t10-report")
    coach.tap("Save the report")
    coach.sees("Added details", "Flash")


def test_sixteen_players_from_sign_up_to_awards(server, new_phone):
    organiser = set_up(server, new_phone)
    organiser.tap("Run a one-day DreadBall event")
    organiser.fill({"Event name": "Winter Open", "Places": 16})
    organiser.tap("Start the event")
    link = organiser.page.get_by_label("Sign-up link").input_value()

    coach = new_phone()
    coach.open(link[link.index("/join/") :])
    coach.fill({"Team name": SIRENS, "Your name": "Flo", "Username": "flo", "Password": PASSWORD})
    coach.tap("Sign up")
    build_the_sirens(coach)

    organiser.tap("Paste names")
    names = (f"{team}\tCoach {n}\t{team_type}" for n, (team, team_type) in enumerate(PASTED.items(), start=2))
    organiser.fill({"Who is playing": "\n".join(names)})
    organiser.tap("Check the list")
    organiser.tap("Add them")
    playing = [team for team in STRENGTH if team != NO_SHOW]
    for team in playing:
        organiser.tap(f"Check in {team}")
    organiser.tap("Draw round 1")
    organiser.sees("Left out: 1", NO_SHOW, WAITING, "16 teams")
    organiser.shoot("t04-draw")
    organiser.tap("Draw round 1")
    organiser.shoot("t05-pairings")
    organiser.tap("Publish the pairings")
    coach.open(f"{EVENT}teams/neon-sirens/build/")
    coach.sees("Rosters were locked when round 1 began")
    coach.open(EVENT)
    coach.look("t06-round-1")

    results, byes = [], []
    for number in (1, 2, 3, 4):
        if number == 3:
            organiser.open(f"{EVENT}door/")
            organiser.unfold(DROP_OUT)
            organiser.tap(f"Drop out: {DROP_OUT}")
            playing.remove(DROP_OUT)
        if number > 1:
            organiser.open(EVENT)
            organiser.tap(f"Open round {number}")
            organiser.tap(f"Open round {number}")
            organiser.tap("Publish the pairings")
        played = type_the_scores(organiser, number)
        assert len(played) == (8 if number < 3 else 7)
        results += played
        byes += set(playing) - {team for each in played for team in each[:2]}
    assert len({frozenset(each[:2]) for each in results}) == 30
    assert len(set(byes)) == 2
    add_details(coach)

    organiser.open(EVENT)
    organiser.shoot("t11-last-round")
    organiser.tap("Name the champion")
    organiser.shoot("t12-end")
    organiser.tap("End the")
    organiser.tap("Give an award")
    organiser.fill({"Award": "Best painted"})
    organiser.select("Team", "Mud Larks (Coach 10)")
    organiser.tap("Give the award")

    coach.open(EVENT)
    coach.look("t13-final")
    coach.sees("Top scorer", "Most violent", "Wooden spoon", "Best painted")
    coach.go("Table")
    expected = table_by_hand(results, byes)
    shown = []
    for row in coach.page.locator(".standings tbody tr").all():
        position, difference, points = row.locator("td:visible").all_inner_texts()[:3]
        shown.append(
            (
                row.locator("b").first.inner_text(),
                int(position),
                int(points),
                int(difference.replace("−", "-")),
            )
        )
    assert sorted(shown) == sorted(
        (team, 1 + sum(each > figures for each in expected.values()), *figures[:2])
        for team, figures in expected.items()
    )
    assert shown[0] == (SIRENS, 1, 12, 28)
    coach.open(f"{EVENT}teams/neon-sirens/")
    coach.sees("116mc")
    coach.shoot("t14-team")
    coach.open(f"{EVENT}rules/")
    coach.sees("Nameless have a budget of 10mc")
    coach.shoot("t15-rules")
