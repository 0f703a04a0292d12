"""“Roll everything for me”, the dead whom a team cannot afford, and settling a death with a purchase."""

import pytest

from league.core.models import AppRoll
from league.dreadball.actions import post_match
from rules.dreadball.report import Injury, Strike
from tests.club import browser, set_rules
from tests.forms import form_in, forms_in, opened


def play(club, *, killed=(3,), cash=0, face=5):
    """Comets win with two revenue dice and the fans. Number 6 can advance, and will roll that face."""
    if cash:
        club.give("comets", cash)
    six = club.player("comets", 6)
    dead = [Injury(side="home", victim=club.player("comets", n), by=None, killed=True) for n in killed]
    club.report(strikes=(Strike("home", 3, six),) * 2, injuries=tuple(dead), fans=(2, 0))
    fixed = {"entrant": club.team("comets"), "match": club.match("comets").uuid}
    AppRoll.objects.create(**fixed, purpose="advance", subject=str(six), table="Striker", faces=[face])


def press(club, having, **more):
    return opened(browser("comets"), club.team("comets").steps_url, having).save(do=having, **more)


def steps(club):
    return list(club.team("comets").actions.filter(is_step=True, is_live=True).values_list("verb", flat=True))


def offered(club):
    page = browser("comets").get(club.team("comets").steps_url)
    return {button.get("do") for form in forms_in(page) for button in form.buttons} - {None}


def bank(club, total):
    club.step("comets", post_match.name_man_of_the_match, 7)
    club.step("comets", post_match.roll_advancement, 6, table="Striker")
    club.step("comets", post_match.bank_revenue, total=total)


def test_each_roll_is_a_step_of_its_own_and_stands_after_an_undo(paired):
    play(paired, cash=20)
    form = opened(browser("comets"), paired.team("comets").steps_url, "everything")
    form.save(do="everything")
    rolled, first = dict(AppRoll.objects.values_list("purpose", "faces")), paired.now("comets")
    assert steps(paired) == ["name_man_of_the_match", "roll_advancement", "bank_revenue", "roll_revival"]
    assert (first.cash, first.dice) == (20 + sum(rolled["revenue"]), 1)

    for _ in range(4):
        paired.undo("comets")
    form.save(do="everything")
    assert steps(paired) == [], "The second half of a double tap does nothing."
    press(paired, "everything")
    assert paired.now("comets") == first


def test_it_stops_for_a_choice_and_then_rolls_on(paired):
    play(paired, killed=(), face=6)
    client = browser("comets")
    page = client.get(press(paired, "everything").url)
    assert steps(paired) == ["name_man_of_the_match", "roll_advancement"]
    form_in(page, "gain").save(gain="jump")
    assert steps(paired)[2:] == ["choose_advancement", "bank_revenue"]


@pytest.mark.parametrize(("rule", "rolls"), [("must_advance", 1), ("see_revival_die", 3)])
def test_it_makes_no_roll_that_commits_the_coach(paired, rule, rolls):
    set_rules(paired, **{rule: False})
    play(paired, cash=20)
    press(paired, "everything")
    assert (len(steps(paired)), "everything" in offered(paired)) == (rolls, False)


def test_it_rolls_nothing_on_a_page_that_someone_else_has_overtaken(paired):
    play(paired)
    form = opened(browser("comets"), paired.team("comets").steps_url, "everything")
    post_match.name_man_of_the_match(paired.by(), team=paired.team("comets"))
    assert (form.save(do="everything").status_code, len(steps(paired))) == (422, 1)


def test_a_report_sent_twice_is_saved_and_rolled_once(paired):
    form = opened(browser("comets"), paired.match("comets").url("report"))
    form.type(winner="home", margin=1, fans_home=1, fans_away=1)
    assert [form.save(roll_everything="yes").status_code for _ in range(2)] == [302, 302]
    assert steps(paired) == ["name_man_of_the_match", "bank_revenue"]
    assert paired.team("dogs").due == "Draw the Man of the Match"


# A Jack costs 8, and the die adds at least 1.
@pytest.mark.parametrize(("cash", "is_offered"), [(8, False), (9, True)])
def test_a_revival_roll_is_offered_only_to_a_team_that_could_pay(paired, cash, is_offered):
    play(paired)
    bank(paired, cash)
    assert ({"revival", "revival:app"} <= offered(paired), "sell" in offered(paired)) == (is_offered, True)
    browser("comets").post(paired.team("comets").steps_url, {"do": "everything"})
    assert ("roll_revival" in steps(paired)) == is_offered


def test_selling_one_brings_the_roll_for_another(paired):
    play(paired, killed=(3, 4))
    bank(paired, 4)
    assert offered(paired) == {"sell"}
    press(paired, "sell")
    assert "revival" in offered(paired)


def test_a_sale_and_a_purchase_go_through_together_or_not_at_all(paired):
    play(paired)
    bank(paired, 3)
    page = browser("comets").get(paired.team("comets").steps_url)
    form = next(each for each in forms_in(page) if each["position"] == "jack")
    assert (form.save(do="card").status_code, len(steps(paired))) == (422, 3)
    assert form.save(do="player").url == f"{paired.team('comets').get_absolute_url()}?changes"
    # 3 of revenue and 5 for the remains buy a Jack for 8.
    assert (steps(paired)[3:], paired.now("comets").cash) == (["sell_player", "buy_player"], 0)


def test_only_those_who_take_the_steps_see_what_changed(paired):
    play(paired)
    url = f"{paired.team('comets').get_absolute_url()}?changes"
    assert ["What changed" in browser(who).get(url).text for who in ("comets", "dogs", None)] == [
        True,
        False,
        False,
    ]
