import re
from html import unescape

import pytest

from league.core.one_offs.starting import Side
from league.core.web.reference import Reference, Topic, stems_of
from league.dreadball.actions import exhibitions
from league.grind.actions.arms import save_arm
from tests.club import account, browser, set_rules
from tests.events.hall import Hall

# What a player would type, and the topic that must come first.
DREADBALL_WORDS = {
    "how far can I throw?": "Throwing",
    "throw at player": "Throw at a player",
    "can a guard pick up the ball": "Roles",
    "bounce off the wall": "Scatter",
    "stomp": "Fouls",
    "too many players": "Fouls",
    "pushed back": "Slam and steal",
    "what ends my turn": "A rush",
    "buy card": "Cards",
    "orx guard stats": "Team types",
    "buzzcut": "MVPs",
}
GRIND_WORDS = {
    "diagonals": "Moving",
    "LOS": "Range and sight",
    "How do I stand up?": "Knock-downs",
    "dribbling": "Push the Grinder",
    "stopping the ball": "Stop the Grinder",
    "overtime": "The match",
    "rattled": "Redline",
    "magno-grip": "Arms",
}
GRUNT_WORDS = {
    "shooting": "Archery",
    "running away": "Melee",
    "woods": "Terrain",
    "drawbridge": "Castles and cities",
    "healing in cities": "Castles and cities",
    "XP": "Victory points",
    "potion": "Battle Cards",
    "prices": "Money",
    "leader dies": "After a battle",
}


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(t[hd]|dt)>", " ", html))).split())


def read(club, path="rules/reference/"):
    return text_of(browser().get(club.url(path)).text)


def found(club, words):
    """The titles that are shown, with those that the words are about first."""
    html = browser().get(club.url("rules/reference/"), {"q": words}).text
    topics = re.findall(r'<section id="about-[^>]*class="card([^"]*)"[^>]*>\s*<h2>(.*?)</h2>', html)
    topics.sort(key=lambda each: ("closest" not in each[0], "defining" not in each[0]))
    return [title for classes, title in topics if "missed" not in classes]


def test_the_words_that_players_use_find_their_topic(club, grind, grunt):
    for each, wanted in ((club, DREADBALL_WORDS), (grind, GRIND_WORDS), (grunt, GRUNT_WORDS)):
        assert {words: found(each, words)[:1] for words in wanted} == {
            words: [title] for words, title in wanted.items()
        }


def test_a_search_that_finds_nothing_says_so_and_keeps_its_words_as_text(grind):
    assert found(grind, '"><i>xyzzy') == []
    html = browser().get(grind.url("rules/reference/"), {"q": '"><i>xyzzy'}).text
    assert 'value="&quot;&gt;&lt;i&gt;xyzzy"' in html
    assert "<span data-none>Nothing matches" in html
    assert found(grind, "?") == found(grind, "\0") == found(grind, "") != []


def test_when_no_topic_has_every_word_it_shows_those_with_the_most_and_says_so(grind):
    assert found(grind, "xyzzy rattled redline") == ["Redline"]
    for words, is_said in (("xyzzy redline", True), ("redline", False)):
        html = browser().get(grind.url("rules/reference/"), {"q": words}).text
        assert ("<span data-partly>" in html) == is_said


def test_a_double_letter_is_dropped_only_with_an_ending():
    assert stems_of("wall walls stopping stopped") == ["wall", "wall", "stop", "stop"]


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["club", "grind"])
def test_every_roll_is_linked_to_its_odds(game, request):
    competition = request.getfixturevalue(game).competition
    html = browser().get(competition.url("reference")).text
    linked = re.findall(rf'href="/odds/{competition.game}/\?roll=([\w-]+)"', html)
    assert sorted(linked) == sorted(competition.plays.odds.forms)


def test_markup_is_not_searched_and_cells_do_not_run_together():
    topics = [
        Topic("Dice", '<table class="figures"><tr><td>Evade</td><td>Speed &amp; more</td></tr></table>')
    ]
    matches = {words: bool(Reference(words, topics).found) for words in ("speed", "figures", "amp", "vade")}
    assert matches == {"speed": True, "figures": False, "amp": False, "vade": False}


def test_every_grunt_setting_changes_the_page(new_grunt):
    grunt = new_grunt(teams=())
    before, unchanged = read(grunt), []
    for key, setting in grunt.competition.plays.settings.items():
        if isinstance(setting.default, bool):
            value = not setting.default
        elif isinstance(setting.default, int):
            value = setting.default + 1
        elif isinstance(setting.default, list):
            value = ",".join(str(min(each + 1, setting.most)) for each in setting.default)
        else:
            value = [*(setting.choices or setting.measures)][-1]
        set_rules(grunt, **{key: value})
        unchanged += [key] * ((after := read(grunt)) == before)
        before = after
    assert unchanged == []


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        (
            {},
            [
                *("has +3† Defense", "pays 1 a turn", "Range† 1″ 2″ 3″ 4″ 5″ 5″", "Siege tower 10†"),
                *("Leader† 1 1 1 2 General 1 1 1 2 Soldier† 1 1 2 3", "a roll of 3 gives 2 wounds"),
                *("5 Generals d6/d6/d8† 3 15 Soldiers d4/d4/d6† 3† 25 Grunts 2/2/2 3†", "each full 6 or"),
            ],
        ),
        (
            {"retreat_defense": 5, "city_income": 2, "grunt_stats": "2,2,3", "grunts": "uncounted"},
            ["has +5† Defense", "pays 2† a turn", "2/2/3†", "each full 7† or", "leaving out the Grunts†"],
        ),
    ],
)
def test_a_value_is_marked_if_it_is_ours_or_the_organisers(new_grunt, settings, lines):
    page = read(new_grunt(teams=(), **settings))
    assert [line for line in lines if line not in page] == []


def test_a_battles_reference_has_the_values_that_it_was_set_up_with(grunt):
    battle = grunt.set_up()
    set_rules(grunt, castle_defense=4, city_healing=3)
    path = f"battles/{battle.pk}/reference/"
    assert grunt.url(path) in browser("comets").get(battle.url("field")).text
    for page, defense, heals in ((read(grunt, path), 2, 1), (read(grunt), 4, 3)):
        assert f"Defending a castle +{defense}† Defense" in page
        assert f"heals {heals} wound" in page


def test_an_arm_that_an_organiser_changed_is_marked(grind):
    save_arm(grind.by(), arm=grind.league.arms.get(name="Gyro Shot"), values={"boost_dice": 2})
    page = read(grind)
    assert "Gyro Shot† Runner, ranged. Action dice up to 3*, boost 2." in page
    assert "Fist Runner, control. Action dice up to 3, boost 1." in page


def test_an_exhibition_opens_it_from_its_sheet(club):
    sides = [Side("Humans", name) for name in ("Home", "Away")]
    one_off = exhibitions.start_exhibition(account("comets"), budget=20, sides=sides, extra_players=True)
    assert one_off.url("reference") in browser().get(one_off.get_absolute_url()).text
    page = browser().get(one_off.url("reference"))
    assert "Scatter" in page.text
    links = set(re.findall(r'<a [^>]*href="(/leagues/[^"]*)"', page.text))
    assert {browser().get(link, follow=True).status_code for link in links} == {200}


def test_the_copy_for_a_scoresheet_is_a_dialog_alone(club):
    html = browser().get(club.url("rules/reference/?dialog")).text
    assert html.lstrip().startswith("<dialog")
    assert "<main" not in html


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "words"), [("grind", "gutter"), ("dreadball", "stomp")])
def test_an_event_has_one_too(game, words):
    assert found(Hall(game=game), words)
