import json

import pytest

from campaigns.actions.battle_reports import write_note
from league.core.accounts.erasure import delete_account
from league.core.journal.write import NotAllowed
from league.season.actions import re_pairing
from league.season.actions.write_ups import remove_write_up, write_up
from league.season.models import Team
from rules.refusal import Refusal
from tests.club import account, agreed, browser, correct, undo_correction
from tests.core.archiving import copy_of
from tests.forms import opened


def write(club, slug, text="We *won*.", by=None):
    write_up(club.by(by or slug), match=club.match("comets"), team=club.team(slug), text=text)


@pytest.fixture
def played(grind):
    grind.pair()
    grind.report("comets")
    return grind


def test_each_coach_writes_their_own_and_an_organiser_can_only_remove_it(played):
    match = played.match("comets")
    opened(browser("dogs"), match.url("write-up")).type(text="We *lost*.").save()
    write(played, "comets")
    shown = browser().get(match.get_absolute_url()).text
    assert shown.index("We <em>won</em>.") < shown.index("As Dogs tell it") < shown.index("We <em>lost</em>.")

    theirs = played.league.write_ups.get(team=played.team("dogs"))
    for who in ("comets", "organiser"):
        with pytest.raises(NotAllowed):
            write(played, "dogs", by=who)
    with pytest.raises(NotAllowed):
        remove_write_up(played.by("comets"), write_up=theirs)
    with pytest.raises(Refusal, match="not in this match"):
        write(played, "kings")
    opened(browser("organiser"), played.league.url("remove-write-up", theirs.pk)).save()
    assert [each.text for each in played.league.write_ups.all()] == ["We *won*."]

    Team.objects.filter(slug="dogs").update(coach=None)
    write(played, "dogs", by="organiser")
    assert played.league.write_ups.count() == 2


def test_a_form_that_was_left_open_is_not_saved_over_a_newer_write_up(played):
    old = opened(browser("comets"), played.match("comets").url("write-up")).type(text="Older")
    write(played, "comets", "Newer")
    assert (old.save().status_code, played.league.write_ups.get().text) == (409, "Newer")


def test_a_match_with_no_result_cannot_be_written_up(grind):
    grind.pair()
    with pytest.raises(Refusal, match="once it has been played"):
        write(grind, "comets")


def test_a_write_up_outlasts_its_result_and_its_match_and_never_moves_to_another(played):
    def where():
        pages = {"match": played.match("comets").get_absolute_url(), "news": played.url("news/")}
        return [name for name, url in pages.items() if "<em>won</em>" in browser().get(url).text]

    write(played, "comets")
    played.withdraw(played.match("comets"))
    assert where() == ["news"]
    undo_correction(played)
    assert where() == ["match", "news"]
    played.withdraw(played.match("comets"))
    teams = {"home": played.team("comets"), "away": played.team("kings")}
    agreed(re_pairing.re_pair, played.by(), round=played.round(), **teams)
    played.report("comets")
    assert where() == ["news"]
    assert "taken out of the fixtures" in browser().get(played.url("news/")).text


def test_an_archive_keeps_it_with_its_match_and_deleting_an_account_removes_only_its_own(played):
    write(played, "comets")
    write(played, "dogs", "We lost.")
    match = copy_of(played.by()).matches.get(has_result=True)
    assert "We lost." in browser("organiser").get(match.get_absolute_url()).text
    delete_account(account("dogs"))
    assert [each.text for each in played.league.write_ups.all()] == ["We *won*."]


def test_an_account_of_a_battle_is_markdown_and_goes_with_whoever_wrote_it_last(grunt):
    grunt.report(battle := grunt.set_up())
    for by, slug, note in (
        ("comets", "comets", "A draft."),
        ("organiser", "comets", "We *won*."),
        ("dogs", "dogs", "We ran."),
    ):
        write_note(grunt.by(by), battle=battle, army=grunt.army(slug), note=note)
    correct(grunt, grunt.change(battle, turns=9))
    assert "We <em>won</em>." in browser().get(grunt.url("chronicle/")).text
    assert "We ran." in json.dumps(grunt.campaign.corrections.get().rows)
    delete_account(account("comets"))
    delete_account(account("dogs"))
    assert "We ran." not in json.dumps(grunt.campaign.corrections.get().rows)
    undo_correction(grunt)
    assert (grunt.battle().home_note, grunt.battle().away_note) == ("We *won*.", "")
