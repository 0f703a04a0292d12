"""Two friends at one board, with one phone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import night

pytestmark = pytest.mark.browser


def win_at_dreadball(phone):
    for _ in range(2):
        phone.mark("#6 Striker", "Strike worth 4", within=phone.region("Humans"))
    phone.mark("Save as the report")


def win_at_grind(phone):
    phone.tap("Overview")
    phone.tap("Type in the result")
    phone.page.locator("[name=home_score]").fill("2")
    phone.page.locator("[name=away_score]").fill("1")
    phone.tap("Save the report")


def win_at_grunt(phone):
    phone.tap("End the battle")
    phone.press(phone.page.locator("[name=ending][value='castle:home']"))
    phone.press(phone.page.locator("[name=turns][value='6']"))
    phone.tap("Save the report")


def test_each_game_is_under_way_in_three_taps_and_ends_in_a_result(server, new_phone, monkeypatch):
    (phone,) = night.after_round_1(server, new_phone, "kings")
    taps, press = [], phone.press
    monkeypatch.setattr(phone, "press", lambda control: (taps.append(control), press(control)))
    for game, button, win, page in (
        ("DreadBall", "Kick off", win_at_dreadball, "Match"),
        ("Grind", "Kick off", win_at_grind, "Match"),
        ("Grunt", "Start the battle", win_at_grunt, "Battle"),
    ):
        phone.open("/")
        taps.clear()
        phone.tap(f"{game}: a one-off")
        if game == "DreadBall":
            phone.look("one-off-new", dark_too=True)
        phone.tap(button)
        expect(phone.page.locator(".scoresheet[data-recording]")).to_be_visible()
        assert 0 < len(taps) <= 3
        phone.shoot(f"one-off-{game}-scoresheet")
        phone.go("Overview")
        phone.unfold("Bring in your friend")
        phone.look(f"one-off-{game}-overview", dark_too=True)
        phone.go("Scoresheet")
        win(phone)
        phone.go(page)
        phone.sees("Rematch")
        phone.look(f"one-off-{game}-result", dark_too=True)
    phone.tap("Rematch")
    expect(phone.page.locator(".scoresheet[data-recording]")).to_be_visible()
    phone.go("Overview")
    phone.tap("Delete this battle")
    phone.look("one-off-delete", dark_too=True)
    phone.tap("Delete it")
    expect(phone.page.locator("main .list li")).to_have_count(3)
    phone.look("one-off-list", dark_too=True)


def test_the_overview_follows_the_match_while_its_invitation_is_open(server, new_phone):
    kings, dogs = night.after_round_1(server, new_phone, "kings", "dogs")
    kings.open("/one-offs/new/grind/")
    kings.tap("Kick off")
    kings.go("Overview")
    kings.unfold("Bring in your friend")
    link = urlsplit(kings.page.locator("#invite input[value*='/join/']").input_value()).path
    (stranger := new_phone()).open(link)
    stranger.sees("accounts by invitation")
    stranger.look("one-off-no-account", dark_too=True)
    dogs.open(link)
    dogs.tap("Take over the team")
    expect(kings.page.get_by_text("To take over")).to_have_count(0, timeout=15_000)
