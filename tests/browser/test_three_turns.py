"""Five commanders go through three turns, with a rest in each, and a conquest that a correction undoes.

An army that rolled n on every die is worth 21 * 3n + 25 * 6. Each battle adds 10, and a Grunt is worth 6.
"""

import pytest
from playwright.sync_api import expect

from tests.browser import battle_report
from tests.browser.night import set_scene
from tests.browser.test_hall import signed_in
from tests.processes import touchline

pytestmark = pytest.mark.browser
WAR = "/campaigns/war/"
MAP = WAR + "kingdoms/"


def test_five_commanders_through_three_turns(server, new_phone):
    set_scene(server, "four-armies", "tests.browser.kingdom_scenes")
    organiser, comets, dogs, kings, anvils, eagles = (
        signed_in(new_phone, name, WAR)
        for name in ("organiser", "comets", "dogs", "kings", "anvils", "eagles")
    )
    name_the_kingdoms(comets, eagles)
    first_turn(organiser, comets, dogs, kings, eagles)
    second_turn(organiser, comets, dogs, eagles)
    third_turn(organiser, dogs, kings, anvils)
    assert touchline(server.data, "verify").returncode == 0


def shows(phone, **kingdoms):
    """What is written in each hex, once a live page has caught up. "The_Peaks" is "The Peaks"."""
    hexes = phone.page.locator(".map:visible .kingdom")
    expect(hexes).to_have_count(len(kingdoms))
    for key, state in kingdoms.items():
        name = key.replace("_", " ")
        its = hexes.and_(phone.page.get_by_role("link", name=f"{name}, held by"))
        expect(its.locator("> text")).to_have_text(state.split("/"))


def tap_on_the_map(phone, name):
    """htmx boosts no link within a drawing, so the browser loads the page."""
    with phone.page.expect_navigation():
        phone.press(phone.page.locator(".map").get_by_role("link", name=name))


def table(phone):
    """Each army's position, name, wins and worth."""
    phone.open(WAR)
    cells = ("td >> nth=0", "th b", "td.figure", "td >> nth=-1")
    rows = phone.page.locator(".standings tbody tr").all()
    return [" ".join(row.locator(cell).inner_text() for cell in cells) for row in rows]


def shift(organiser, number, *, rests, pair):
    organiser.open(MAP)
    organiser.tap(f"Start turn {number}")
    if number == 1:
        organiser.look("t2-who-is-there")
    organiser.tap("Draw the neighbours")
    for one, other in ((rests, "Nobody: they rest"), pair):
        organiser.select("Put", one)
        organiser.select("Beside", other)
        organiser.tap("Move them")
    organiser.fill({"Day of the battles": f"2040-03-0{number}"})
    if number == 2:
        organiser.look("t2-draft")
    organiser.tap(f"Publish turn {number}")


def set_up(phone, *told):
    phone.open(MAP)
    phone.sees(*told)
    phone.tap("Set up the battle")
    phone.tap("Set up the battle")


def name_the_kingdoms(comets, eagles):
    comets.go("Kingdoms")
    comets.sees("The kingdoms have not shifted yet")
    tap_on_the_map(comets, "Yours: Comets")
    comets.tap("Name the kingdom")
    comets.fill({"Kingdom": "ASHFELL"})
    comets.tap("Save")
    comets.sees("Dogs already hold a kingdom called Ashfell.")
    comets.fill({"Kingdom": "Greyvale"})
    comets.tap("Save")

    eagles.tap("Create an army")
    eagles.fill({"Army name": "Eagles", "Kingdom": "The Peaks"})
    eagles.look("t1-found")
    eagles.tap("Create the army")
    for box in eagles.page.get_by_role("spinbutton").all():
        box.fill("1")
    eagles.tap("Muster with these")


def first_turn(organiser, comets, dogs, kings, eagles):
    eagles.open(MAP)
    shift(organiser, 1, rests="Eagles", pair=("Comets", "Dogs"))
    shows(
        eagles,
        Greyvale="Worth 402",
        Ashfell="Worth 339",
        Saltmere="Worth 339",
        Thornwood="Worth 276",
        The_Peaks="Rests/worth 213",
    )
    eagles.sees("Eagles rest in turn 1", "Thursday 1 March 2040 · 0 of 2 battles fought")

    dogs.open(MAP)
    dogs.sees("Greyvale lies on your border", "You get 10 more Grunts")
    dogs.look("t2-map")
    set_up(comets, "Ashfell lies on your border", "They get 10 more Grunts")
    comets.tap("Report it afterwards")
    battle_report.ended(comets, "Comets took the castle", turns=5)
    battle_report.fell(comets, "Dogs", Infantry=2)
    comets.tap("Save the report")
    set_up(kings, "Thornwood lies on your border")
    battle_report.report(kings, "A draw")
    shows(
        dogs,
        Greyvale="Won/took a castle",
        Ashfell="Conquered/by Greyvale",
        Saltmere="Drawn",
        Thornwood="Drawn",
        The_Peaks="Rests/worth 213",
    )
    tap_on_the_map(dogs, "Yours: Ashfell")
    dogs.sees("Conquered by Comets.", "Lost its castle to Greyvale")
    dogs.look("t3-conquered")
    assert table(dogs) == [
        "1 Comets 1 412",
        "2 Kings 0 349",
        "3 Dogs 0 337",
        "4 Anvils 0 286",
        "5 Eagles 0 213",
    ]
    dogs.sees("Conquered by Comets")
    dogs.look("t4-overview")


def second_turn(organiser, comets, dogs, eagles):
    shift(organiser, 2, rests="Anvils", pair=("Comets", "Kings"))
    rest = {"Thornwood": "Rests/worth 286"}
    shows(
        dogs, Greyvale="Worth 412", Saltmere="Worth 349", Ashfell="Worth 337", The_Peaks="Worth 213", **rest
    )
    set_up(comets, "Saltmere lies on your border")
    battle_report.report(comets, "Kings surrendered")
    set_up(eagles, "Ashfell lies on your border", "You get 20 more Grunts")
    battle_report.report(eagles, "Eagles took the castle")
    rest |= {"Greyvale": "Won", "Saltmere": "Surrendered"}
    shows(dogs, Ashfell="Conquered/by The Peaks", The_Peaks="Won/took a castle", **rest)
    assert table(dogs) == [
        "1 Comets 2 422",
        "2 Eagles 1 223",
        "3 Kings 0 359",
        "4 Dogs 0 347",
        "5 Anvils 0 286",
    ]

    organiser.open(MAP)
    tap_on_the_map(organiser, "Eagles took the castle of Dogs")
    organiser.unfold("Something wrong?")
    organiser.tap("Correct the report")
    organiser.choose("A draw")
    organiser.tap("Preview the correction")
    organiser.fill({"Reason": "The gate held"})
    organiser.tap("Apply the correction")
    shows(dogs, Ashfell="Drawn", The_Peaks="Drawn", **rest)
    assert table(dogs) == [
        "1 Comets 2 422",
        "2 Kings 0 359",
        "3 Dogs 0 347",
        "4 Anvils 0 286",
        "5 Eagles 0 223",
    ]
    expect(dogs.page.locator(".standings")).not_to_contain_text("Conquered")
    eagles.open(WAR + "armies/eagles/")
    eagles.sees("It has taken no castle, and never lost its own.")


def third_turn(organiser, dogs, kings, anvils):
    shift(organiser, 3, rests="Dogs", pair=("Comets", "Anvils"))
    set_up(anvils, "Greyvale lies on your border", "You get 22 more Grunts")
    battle_report.report(anvils, "Anvils took the castle")
    set_up(kings, "The Peaks lies on your border", "They get 22 more Grunts")
    battle_report.report(kings, "Eagles surrendered")
    assert table(dogs) == [
        "1 Comets 2 432",
        "2 Anvils 1 296",
        "3 Kings 1 369",
        "4 Dogs 0 347",
        "5 Eagles 0 233",
    ]
    dogs.go("Kingdoms")
    shows(
        dogs,
        Greyvale="Conquered/by Thornwood",
        Thornwood="Won/took a castle",
        Saltmere="Won",
        The_Peaks="Surrendered",
        Ashfell="Rests/worth 347",
    )
    dogs.look("t5-third-turn")
    dogs.tap("Turn 1", dogs.page.get_by_role("navigation", name="Turns"))
    shows(
        dogs,
        Greyvale="Won/took a castle",
        Ashfell="Conquered/by Greyvale",
        Saltmere="Drawn",
        Thornwood="Drawn",
        The_Peaks="Rests",
    )
    tap_on_the_map(dogs, "Greyvale, held by Comets")
    dogs.sees("Lost its castle to Thornwood", "Took the castle of Ashfell")
