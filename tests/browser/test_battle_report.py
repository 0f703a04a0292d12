"""The report afterwards and the deck, on a phone."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import battle_report as form
from tests.browser.night import set_scene, sign_in
from tests.browser.phone import PHONE

pytestmark = pytest.mark.browser
BATTLE = "/campaigns/war/battles/1/"
# The page does the counting. A box that the test filled with no touch and no key spoils the count.
COUNT_TAPS = """
let touched = false;
const add = (taps) => sessionStorage.taps = +(sessionStorage.taps ?? 0) + taps;
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => touched = add(1), true);
addEventListener("input", () => { add(touched ? 0 : 1000); touched = false; }, true);
"""


@pytest.fixture
def commander(server, new_phone):
    set_scene(server, "named-armies")
    return lambda username="comets", **options: sign_in(new_phone(**options), username)


def saved(server):
    """Each side's dead and deeds, by the units' names."""
    with closing(sqlite3.connect(server.data / "touchline.sqlite3")) as database:
        rows = database.execute("select kept_report, kept_forces from campaigns_battle")
        report, forces = map(json.loads, rows.fetchone())
    told = {"ending": (report["ending"], report["winner"], report["turns"])}
    for side, account in report["accounts"].items():
        names = {
            unit["id"]: unit["name"]
            if unit["rank"] != "Grunt"
            else f"{'Extra ' * (part == 'extras')}{'Archer' if unit['is_archer'] else 'Infantry'}"
            for part in ("units", "extras")
            for unit in forces[side][part]
        }
        deeds = {names[id]: (*each["kills"], each["retreats"]) for id, each in account["tallies"].items()}
        told[side] = sorted(names[id] for id in account["fallen"]), deeds
    return told


def height(phone):
    return phone.page.evaluate("document.documentElement.scrollHeight")


def test_an_ordinary_report_takes_25_taps_at_most(server, commander):
    """A dear one: ten Grunts of five kinds, four named dead, and no two kills alike."""
    phone = commander()
    phone.context.add_init_script(COUNT_TAPS)
    phone.open(BATTLE)
    phone.tap("Report it afterwards")
    phone.look("report-empty")
    assert height(phone) < 3 * PHONE["height"]
    form.fell(phone, "Comets", "Rook", "Soldier 9", Infantry=1, Archer=1)
    form.fell(phone, "Dogs", "Leader", "Soldier 12", Infantry=5, Archer=2, Extra_Infantry=1)
    form.killed(phone, "Comets", "Rook", Grunts=1, Leaders=1)
    form.killed(phone, "Comets", "Soldier 2", Grunts=1, Soldiers=1)
    form.killed(phone, "Dogs", "General 4", Generals=1)
    form.killed(phone, "Dogs", "Soldier 1", Soldiers=1)
    expect(phone.region("Killers for Dogs").get_by_role("checkbox", name="Leader")).to_have_count(0)
    phone.shoot("report-killer")
    form.ended(phone, "Comets took the castle", turns=9)
    phone.sees(
        "Comets lost Rook, Soldier 9, 1 Infantry Grunt, 1 Archer Grunt",
        "Rook (1 Grunt, 1 Leader), Soldier 2 (1 Grunt, 1 Soldier)",
    )
    phone.look("report-filled")
    phone.tap("Save the report")
    phone.sees("Rook (General), Soldier 9 and 2 Grunts")
    assert 20 < int(phone.page.evaluate("sessionStorage.taps")) <= 25
    assert saved(server) == {
        "ending": ("castle", "home", 9),
        "home": (
            ["Archer", "Infantry", "Rook", "Soldier 9"],
            {"Rook": (1, 0, 0, 1, 0), "Soldier 2": (1, 1, 0, 0, 0)},
        ),
        "away": (
            ["Archer"] * 2 + ["Extra Infantry"] + ["Infantry"] * 5 + ["Leader", "Soldier 12"],
            {"General 4": (0, 0, 1, 0, 0), "Soldier 1": (0, 1, 0, 0, 0)},
        ),
    }


def test_it_works_with_no_javascript(server, commander):
    phone = commander(javascript=False)
    phone.open(BATTLE + "report/")
    form.fell(phone, "Dogs", "Soldier 3", Infantry=2)
    form.fell(phone, "Dogs", Infantry=7)
    form.killed(phone, "Comets", "Leader", Grunts=2)
    form.killed(phone, "Comets", "Leader", Grunts=0)
    form.killed(phone, "Comets", "Rook", Grunts=6, Soldiers=1)
    form.typed(phone, phone.region("Killers for Comets"), "Retreats forced", 2)
    form.ended(phone, "A draw", turns=14)
    phone.tap("Save the report")
    assert saved(server) == {
        "ending": ("draw", None, 14),
        "home": ([], {"Rook": (6, 1, 0, 0, 2)}),
        "away": (["Infantry"] * 7 + ["Soldier 3"], {}),
    }


def test_a_draft_comes_back_and_is_sent_when_the_signal_does(server, commander):
    phone = commander()
    phone.open(BATTLE + "report/")
    form.fell(phone, "Dogs", "Soldier 3", Infantry=7, Archer=1)
    form.fell(phone, "Dogs", Infantry=3)
    form.killed(phone, "Comets", "Rook", Grunts=4)
    form.ended(phone, "Dogs surrendered", turns=4)
    phone.page.reload()
    phone.sees("This is what you had typed here", "Soldier 3, 3 Infantry Grunts, 1 Archer Grunt")
    phone.context.set_offline(True)
    phone.press(phone.page.get_by_role("button", name="Save the report"))
    expect(phone.page.locator("#unsent")).to_be_visible()
    phone.context.set_offline(False)
    phone.sees("Dogs surrendered to Comets, in 4 turns")
    assert saved(server) == {
        "ending": ("surrender", "home", 4),
        "home": ([], {"Rook": (4, 0, 0, 0, 0)}),
        "away": (["Archer", *["Infantry"] * 3, "Soldier 3"], {}),
    }


def test_the_deck_is_typed_in_card_after_card(commander):
    phone = commander("organiser")
    phone.open("/campaigns/war/rules/")
    phone.tap("Battle Cards")
    phone.look("deck-empty")
    phone.tap("Start with Potion of Strength")
    phone.tap("Add a card")
    phone.fill({"Name": "Card A", "Copies": 3, "Its words, if you want them": "Some words."})
    phone.choose("New units")
    phone.choose("Soldier")
    expect(phone.page.get_by_role("radio", name="One turn")).to_have_count(0)
    phone.look("deck-card")
    phone.tap("Save and add another")
    phone.sees("4 of the game’s 45 cards")
    expect(phone.page.get_by_label("Name", exact=True)).to_be_focused()
    phone.page.keyboard.type("Card B")
    phone.choose("Defense")
    phone.tap("Save and finish")
    phone.sees("Card B\n", "Brings 1 Soldier", "+1 Defense for one unit for one turn")
    phone.look("deck")
    phone.tap("Edit Card A")
    phone.unfold("Remove this card")
    phone.look("deck-remove")
    phone.tap("Remove it from the deck")
    phone.sees("2 of the game’s 45 cards")
