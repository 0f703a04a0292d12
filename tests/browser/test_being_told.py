import re
import socket

import pytest

from tests.browser.night import LEAGUE, sign_in
from tests.browser.phone import HOST
from tests.club import PASSWORD
from tests.mail.smtp import running
from tests.processes import python, serving

pytestmark = pytest.mark.browser

SCENE = """
import django
django.setup()
from league.core.models import Site
from tests.grind.club import GrindClub
GrindClub("thursday-night", pairing="picks", pick_minutes=1440).open_round()
Site.objects.update_or_create(id=1, defaults={"open_sign_up": True})
"""


@pytest.fixture
def smtp():
    with running() as smtp:
        yield smtp


@pytest.fixture
def server(chromium, data_folder, smtp):
    mail = {"EMAIL_URL": "smtp://{}:{}".format(*smtp.server_address), "EMAIL_FROM": "club@club.test"}
    # The links in e-mails need the port before the server has started.
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    with serving(data_folder, "--port", port, TOUCHLINE_URL=f"http://{HOST}:{port}", **mail) as server:
        yield server


def test_e_mails_a_timed_pick_and_a_members_sign_in_link(server, smtp, new_phone):
    python(server.data, "-c", SCENE)
    sam = new_phone()
    sam.open("/sign-up/")
    address = {"E-mail address, if you like": "samantha.fotheringay-smythe@northgate-gamers.club.test"}
    sam.fill({"Your name": "Sam", "Username": "sam", "Password": PASSWORD, **address})
    sam.tick(sam.page.get_by_label("E-mail me when something waits for me"))
    sam.look("sign-up-with-mail")
    sam.tap("Sign up", sam.page.locator("main"))
    confirm, stop = re.findall(r"http://\S+/\S+", smtp.taken.get(timeout=60).get_content())
    sam.open("/account/")
    sam.tap("Choose your e-mails")
    sam.look("e-mails", dark_too=True)
    sam.open(confirm)
    sam.tap("Confirm the address")
    sam.sees("Your address is confirmed")

    member = new_phone()
    member.open(stop)
    member.look("stop-e-mails")
    member.tap("Stop the e-mails")
    member.sees("The e-mails have stopped")

    organiser = sign_in(new_phone(), "organiser")
    organiser.open(LEAGUE + "rounds/1/")
    organiser.sees("or an opponent is drawn")
    organiser.look("timed-pick", dark_too=True)
    organiser.open(LEAGUE + "organise/")
    organiser.unfold("comets")
    organiser.tap("Make a sign-in link")
    organiser.unfold("comets")
    organiser.look("member-link-made")
    member.open(organiser.page.get_by_label("Sign-in link for a member").input_value())
    member.look("member-link", dark_too=True)
    member.fill({"New password": "a brand new phrase"})
    member.tap("Save and sign in")
    member.sees("You are signed in")
