"""Pages offer only what this person may do now."""

import pytest

from campaigns.actions import battles, handicap, log
from league.core.models import Entrant
from rules.grunt import taps
from tests.club import browser, tasks_of
from tests.snapshots import built_once

OFFERS = ("Settle the handicap", "Settle it for Comets", "Change the handicap", "Allow them higher ranks")


@pytest.fixture
@built_once
def uneven(grunt):
    """A battle in which Comets are the weaker."""
    grunt.report(
        grunt.set_up("comets", "kings"), home={"fallen": grunt.units("comets", "Leader", "General 1")}
    )
    return grunt.set_up()


def offered(who, battle):
    page = browser(who).get(battle.get_absolute_url()).text
    return [each for each in OFFERS if each in page]


def next_step(who):
    return tasks_of(who)[0].title


def test_the_weaker_army_settles_the_handicap_and_the_stronger_allows_higher_ranks(grunt, uneven):
    assert [offered(who, uneven) for who in ("comets", "dogs", "kings", "organiser")] == [
        ["Settle the handicap"],
        ["Allow them higher ranks"],
        [],
        ["Settle it for Comets"],
    ]
    assert [next_step(who) for who in ("comets", "dogs")] == [
        "Settle the handicap",
        "Fight Comets v Dogs",
    ]

    handicap.agree_to_ranks(grunt.by("dogs"), battle=uneven)
    handicap.choose_handicap(grunt.by("comets"), battle=uneven, archers=0, territory="first")
    assert [offered(who, uneven) for who in ("comets", "dogs")] == [["Change the handicap"], []]
    assert next_step("comets") == "Fight Comets v Dogs"


def test_an_opponent_who_may_stand_in_can_settle_it(uneven):
    Entrant.objects.filter(slug="comets").update(opponent_may_act=True)
    assert offered("dogs", uneven) == ["Settle it for Comets"]


def test_a_tap_closes_the_handicap_until_it_is_undone(grunt, uneven):
    grunt.tap(taps.NextTurn())
    for who in ("comets", "dogs"):
        assert offered(who, uneven) == []
        assert 'name="do"' not in browser(who).get(uneven.url("handicap")).text
    log.undo_tap(grunt.by("comets"), battle=uneven)
    assert "Take the handicap" in browser("comets").get(uneven.url("handicap")).text


def test_only_an_organiser_is_offered_a_battle_between_one_commanders_armies(grunt):
    Entrant.objects.filter(slug="kings").update(coach=grunt.army("dogs").coach)
    battles.challenge(grunt.by("dogs"), home=grunt.army("dogs"), away=grunt.army("kings"))
    for url, button in (
        (grunt.url("challenge/"), "at_once"),
        (grunt.battle().get_absolute_url(), '"accept"'),
    ):
        assert [button in browser(who).get(url).text for who in ("dogs", "organiser")] == [False, True]
    assert "Both armies are yours" in browser("dogs").get(grunt.battle().get_absolute_url()).text


def test_no_unit_joins_a_battle_that_is_over(grunt):
    grunt.report(battle := grunt.set_up())
    assert browser("comets").get(battle.url("reinforce")).url == battle.get_absolute_url()


def test_grunts_who_have_fought_change_type_only_for_an_organiser(grunt):
    grunt.report(grunt.set_up())
    forms = (
        browser(who).get(grunt.army("comets").url("describe")).context["form"]
        for who in ("comets", "organiser")
    )
    assert [form.fields["archers"].disabled for form in forms] == [True, False]


def test_a_campaign_is_not_offered_an_end_during_a_battle(grunt):
    battle = grunt.set_up()
    page = browser("organiser").get(grunt.url("end/")).text
    assert ("End it, with" in page, battle.get_absolute_url() in page) == (False, True)
