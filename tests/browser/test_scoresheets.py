"""Whole matches beside the board, on plain HTTP, with the signal lost in the middle."""

import json
import re
import sqlite3
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import battle_report, night
from tests.browser.night import LEAGUE
from tests.club import PASSWORD

pytestmark = pytest.mark.browser
DREADBALL, GRIND, GRUNT = f"{LEAGUE}matches/1/", "/leagues/works/matches/3/", "/campaigns/war/battles/1/"


def stored(server, column, table):
    with closing(sqlite3.connect(server.data / "touchline.sqlite3")) as database:
        return [json.loads(row) for (row,) in database.execute(f"select {column} from {table}")]


def unsent(phone, count):
    bar = expect(phone.page.locator("#unsent"))
    if count:
        bar.to_contain_text(f"{count} unsent")
    else:
        bar.to_be_hidden()


@contextmanager
def no_signal(phone, taps):
    """The page is closed before the signal returns, and the first answer after that is lost too."""
    context, url, lost = phone.page.context, phone.page.url, []
    assert not phone.page.evaluate("isSecureContext")
    context.set_offline(True)
    yield
    unsent(phone, taps)
    phone.page.close()
    context.set_offline(False)

    def lose_the_answer(route):
        request = route.request
        address = request.url.replace("club.test", "127.0.0.1")
        cookies = "; ".join(f"{each['name']}={each['value']}" for each in context.cookies(request.url))
        headers = {"Cookie": cookies, "Touchline-Queue": "1", "Content-Type": request.headers["content-type"]}
        lost.append(context.request.post(address, data=request.post_data, headers=headers).status)
        route.abort()

    context.route("**/tap/", lose_the_answer, times=1)
    phone.new_page()
    phone.open(url)
    phone.page.wait_for_function("() => !Object.keys(localStorage).some(key => key.startsWith('unsent'))")
    assert lost == [204]


def of(phone, team, *taps):
    phone.mark(*taps, within=phone.region(team))


def test_a_dreadball_match(server, coach):
    comets, dogs = coach("comets", DREADBALL), coach("dogs", DREADBALL)
    comets.tap("Keep the score as you play")
    comets.look("s01-start")
    comets.tap("Kick off")
    dogs.open(DREADBALL + "scoresheet/")
    of(comets, "Comets", "#6 Striker")
    comets.look("s02-player")
    comets.mark("Strike worth 3", "2 fans for Comets")
    comets.sees("2 fans,")
    place, start = comets.aim_at(comets.page.get_by_role("button", name="End the rush"))
    comets.press_at(place, start)
    comets.press_at(place, start + 0.1)
    comets.sees("Comets lead by 3", "Rush 2 of 14: Dogs", "+1\xa0XP")
    with no_signal(comets, 10):
        of(comets, "Comets", "#3 Jack", "Killed")
        comets.look("s03-by-whom")
        comets.mark("By #1 Guard", "1 fan for Dogs")
        of(comets, "Dogs", "#4 Jack", "Strike worth 2")
        of(comets, "Dogs", "#5 Jack", "Strike worth 4", "Undo", "End the rush")
        of(comets, "Dogs", "#2 Guard", "3 hits", "By #1 Guard", "2 fans for Comets", "Use die: Comets")
        of(comets, "Comets", "#2 Guard", "Sent off for 2 turns", "End the rush", "End the rush")
        comets.unfold("10 unsent")
        comets.look("s04-unsent")
    comets.sees("Comets lead by 1", "Rush 5 of 14", "4 fans, 0 face up · 1 coaching die", "Sin Bin: 2")
    comets.look("s05-sheet")
    dogs.sees("comets is recording", "Rush 5 of 14")
    dogs.look("s06-watching")
    comets.mark("Hand over")
    dogs.sees("The first to tap takes it")
    of(dogs, "Comets", "#7 Striker", "Strike worth 4")
    of(dogs, "Comets", "#6 Striker", "Strike worth 2")
    dogs.sees("Comets win by 7, a landslide")
    dogs.look("s07-over")
    dogs.mark("Save as the report")
    dogs.sees("The report is saved", "Carry on for Dogs")
    from_the_sheet = stored(server, "report", "dreadball_matchsheet")

    comets.open(DREADBALL + "report/")
    comets.page.evaluate("document.querySelectorAll('.clear input').forEach(each => each.checked = true)")
    scored = [
        ("Comets #6 Striker", 3),
        ("Dogs #4 Jack", 2),
        ("Comets #7 Striker", 4),
        ("Comets #6 Striker", 2),
    ]
    night.strikes(comets, *scored)
    night.injury(comets, 1, "Comets #3 Jack", by="Dogs #1 Guard", killed=True)
    night.injury(comets, 2, "Dogs #2 Guard", by="Comets #1 Guard")
    night.fans(comets, {"Comets": 4, "Dogs": 1})
    comets.tap("Save the report")
    comets.sees("Comets confirmed the report")
    assert stored(server, "report", "dreadball_matchsheet") == from_the_sheet


def test_a_grind_match(server, coach):
    phone = coach("comets", GRIND + "scoresheet/")
    phone.tap("Kick off")
    phone.mark("Dogs go first")
    phone.unfold("Count the dice")
    phone.mark("Spend 4 action dice", "Spend 3 action dice", "Dogs spend a power die")
    phone.sees("0 power dice, 1 in the well · 3 action dice", "7 action dice")
    phone.look("s10-grind")
    with no_signal(phone, 10):
        of(phone, "Dogs", "#2")
        phone.look("s11-goal")
        phone.mark("Goal", *["End the turn"] * 8)
        of(phone, "Dogs", "#4", "Own goal")
    phone.sees("1–1", "Second period, round 1 of 5", "Comets to play")
    phone.mark(*["End the turn"] * 10)
    phone.sees("Sudden death", "5 power dice")
    of(phone, "Comets", "#1", "Goal", "Save as the report")
    phone.sees("Comets beat Dogs 2–1 in sudden death")

    other = coach("kings", "/leagues/works/matches/4/report/")
    other.page.fill("[name=home_score]", "2")
    other.page.fill("[name=away_score]", "1")
    for n, (scorer, period) in enumerate([("away:2", "1"), ("away:4", "1"), ("home:1", "3")]):
        other.page.select_option(f"[name=scorer{n}]", scorer)
        other.page.select_option(f"[name=period{n}]", period)
    other.tick(other.page.locator("[name=own1]"))
    other.tick(other.page.locator("[name=sudden_death]"))
    other.tap("Save the report")
    tapped, typed = stored(server, "kept", "grind_matchreport")
    assert tapped == typed


def test_a_grunt_battle(server, coach):
    """Every army here has the same stats, so two battles can be compared."""
    phone = coach("comets", GRUNT + "field/")
    of(phone, "Comets", "Leader", "Grunts", "Melee: 6·1")
    phone.sees("Leader of Comets killed Grunt")
    with no_signal(phone, 10):
        for _ in range(4):
            of(phone, "Comets", "Leader", "Grunts", "Melee: 6·1", "End the turn")
        phone.unfold("Cities, money and buying: Dogs")
        phone.mark("Destroyed a fortification", "End the turn")
    phone.sees("Turn 6")
    phone.tap("End the battle")
    phone.choose("Comets took the castle")
    phone.tap("Save the report")

    other = coach("kings", "/campaigns/war/battles/2/report/")
    battle_report.fell(other, "Anvils", Infantry=5)
    battle_report.killed(other, "Kings", "Leader", Grunts=5)
    battle_report.ended(other, "Kings took the castle", turns=6)
    battle_report.money(other, "Anvils", {"markers destroyed": 1})
    other.tap("Save the report")
    tapped, typed = (
        re.sub(r"[0-9a-f-]{36}", "a unit", json.dumps(each, sort_keys=True))
        for each in stored(server, "kept_report", "campaigns_battle")
    )
    assert tapped == typed


def test_a_refused_tap_holds_back_the_rest_until_someone_decides(coach):
    comets, dogs = (coach(each, DREADBALL + "scoresheet/") for each in ("comets", "dogs"))
    comets.tap("Kick off")
    comets.page.context.set_offline(True)
    comets.mark("Use die: Comets", "Use die: Comets", "End the rush")
    dogs.tap("Take over")
    comets.page.context.set_offline(False)
    expect(comets.page.locator("#unsent")).to_contain_text("dogs is recording")
    comets.look("s20-refused")
    with comets.page.expect_response("**/tap/"):
        comets.mark("Try again")
    comets.page.wait_for_function("() => Object.values(localStorage).some(it => it.includes('is recording'))")
    comets.mark("Take over, and send these")
    expect(comets.page.locator("#unsent")).to_contain_text("no coaching die left")
    unsent(comets, 2)
    comets.mark("Drop it")
    dogs.sees("Rush 2 of 14")


def test_a_half_filled_report_outlasts_a_reload_and_a_saved_one_waits_for_the_signal(coach):
    phone = coach("comets", DREADBALL + "report/")
    night.strikes(phone, ("Comets #6 Striker", 3))
    phone.page.reload()
    phone.sees("Unsent. This is what you had typed", "3–0")
    rival = coach("dogs", DREADBALL + "report/")
    rival.choose("Dogs")
    rival.choose("2", rival.page.get_by_role("group", name="By how much"), exact=True)
    rival.tap("Save the result only")
    phone.page.reload()
    phone.mark("Put mine back")
    night.fans(phone, {"Comets": 1, "Dogs": 0})
    phone.tap("Save the report")
    phone.sees("Nothing was saved", "Dogs beat Comets by 2")
    phone.page.context.set_offline(True)
    phone.press(phone.page.get_by_role("button", name="Save the report"))
    unsent(phone, 1)
    phone.look("s21-report-unsent")
    phone.page.context.set_offline(False)
    phone.sees("Comets beat Dogs by 3")
    assert phone.page.evaluate("localStorage.length") == 0


def test_on_a_secure_origin_it_can_be_installed_and_reloads_with_no_signal(coach):
    phone = coach("comets", DREADBALL + "scoresheet/", host="127.0.0.1")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    devtools = phone.page.context.new_cdp_session(phone.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in errors} <= {"in-incognito"}
    phone.tap("Kick off")
    phone.mark("End the rush")
    phone.sees("Rush 2 of 14")
    phone.page.context.set_offline(True)
    phone.mark("End the rush")
    phone.page.reload()
    phone.sees("Rush 2 of 14")
    phone.mark("End the rush")
    unsent(phone, 2)
    phone.page.context.set_offline(False)
    phone.sees("Rush 4 of 14")
    phone.open("/account/")
    phone.tap("Sign out")
    assert not phone.page.evaluate("url => caches.match(url, {ignoreVary: true})", DREADBALL + "scoresheet/")


def test_unsent_taps_are_told_of_on_any_page_whoever_is_signed_in(coach):
    phone = coach("comets", DREADBALL + "scoresheet/")
    phone.tap("Kick off")
    phone.context.route("**/tap/", lambda route: route.abort())
    phone.mark("End the rush")
    phone.open("/help/")
    phone.unfold("1 unsent: no signal · What to do")
    phone.shoot("s22-unsent-elsewhere")
    phone.context.clear_cookies()
    phone.open(f"/sign-in/?next={DREADBALL}scoresheet/")
    expect(phone.page.locator("#stranded")).to_be_in_viewport()
    expect(phone.page.locator("#stranded")).to_contain_text("1 unsent")
    phone.look("s23-stranded")
    phone.context.unroute_all()
    phone.fill({"Username": "comets", "Password": PASSWORD})
    phone.tap("Sign in", phone.page.locator("main"))
    phone.mark("Take over, and send these")
    phone.sees("Rush 2 of 14")
    expect(phone.page.locator("#stranded")).to_be_hidden()


def test_a_browser_without_has_is_sent_from_the_scoresheet_to_a_report_that_works(coach):
    def as_an_old_browser_reads_it(route):
        sheet = route.fetch(url=route.request.url.replace("club.test", "127.0.0.1")).text()
        route.fulfill(content_type="text/css", body=sheet.replace(":has(", ":unknown("))

    phone = coach("comets", DREADBALL + "scoresheet/")
    phone.tap("Kick off")
    expect(phone.page.locator(".too-old")).to_be_hidden()
    phone.context.route("**/*.css", as_an_old_browser_reads_it)
    phone.page.reload()
    phone.sees("This browser is too old", "Rush 1 of 14")
    expect(phone.page.locator("main").get_by_role("button")).to_have_count(0)
    phone.shoot("s24-too-old")
    phone.open(GRUNT + "field/")
    phone.tap("Report it afterwards")
    battle_report.fell(phone, "Dogs", "Leader")
    battle_report.ended(phone, "Comets took the castle", turns=7)
    phone.shoot("s25-too-old-report")
    phone.tap("Save the report")
    phone.sees("Comets took the castle")


def test_a_scoresheet_works_with_no_javascript(coach):
    phone = coach("comets", DREADBALL + "scoresheet/", javascript=False)
    phone.tap("Kick off")
    of(phone, "Comets", "#6 Striker", "Strike worth 3")
    phone.sees("Comets lead by 3")


def test_a_half_typed_battle_report_outlasts_adding_a_unit_and_is_then_disputed(coach):
    phone = coach("comets", GRUNT + "report/")
    battle_report.ended(phone, "Comets took the castle", turns=7)
    battle_report.fell(phone, "Dogs", "Leader")
    phone.tap("Add it")
    phone.choose("Dogs")
    phone.tap("Add the Grunt")
    phone.page.reload()
    battle_report.money(phone, "Comets", {"Money from Battle Cards": 3})
    phone.open(GRUNT + "field/")
    phone.tap("A unit joins Comets")
    phone.choose("A Battle Card brought it")
    phone.tick(phone.page.get_by_label("It is an Archer"))
    phone.tap("Soldier: 6")
    expect(phone.page.get_by_label("It is an Archer")).to_be_checked()
    phone.look("s30-joins")
    phone.tap("Roll for me")
    phone.sees("joined Comets by a Battle Card")
    phone.mark("Undo")
    expect(phone.page.locator("main")).not_to_contain_text("joined Comets")
    phone.look("s31-field")
    phone.tap("End the battle")
    # With that tap undone, the log is the one that the draft was typed over.
    phone.sees("This is what you had typed here")
    phone.tap("Save the report")
    phone.sees("+7 from cities; +3 from cards")

    rival = coach("dogs", GRUNT)
    rival.tap("It is wrong")
    rival.fill({"What is wrong, and what should it be?": "It was six turns."})
    rival.look("s32-asking")
    rival.tap("Ask an organiser")
    rival.sees("Comets took the castle of Dogs, in 7 turns", "Dogs dispute this report", "It was six turns.")
    rival.look("s33-disputed")
    rival.open("/campaigns/war/challenge/")
    rival.sees("Dogs have no Leader.")
    rival.look("s34-no-leader")
    rival.choose("Comets")
    rival.tap("Send the challenge")
    rival.sees("A challenge from Dogs", "Dogs have no Leader.")
    rival.look("s35-challenge-with-no-leader")
    rival.open("/")
    rival.sees("Promote a General, before the next battle is set up.", "You dispute the report")
    rival.look("s36-home")
    rival.open("/campaigns/war/armies/dogs/aftermath/worth/")
    rival.look("s37-worth")
