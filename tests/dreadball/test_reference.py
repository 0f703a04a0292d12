from html import unescape

import pytest
from django.utils.html import strip_tags

from league.dreadball.actions import content
from tests.club import browser, set_rules

pytestmark = pytest.mark.django_db


def told(competition):
    """The page's words, with each dagger against what it marks."""
    return " ".join(
        unescape(strip_tags(browser().get(competition.url("reference")).text.replace("<dd>", " "))).split()
    )


# A setting, another value for it, and what the page says before and after.
CHANGES = [
    ("landslide_margin", 5, "Get 7 ahead", "Get 5† ahead"),
    ("allow_draws", "false", "it is a draw. ", "There are no draws.†"),
    ("concede_is_landslide", "false", "Conceding is a landslide.†", "is an ordinary loss.†"),
    ("points_win", 4, "win 2,", "win 4†,"),
    ("points_bye", 1, "bye 2†", "bye 1†"),
    ("table_order", "points,wins", "goes by ranking, then points, then", "goes by points, then wins†."),
    ("keep_bonus", "true", "left is lost.†", "left becomes cash.†"),
    ("mvp_price_drop", 1, "2mc† less", "1mc† less"),
    ("free_agent_step", 15, "full 10mc of bonus", "full 15mc† of bonus"),
    ("xp_strike", 2, "1 for a strike", "2† for a strike"),
    ("sale_price", 3, "sell for 5mc.", "sell for 3mc†."),
    ("card_price", 12, "a match at 10mc,", "a match at 12mc†,"),
    ("best_stat", 2, "never past 3+.", "never past 2+†."),
    ("must_advance", "false", "must be taken.†", "can be put off.†"),
]


def test_it_follows_the_leagues_settings_and_marks_house_values(club):
    before = told(club.competition)
    set_rules(club, **{key: value for key, value, *_ in CHANGES})
    after = told(club.competition)
    for key, _, old, new in CHANGES:
        assert (old in before, old in after, new in before, new in after) == (True, False, False, True), key


def test_it_leaves_out_what_the_league_has_switched_off(club):
    optional = ("MVP auction", "Free agents", "friendlies")
    assert [each for each in optional if each in told(club.competition)] == list(optional)
    set_rules(club, auctions="false", free_agents="false", friendlies="false")
    assert [each for each in optional if each in told(club.competition)] == []


def test_an_event_has_its_own_budget_and_house_points(new_event):
    text = told(new_event(budget=30).competition)
    assert "A starter team and 30mc†" in text
    assert "Landslide 3†, win 2†" in text
    assert "Revenue" not in text


def test_an_ability_that_the_organiser_rewrote_is_marked(club):
    assert "Grizzled Anyone slamming this player loses a die." in told(club.competition)
    grizzled = club.competition.abilities.get(key="grizzled")
    content.edit_content(club.by(), row=grizzled, values={"summary": "Slammers lose two dice."})
    assert "Grizzled† Slammers lose two dice." in told(club.competition)


def test_it_has_the_figures_of_team_types_and_mvps_and_marks_those_that_were_changed(club):
    content.edit_content(club.by(), row=club.competition.mvps.get(name="Buzzcut"), values={"move": 5})
    text = told(club.competition)
    assert "Guard ×3 Move 4, Strength 3+, Speed 5+, Skill 4+, Armour 4+, 13mc. Steady" in text
    assert "Buzzcut† Guard, for any team. Move 5, Strength 2+, Speed 4+, Skill 5+" in text
    assert "John Doe Guard, for any but" in text
