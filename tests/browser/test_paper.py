import os
import re
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.night import LEAGUE, set_scene, sign_in, table
from tests.browser.phone import DESKTOP, PHONE

pytestmark = pytest.mark.browser

# What Chromium would clip, or shrink the whole page to make room for.
TOO_WIDE = """() => [...document.querySelectorAll(".paper, .paper .card-rows > * small")]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.textContent.slice(0, 40))"""
NO_ROOM_TO_WRITE = """() => [...document.querySelectorAll(".score-card i")]
    .filter(box => !box.clientWidth || !box.clientHeight).map(box => box.parentElement.textContent)"""
# Each sheet, with words from each of its pages, down to the last.
SHEETS = {
    "roster": (LEAGUE + "teams/anvils/print/", [("Last Man In", "has improved", "Stays standing")]),
    "army": (
        "/campaigns/war/armies/comets/print/",
        [("Cholmondeley 21", "12 Grunts", "Ring the Archers", "for each wound")],
    ),
    "cards": (
        LEAGUE + "rounds/2/print/",
        [
            ("Kings v Comets", "Reek Rolat", "Name or number"),
            ("Dogs v Anvils", "Last Man In", "Name or number"),
        ],
    ),
    "blank-card": (LEAGUE + "print/card/", [("Hand this card", "Buying")]),
    "notice": (LEAGUE + "print/", [("Anvils", "Dogs v Anvils")]),
    "grind-roster": ("/leagues/works/teams/comets/print/", [("Jack 5", "Pulverizer")]),
    "grind-blank-card": ("/leagues/works/print/card/", [("Hand this card", "Own goal?")]),
    "grind-cards": (
        "/leagues/works/rounds/1/print/",
        [("Comets v Dogs", "Kings v Anvils"), ("Rivets v Sparks",)],
    ),
}


def scene(name, server, new_phone):
    set_scene(server, name, "tests.browser.paper_scenes")
    return sign_in(new_phone(), "organiser")


def printed(phone, name, size):
    pdf = phone.page.pdf(format=size)
    if folder := os.environ.get("TOUCHLINE_SCREENSHOTS"):
        Path(folder, f"{name}-{size}.pdf").write_bytes(pdf)
    return ["".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def test_every_sheet_fits_its_pages_on_a4_and_letter(server, new_phone):
    phone, faults = scene("full-house", server, new_phone), []
    phone.page.emulate_media(media="print", color_scheme="dark")
    for name, (url, wanted) in SHEETS.items():
        phone.open(url)
        faults += [f"{name}: too wide for {text}" for text in phone.page.evaluate(TOO_WIDE)]
        faults += [f"{name}: no box for {text}" for text in phone.page.evaluate(NO_ROOM_TO_WRITE)]
        for size in ("A4", "Letter"):
            pages = printed(phone, name, size)
            if len(pages) != len(wanted):
                faults.append(f"{name}: {len(pages)} pages of {size}")
            for page, texts in zip(pages, wanted, strict=False):
                faults += [
                    f"{name}: no {text} on {size}" for text in texts if text.replace(" ", "") not in page
                ]
    assert faults == []
    phone.page.emulate_media(media="screen")
    phone.look("print-preview")


# Only a player's or a steamjack's name may give way, since its number says who it is.
CUT_OFF = """() => [...document.querySelectorAll(".paper, .paper *")]
    .filter(each => !each.matches(".line-up span, .half li b, svg, svg *"))
    .filter(each => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
    .map(each => each.textContent.slice(0, 40))"""
WITH_THE_LONGEST_NAMES = {
    "cards": (LEAGUE + "rounds/2/print/", 2),
    "roster": (LEAGUE + "teams/comets/print/", 1),
    "notice": (LEAGUE + "print/", 1),
    "grind-cards": ("/leagues/works/rounds/1/print/", 1),
    "grind-roster": ("/leagues/works/teams/comets/print/", 1),
    "army": ("/campaigns/war/armies/comets/print/", 1),
}


def test_the_longest_names_cut_no_figure_off_and_add_no_page(server, new_phone):
    phone, faults = scene("longest-names", server, new_phone), []
    phone.page.emulate_media(media="print")
    for name, (url, wanted) in WITH_THE_LONGEST_NAMES.items():
        phone.open(url)
        faults += [f"{name}: {text} is cut off" for text in phone.page.evaluate(CUT_OFF)]
        for size in ("A4", "Letter"):
            if len(pages := printed(phone, f"longest-{name}", size)) != wanted:
                faults.append(f"{name}: {len(pages)} pages of {size}")
            if name == "cards":
                assert re.search(r"mc,\+\drevenuedice,\d+mccash", pages[0])
                assert len(re.findall(r"\d/\dXP", pages[0])) == 28
    assert faults == []
    phone.page.emulate_media(media="screen")
    phone.open(LEAGUE + "rounds/2/cards/")
    phone.fill({"Winner": "A", "Margin": 4, "Strike 1: Who": "H6", "Strike 1: Points": 4, "Home fans": "-"})
    phone.page.reload()
    phone.tap("Save, and take the next card")
    phone.sees("The strikes listed are 4–0", "The winner is right")
    phone.look("type-card-refused")


def type_card(phone, keys):
    """A bar is Enter."""
    expect(phone.page.get_by_label("Winner", exact=True)).to_be_focused()
    phone.page.keyboard.type("".join(keys).replace("|", "\n"))


def test_round_1_goes_in_from_two_cards_with_the_keyboard_alone(server, new_phone):
    phone = scene("paired", server, new_phone)
    phone.open(LEAGUE + "rounds/1/cards/")
    phone.sees("Comets v Dogs")
    phone.look("type-card")
    phone.page.set_viewport_size(DESKTOP)
    match = ["|||5|2||", "h6|4|a4|1|h6|4||", "h3|a1|4||"]
    type_card(phone, [*match, "7|", "6||5|||", "656||", "3|2|r||", "die"])
    phone.page.keyboard.press("Control+Enter")
    phone.sees("Comets 112", "Dogs 100", "Kings v Anvils")

    match = ["|||3|3||", "h3|3|a7|3|a8|2||", "h3|a1|4|h4|a1|4||"]
    kings = ["5|", "|", "2||", "3|4|s|4||s|", "striker|||"]
    anvils = ["7|", "1||4|keeper|7|c|1|||", "3 4||", "|", "|"]
    # The last Enter is on the button.
    type_card(phone, [*match, *kings, *anvils, "|"])
    phone.sees("Kings 90", "Anvils 111")
    assert "still to" not in phone.page.locator(".notice.success").inner_text()
    phone.page.set_viewport_size(PHONE)
    assert table(phone) == [
        ("Comets", "+7", "3", "112"),
        ("Anvils", "+2", "2", "111"),
        ("Dogs", "−7", "0", "100"),
        ("Kings", "−2", "1", "90"),
    ]
