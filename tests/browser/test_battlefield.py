"""A castle is stormed on the live scoresheet, with a range, cards and a tower, partly with no signal."""

import pytest
from playwright.sync_api import expect

from tests.browser.night import set_scene
from tests.browser.test_scoresheets import GRUNT, no_signal, of
from tests.club import PASSWORD

pytestmark = pytest.mark.browser


def switch(phone, name):
    return phone.page.get_by_role("checkbox", name=name)


def button(phone, name):
    return phone.page.get_by_role("button", name=name)


def test_a_siege(server, new_phone):
    set_scene(server, "siege")
    phone = new_phone()
    phone.open(f"/sign-in/?next={GRUNT}field/")
    phone.fill({"Username": "comets", "Password": PASSWORD})
    phone.tap("Sign in", phone.page.locator("main"))

    of(phone, "Comets", "Archer")
    phone.look("f1-archer")
    phone.mark("Range die: 6")
    phone.sees("can shoot 5 inches this turn")
    of(phone, "Comets", "Range 5")
    expect(button(phone, "Roll the range")).to_be_hidden()
    phone.mark("General 1")
    phone.look("f2-switches")
    phone.tick(switch(phone, "Cover +1"))
    expect(button(phone, "Roll for us")).to_be_hidden()
    phone.mark("Shot: 4")
    phone.sees("on column −2, from Attack 2 against Defense 3 (+1 in cover): 1 wound.")

    of(phone, "Comets", "Rook", "Leader")
    expect(switch(phone, "Cover")).to_be_hidden()
    phone.tick(switch(phone, "Castle +2"))
    expect(switch(phone, "City")).to_be_hidden()
    expect(button(phone, "Roll for us")).to_be_hidden()
    phone.look("f3-moat")
    phone.mark("It is down now")
    phone.sees("The drawbridge of Dogs is down.")

    phone.unfold("Cities, money and buying: Comets")
    phone.mark("Buy a Battle Card", "Buy a Battle Card", "Buy a siege tower")
    phone.unfold("Drawbridges and siege towers")
    phone.mark("A tower of Comets arrives")
    phone.unfold("Battle Cards: Comets, 2 to note")
    phone.mark("Drew Test card")
    phone.sees("Brings 1 Soldier", "1 at the enemy’s walls")
    phone.look("f4-hand")
    with no_signal(phone, 3):
        phone.mark("Drew Potion of Strength")
        expect(phone.page.locator("#unsent")).to_be_visible()
        of(phone, "Comets", "Rook", "Play the card noted last on it")
        of(phone, "Comets", "Rook", "Leader")
        phone.tick(switch(phone, "Castle +2"))
        phone.tick(switch(phone, "Attacker +1"))
        phone.mark("Melee: 4·1")
    phone.sees(
        "Rook of Comets killed Leader",
        "Attack 3 (+1 on high ground, +1 from Potion of Strength) against Defense 3 (+2 in a castle)",
    )

    phone.unfold("Battle Cards: Comets")
    phone.mark("Play it: Test card")
    phone.sees("Roll the Soldier that a card brought")
    phone.look("f5-awaited")
    phone.tap("Roll the Soldier that a card brought")
    phone.tap("Roll for me")
    phone.sees("joined Comets by a Battle Card")
    expect(phone.page.get_by_role("link", name="that a card brought")).to_be_hidden()
    phone.open(GRUNT + "field/log/")
    phone.look("f6-log")
    phone.open("/campaigns/war/armies/comets/odds/")
    phone.look("f7-odds")
