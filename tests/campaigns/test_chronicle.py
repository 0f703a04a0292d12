import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import armies, battle_reports, chapters
from campaigns.actions.ending import end_campaign
from campaigns.models.chapters import Spot
from campaigns.queries import chronicle
from campaigns.queries.battle_stories import story_of
from league.core.archive.loading import load_archive
from league.core.archive.packing import archive_of
from league.core.journal.write import NotAllowed
from rules.grunt.report import Tally
from rules.grunt.taps import Attack, Wounds
from rules.refusal import Refusal
from tests.campaigns.turns import play_turn, shift, take_back, win
from tests.club import browser, correct, undo_correction
from tests.forms import form_in, opened


def read(club, **query):
    return unescape(browser().get(club.url("chronicle/"), query).text)


def headings(club, **query):
    found = re.findall(r'<h[23] class="(?:big|label)">(.*?)</h', read(club, **query))
    return [re.sub(r" · \d+ \w+ \d{4}", "", each) for each in found]


def write(club, title, spot):
    chapters.write_chapter(club.by(), title=title, text="It rained.", spot=spot)
    return club.campaign.chapters.get(title=title)


def story(battle):
    battle.refresh_from_db()
    return " ".join(story_of(battle))


def test_it_reads_turn_by_turn_either_way(new_grunt):
    club = new_grunt(battles_by="both")
    club.report(club.set_up())
    shift(club, ("comets", "dogs"), resting=["kings"])
    first = win(club, "dogs", ending="castle")
    battle_reports.write_note(club.by("comets"), battle=first, army=club.army("comets"), note="<b>Ow</b>")
    club.report(club.set_up("kings", "dogs"))
    shift(club, ("kings", "comets"), resting=["dogs"])
    for title, spot in {"Dusk": Spot(1, closes=True), "Dawn": Spot(2), "Prologue": Spot()}.items():
        write(club, title, spot)
    one, two = ["Turn 1", "Battle 2", "Battle 3 · outside the draw", "Dusk"], ["Turn 2", "Dawn"]
    assert headings(club, order="story") == ["Prologue", "Battle 1", *one, *two]
    assert headings(club) == [*two, *one, "Battle 1", "Prologue"]
    text = read(club)
    assert re.search(r"Comets [a-z ]+ beside Dogs\. [^.]*Kings[^.]* rested\.", text)
    assert "Kings v Comets</b><small>Still to be fought" in text
    assert "&lt;b&gt;Ow" in browser().get(club.url("chronicle/")).text
    for paragraph in story_of(first):
        assert paragraph in text
        assert paragraph in unescape(browser().get(first.url("battle")).text)
    assert "last met" in story(first)
    end_campaign(club.by(), winner=club.army("dogs"))
    assert all(each in read(club) for each in ("Dogs had won it", "Never fought"))


@pytest.mark.postgresql("Levels are found by a key inside their JSON.")
def test_a_level_moves_to_the_battle_where_a_correction_puts_it(grunt):
    general, dead = grunt.unit("comets", "General 1"), grunt.units("dogs", "Grunt 23", "Grunt 24", "Grunt 25")
    first = grunt.set_up()
    grunt.report(home={"tallies": {general: Tally(kills=(3, 0, 0, 0))}}, away={"fallen": dead})
    before = story(first)
    assert "General 1 rose to level 2" in before
    grunt.step("comets", armies.take_level, unit=general, level=2, bonus=0)
    second = grunt.set_up("comets", "kings")
    fallen = grunt.units("kings", "Grunt 25")
    grunt.report(home={"tallies": {general: Tally(kills=(1, 0, 0, 0))}}, away={"fallen": fallen})
    assert (story(first), "level" in story(second)) == (before, False)
    correct(grunt, grunt.change(first, home={"tallies": {general: Tally(kills=(2, 0, 0, 0))}}))
    assert ("level" in story(first), "General 1 rose to level 2" in story(second)) == (False, True)
    undo_correction(grunt)
    assert story(first) == before


def test_the_log_says_who_fell_to_whom_until_a_correction_says_otherwise(grunt):
    battle, ours = grunt.set_up(), grunt.units("comets", "General 1", "General 2")
    theirs = grunt.units("dogs", "Soldier 1", "Soldier 2")
    for killer, victim in zip(ours, reversed(theirs), strict=True):
        grunt.tap(Attack(attacker=killer, target=victim, rolls=(6, 1)))
    grunt.tap(Wounds(unit=(leader := grunt.unit("dogs", "Leader")), change=3))
    tallies = dict.fromkeys(ours, Tally(kills=(0, 1, 0, 0)))
    grunt.report(home={"tallies": tallies}, away={"fallen": (*theirs, leader)})
    assert re.search(
        "Soldier 1 (of Dogs fell )?to General 2 of Comets, and Soldier 2 to General 1", story(battle)
    )
    assert re.search("The Leader of Dogs (fell in the battle|did not survive the day)", story(battle))
    correct(grunt, grunt.change(battle, home={"tallies": {ours[0]: Tally(kills=(0, 2, 0, 0))}}))
    assert re.search("Soldier 1 and Soldier 2 (of Dogs fell )?to General 1 of Comets", story(battle))


def test_pages_keep_turns_whole_at_no_more_queries(new_grunt, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            read(club)
        return len(made)

    club = new_grunt(teams=("comets", "dogs", "kings", "anvils"))
    play_turn(club)
    at_first = queries()
    last = [play_turn(club) for _ in range(2)][-1].battles[-1]
    write(club, "Dawn", Spot(2))
    assert queries() == at_first
    monkeypatch.setattr(chronicle, "MOST_ON_A_PAGE", 7)
    assert headings(club, page=2) == headings(club, at="turn-1") == ["Turn 1", "Battle 1", "Battle 2"]
    assert headings(club, order="story", at=f"battle-{last.pk}") == ["Turn 3", "Battle 5", "Battle 6"]
    monkeypatch.setattr(chronicle, "MOST_ON_A_PAGE", 1)
    assert headings(club, page=2) == ["Turn 3, continued", "Battle 6"]


def test_an_archive_keeps_the_story_word_for_word(grunt):
    battle, killer, victim = grunt.set_up(), grunt.unit("comets", "Grunt 1"), grunt.unit("dogs", "Soldier 1")
    grunt.tap(Attack(attacker=killer, target=victim, rolls=(6, 1), modifiers=(2, 0)))
    grunt.report(away={"fallen": (victim,)})
    write(grunt, "Rain", Spot(after=grunt.battle().fought_at))
    copy = load_archive(None, archive_of(grunt.by()))
    assert story(copy.battles.get()) == story(battle)
    assert "to a Grunt of Comets" in story(battle)
    assert copy.chapters.get().spot == Spot(after=copy.battles.get().fought_at)


def test_an_organiser_writes_moves_and_removes_a_chapter(grunt):
    organiser = browser("organiser")
    grunt.report(grunt.set_up())
    form = opened(organiser, grunt.url("chronicle/chapters/new/"))
    # A battle that ends meanwhile is no reason to refuse it.
    grunt.report(grunt.set_up())
    refused = form.type(title=" ", text="One <i>.\r\n\r\nTwo.").save()
    assert refused.status_code == 422
    form = form_in(refused).type(title="Rain")
    assert form.save().url == form.save().url == grunt.campaign.chapters.get().get_absolute_url()
    assert headings(grunt, order="story") == ["Battle 1", "Rain", "Battle 2"]
    assert "<p>One &lt;i&gt;.</p>\n<p>Two.</p>" in browser().get(grunt.url("chronicle/")).text

    url = grunt.campaign.url("chapter", grunt.campaign.chapters.get().pk)
    removal, late = opened(organiser, url + "remove/"), opened(organiser, url)
    opened(organiser, url).type(spot="start-0", text="Three.").save()
    assert headings(grunt, order="story") == ["Rain", "Battle 1", "Battle 2"]
    stale = removal.save()
    assert stale.status_code == 409
    form_in(stale).save()
    assert headings(grunt) == ["Battle 2", "Battle 1"]
    stale = late.type(text="Four.").save()
    assert stale.status_code == 409
    form_in(stale).save()
    assert grunt.campaign.chapters.get().text == "Four."
    assert [each.summary for each in grunt.campaign.actions.filter(verb__endswith="chapter")] == [
        f"{did} the chapter “Rain”." for did in ("Wrote", "Changed and moved", "Removed", "Wrote")
    ]


def test_a_chapter_outlives_its_place(grunt):
    for _ in range(2):
        grunt.report(grunt.set_up())
    write(grunt, "Rain", Spot(after=grunt.battle().fought_at))
    correct(grunt, grunt.withdrawal(grunt.battle()))
    shift(grunt)
    dawn = write(grunt, "Dawn", Spot(1))
    take_back(grunt)
    assert headings(grunt, order="story") == ["Battle 1", "Rain", "Dawn"]
    opened(browser("organiser"), grunt.campaign.url("chapter", dawn.pk)).type(title="Noon").save()
    shift(grunt)
    assert headings(grunt, order="story") == ["Battle 1", "Rain", "Turn 1", "Noon"]


def test_only_an_organiser_writes_a_chapter_but_even_after_the_end(grunt):
    end_campaign(grunt.by(), winner=grunt.army("dogs"))
    chapter = write(grunt, "Epilogue", Spot())
    with pytest.raises(NotAllowed):
        chapters.remove_chapter(grunt.by("dogs"), chapter=chapter)
    with pytest.raises(Refusal, match="10,000"):
        chapters.change_chapter(grunt.by(), chapter=chapter, title="Long", text="a" * 10_001, spot=Spot())
    with pytest.raises(Refusal, match="no turn 4"):
        write(grunt, "Later", Spot(4))
