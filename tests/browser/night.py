"""What people do on a league night, tap by tap."""

import sqlite3
from contextlib import closing

from tests.club import PASSWORD
from tests.processes import python

TEAMS = {
    "Harbour Comets": "Humans",
    "Scrapyard Dogs": "Orx and Goblins",
    "Tunnel Kings": "Veer-myn",
    "Deep Anvils": "Forge Fathers",
}
LEAGUE = "/leagues/thursday-night/"
_scenes_played = {}


def set_scene(server, scene, script="tests.browser.scenes"):
    """On a site that nobody has used. A worker plays each scene once, and then copies its database."""
    with closing(sqlite3.connect(server.data / "touchline.sqlite3")) as database:
        if played := _scenes_played.get((script, scene)):
            played.backup(database)
        else:
            python(server.data, "-m", script, scene)
            database.backup(played := sqlite3.connect(":memory:"))
            _scenes_played[script, scene] = played


def sign_up(phone, name):
    phone.fill({"Your name": name, "Username": name.lower().replace(" ", "-"), "Password": PASSWORD})


def found(phone, team):
    phone.fill({"Team name": team})
    phone.choose(TEAMS[team])
    phone.tap("Create the team")
    phone.sees(f"Created {team}", "100mc")


def shirt(phone, question, player):
    """`player` is a word of the team's name and what is on the shirt, as in “Comets #6 Blink”."""
    team, number_and_name = player.replace("#", "").split(" ", 1)
    picker = phone.page.get_by_role("group", name=question)
    if picker.locator(".shirts :checked").count():
        phone.choose("Clear", picker)
    phone.choose(number_and_name, picker.get_by_role("group", name=team))


def strikes(phone, *scored):
    phone.choose("Strike by strike")
    for number, (scorer, points) in enumerate(scored, start=1):
        shirt(phone, f"Strike {number}:", scorer)
        phone.face(f"Points for strike {number}", points)


def injury(phone, number, victim, *, by, killed=False):
    shirt(phone, f"Injury {number}:", victim)
    shirt(phone, f"Who caused injury {number}?", by)
    if killed:
        phone.tick(phone.page.get_by_role("checkbox", name="Killed").nth(number - 1))


def fans(phone, counted):
    for team, count in counted.items():
        phone.page.get_by_role("spinbutton", name=team).fill(str(count))


def award(phone, player):
    phone.choose(player)
    phone.tap("Name the Man of the Match")


def advance(phone, table, face):
    group = phone.page.get_by_role("group", name=f"{table} table", exact=True)
    phone.tick(group.get_by_role("radio").nth(face - 1))
    phone.tap("That is my roll", phone.page.locator("form", has=group))


def revenue(phone, *faces):
    for die, face in zip(("1st", "2nd", "3rd", "4th"), faces, strict=False):
        phone.face(f"{die} die", face)


def table(phone):
    """Each team, with the figures beside it on a phone."""
    phone.open(LEAGUE)
    return [
        (row.locator("b").inner_text(), *row.locator("td:visible").all_inner_texts()[1:])
        for row in phone.page.locator(".standings tbody tr").all()
    ]


def sign_in(phone, username):
    phone.open(f"/sign-in/?next={LEAGUE}")
    phone.fill({"Username": username, "Password": PASSWORD})
    phone.tap("Sign in")
    return phone


def after_round_1(server, new_phone, *usernames):
    return after("round-1", server, new_phone, *usernames)


def after(scene, server, new_phone, *usernames):
    set_scene(server, scene)
    return [sign_in(new_phone(), username) for username in usernames]


def publish_round_2(organiser):
    """Kings v Comets, and Dogs v Anvils."""
    organiser.open(LEAGUE + "next-round/")
    organiser.tap("Open round 2")
    organiser.tap("Pick Comets")
    organiser.tap("Publish the pairings")
