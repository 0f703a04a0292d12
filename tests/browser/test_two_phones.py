"""Reports that meet taps, double taps, and long forms that are reloaded."""

import pytest
from playwright.sync_api import expect

from tests.browser import night
from tests.browser.night import LEAGUE
from tests.browser.test_scoresheets import DREADBALL, of, stored, unsent

pytestmark = pytest.mark.browser


def kicked_off(coach, **options):
    phone = coach("comets", DREADBALL + "scoresheet/", **options)
    phone.tap("Kick off")
    return phone


def a_kill_and_a_4(phone):
    of(phone, "Dogs", "#4 Jack", "Killed", "By #1 Guard")
    of(phone, "Comets", "#7 Striker", "Strike worth 4")


def saved(server):
    (report,) = stored(server, "report", "dreadball_matchsheet")
    return [each["points"] for each in report["strikes"]], [each["killed"] for each in report["injuries"]]


def test_a_report_opened_on_the_other_phone_gains_the_later_taps(server, coach):
    ann = kicked_off(coach)
    of(ann, "Comets", "#6 Striker", "Strike worth 3")
    ann.sees("Comets lead by 3")
    bob = coach("dogs", DREADBALL + "report/")
    night.fans(bob, {"Comets": 2, "Dogs": 1})
    a_kill_and_a_4(ann)
    ann.sees("Comets win by 7")
    bob.tap("Save the report")
    bob.sees("Nothing was saved", "Dogs #4 Jack killed by Comets #1 Guard")
    bob.look("t01-stale-report")
    bob.tap("Save the report")
    assert saved(server) == ([3, 4], [True])
    assert stored(server, "report", "dreadball_matchsheet")[0]["fans"] == [2, 1]


def test_a_report_does_not_overtake_its_own_phones_unsent_taps(server, coach):
    phone = kicked_off(coach)
    of(phone, "Dogs", "#5 Jack", "Strike worth 1")
    phone.sees("Dogs lead by 1")
    phone.context.route("**/tap/", lambda route: route.abort())
    a_kill_and_a_4(phone)
    unsent(phone, 2)
    phone.unfold("End the match")
    phone.tap("It was conceded, or stopped early")
    phone.select("How it ended", "Stopped early")
    phone.press(phone.page.get_by_role("button", name="Save the report"))
    unsent(phone, 3)
    phone.context.unroute("**/tap/")
    phone.sees("Nothing was saved", "Dogs #4 Jack killed")
    unsent(phone, 0)
    phone.tap("Save the report")
    phone.sees("Comets beat Dogs by 3, stopped early")
    assert saved(server) == ([1, 4], [True])


def test_the_blank_form_that_was_kept_for_no_signal_loses_no_taps(server, coach):
    phone = coach("comets", DREADBALL, host="127.0.0.1")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.open(DREADBALL + "report/")
    phone.open(DREADBALL + "scoresheet/")
    phone.tap("Kick off")
    phone.context.route("**/*", lambda route: route.abort())
    phone.context.set_offline(True)
    a_kill_and_a_4(phone)
    phone.unfold("End the match")
    phone.tap("It was conceded, or stopped early")
    phone.choose("Dogs")
    phone.select("How it ended", "Comets conceded")
    night.fans(phone, {"Comets": 0, "Dogs": 0})
    phone.press(phone.page.get_by_role("button", name="Save the report"))
    unsent(phone, 3)
    phone.context.unroute("**/*")
    phone.context.set_offline(False)
    phone.sees("Nothing was saved", "Comets #7 Striker for 4")
    phone.tap("Save the report")
    phone.sees("Dogs beat Comets, who conceded")
    assert saved(server) == ([4], [True])


def test_a_draft_from_before_the_taps_is_checked_against_them(server, coach):
    bob = coach("dogs", DREADBALL + "report/")
    night.fans(bob, {"Comets": 2, "Dogs": 1})
    bob.choose("Comets")
    bob.choose("4", bob.page.get_by_role("group", name="By how much"), exact=True)
    ann = kicked_off(coach)
    a_kill_and_a_4(ann)
    ann.sees("Comets lead by 4")
    bob.page.reload()
    bob.press(bob.page.get_by_role("button", name="Put mine back"))
    bob.tap("Save the report")
    bob.sees("Nothing was saved")
    bob.tap("Save the report")
    assert saved(server) == ([4], [True])


def test_a_queued_report_that_is_refused_comes_back_on_its_page(server, coach):
    bob = coach("dogs", DREADBALL + "report/")
    bob.choose("Dogs")
    bob.choose("2", bob.page.get_by_role("group", name="By how much"), exact=True)
    night.injury(bob, 1, "Dogs #4 Jack", by="Comets #1 Guard", killed=True)
    night.fans(bob, {"Comets": 2, "Dogs": 1})
    bob.context.route("**/report/", lambda route: route.abort())
    bob.press(bob.page.get_by_role("button", name="Save the report"))
    unsent(bob, 1)
    bob.open(LEAGUE)
    ann = coach("comets", DREADBALL + "report/")
    ann.choose("Dogs")
    ann.choose("1", ann.page.get_by_role("group", name="By how much"), exact=True)
    ann.tap("Save the result only")
    bob.context.unroute("**/report/")
    bob.press(bob.page.get_by_role("link", name="Open its page"))
    bob.sees("This is what you had typed here")
    bob.look("t04-refused-in-the-queue")
    bob.tap("Save the report")
    bob.sees("Nothing was saved", "Dogs won by 1")
    bob.tap("Save the report")
    assert saved(server) == ([], [True])


def test_a_report_can_be_changed_to_hold_taps_that_came_too_late(server, coach):
    ann = kicked_off(coach)
    of(ann, "Comets", "#6 Striker", "Strike worth 3")
    ann.sees("Comets lead by 3")
    ann.context.set_offline(True)
    of(ann, "Dogs", "#4 Jack", "Killed", "By #1 Guard")
    coach("dogs", DREADBALL + "report/").tap("Save the report")
    ann.context.set_offline(False)
    expect(ann.page.locator("#unsent")).to_contain_text("change it on the match’s page")
    ann.open(DREADBALL + "report/")
    night.injury(ann, 1, "Dogs #4 Jack", by="Comets #1 Guard", killed=True)
    ann.tap("Save the report")
    assert saved(server) == ([3], [True])


def steps_taken(server):
    return len(stored(server, "id || ''", "core_action where is_step"))


@pytest.mark.parametrize(
    ("who", "url", "first", "second"),
    [
        ("comets", "/campaigns/war/armies/comets/aftermath/", "Movement", "Movement"),
        ("kings", "/campaigns/war/armies/kings/aftermath/", "Recruit Grunts", "Recruit Grunts"),
        ("comets", LEAGUE + "teams/comets/post-match/", "Roll for me", "Revive for"),
    ],
)
def test_the_second_half_of_a_double_tap_does_not_act_on_the_next_page(
    server, new_phone, who, url, first, second
):
    (phone,) = night.after("steps", server, new_phone, who)
    phone.open(url)
    old, before = phone.page.query_selector("main"), steps_taken(server)
    place, start = phone.aim_at(phone.page.get_by_role("button", name=first))
    phone.press_at(place, start)
    old.wait_for_element_state("hidden")
    # Whatever the layout, the worst case is that it comes up under the same thumb.
    phone.page.get_by_role("button", name=second).evaluate(
        """(button, {x, y}) => Object.assign(button.style,
            {position: "fixed", left: `${x - 40}px`, top: `${y - 20}px`, width: "80px", zIndex: 9})""",
        place,
    )
    old = phone.page.query_selector("main")
    phone.press_at(place, start + 0.25)
    phone.page.wait_for_timeout(1000)
    assert (steps_taken(server), old.is_visible()) == (before + 1, True)
    phone.press_at(place, start + 0.5)
    old.wait_for_element_state("hidden")
    assert steps_taken(server) == before + 2


@pytest.mark.parametrize(
    ("who", "url", "box", "text"),
    [
        ("comets", LEAGUE + "teams/comets/players/", "Name of #1 Guard", "Brick"),
        ("comets", "/leagues/works/teams/comets/load-out/", "Name of #1", "Rusty"),
        ("organiser", "/leagues/works/rounds/1/scores/", "Comets", "4"),
        ("organiser", LEAGUE + "rules/change/", "Points for a win", "9"),
    ],
)
def test_a_long_form_outlasts_a_reload(coach, who, url, box, text):
    phone = coach(who, url)
    if "rules" in url:
        phone.unfold("Results and the table")
    phone.fill({box: text})
    phone.page.reload()
    phone.sees("This is what you had typed here")
    expect(phone.page.get_by_label(box, exact=True)).to_have_value(text)


def test_a_change_of_rules_is_previewed_and_its_draft_goes_with_it(server, new_phone):
    (phone,) = night.after_round_1(server, new_phone, "organiser")
    phone.open(LEAGUE + "rules/change/")
    phone.unfold("Results and the table")
    phone.fill({"Lead that ends a match": 2})
    phone.tick(phone.page.get_by_label("Apply these rules to played matches too"))
    phone.look("t02-rules")
    phone.tap("Save the changes")
    phone.look("t03-rules-preview")
    phone.tap("Change the rules")
    phone.sees("2 played matches under today’s rules")
    assert phone.page.evaluate("Object.keys(localStorage)") == []
