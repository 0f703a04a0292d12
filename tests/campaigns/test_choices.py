"""Pages offer only what this person may do now."""

import pytest

from campaigns.actions import battles, handicap, log
from league.core.models import Entrant
from rules.grunt import taps
from tests.club import browser

OFFERS = ("Settle the handicap", "Settle it for Comets", "Change the handicap", "Allow them higher ranks")


@pytest.fixture
def uneven(war):
    """A battle in which Comets are the weaker."""
    war.report(war.set_up("comets", "kings"), home={"fallen": war.units("comets", "Leader", "General 1")})
    return war.set_up()


def offered(who, battle):
    page = browser(who).get(battle.get_absolute_url()).text
    return [each for each in OFFERS if each in page]


def next_step(who, war):
    return browser(who).get(war.url()).context["tasks"][0].title


def test_the_weaker_army_settles_the_handicap_and_the_stronger_allows_higher_ranks(war, uneven):
    assert [offered(who, uneven) for who in ("comets", "dogs", "kings", "organiser")] == [
        ["Settle the handicap"],
        ["Allow them higher ranks"],
        [],
        ["Settle it for Comets"],
    ]
    assert [next_step(who, war) for who in ("comets", "dogs")] == [
        "Settle the handicap",
        "Fight Comets v Dogs",
    ]

    handicap.agree_to_ranks(war.by("dogs"), battle=uneven)
    handicap.choose_handicap(war.by("comets"), battle=uneven, archers=0, territory="first")
    assert [offered(who, uneven) for who in ("comets", "dogs")] == [["Change the handicap"], []]
    assert next_step("comets", war) == "Fight Comets v Dogs"


def test_an_opponent_who_may_stand_in_can_settle_it(uneven):
    Entrant.objects.filter(slug="comets").update(opponent_may_act=True)
    assert offered("dogs", uneven) == ["Settle it for Comets"]


def test_a_tap_closes_the_handicap_until_it_is_undone(war, uneven):
    war.tap(taps.NextTurn())
    for who in ("comets", "dogs"):
        assert offered(who, uneven) == []
        assert 'name="do"' not in browser(who).get(uneven.url("handicap")).text
    log.undo_tap(war.by("comets"), battle=uneven)
    assert "Take the handicap" in browser("comets").get(uneven.url("handicap")).text


def test_only_an_organiser_is_offered_a_battle_between_one_commanders_armies(war):
    Entrant.objects.filter(slug="kings").update(coach=war.army("dogs").coach)
    battles.challenge(war.by("dogs"), home=war.army("dogs"), away=war.army("kings"))
    for url, button in ((war.url("challenge/"), "at_once"), (war.battle().get_absolute_url(), '"accept"')):
        assert [button in browser(who).get(url).text for who in ("dogs", "organiser")] == [False, True]
    assert "Both armies are yours" in browser("dogs").get(war.battle().get_absolute_url()).text


def test_no_unit_joins_a_battle_that_is_over(war):
    war.report(battle := war.set_up())
    assert browser("comets").get(battle.url("reinforce")).url == battle.get_absolute_url()


def test_grunts_who_have_fought_change_type_only_for_an_organiser(war):
    war.report(war.set_up())
    forms = (
        browser(who).get(war.army("comets").url("describe")).context["form"]
        for who in ("comets", "organiser")
    )
    assert [form.fields["archers"].disabled for form in forms] == [True, False]


def test_a_campaign_is_not_offered_an_end_during_a_battle(war):
    battle = war.set_up()
    page = browser("organiser").get(war.url("end/")).text
    assert ("End it, with" in page, battle.get_absolute_url() in page) == (False, True)
