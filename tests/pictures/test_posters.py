"""What a chat is told of a link, and the picture that it shows."""

import re
from html import unescape
from io import BytesIO
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from PIL import Image, ImageColor

from league.core.accounts import links
from league.core.models import COLOURS, Competition, Link
from league.core.pictures import canvas
from league.core.pictures.actions import set_crest
from league.core.web import middleware
from league.core.web.throttle import Rate
from league.core.writing.about import edit_about
from league.core.writing.news import post_news
from tests.club import browser, correct
from tests.events.hall import Hall
from tests.pictures.samples import RED, crest


def tags_of(url, username=None):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', browser(username).get(url).text)
    return {name: unescape(content) for name, content in found}


@pytest.fixture
def pages(paired, grind, grunt):
    paired.report("comets")
    grind.pair()
    grunt.fight()
    return [
        *(each.competition for each in (paired, grind, grunt)),
        *(paired.team("comets"), grind.team("dogs"), grunt.army("kings")),
        *(paired.match("comets"), grind.match("comets"), grunt.battle()),
    ]


@pytest.fixture
def written(monkeypatch):
    """Gives the words that are drawn on a page's picture."""
    words, real = [], canvas.ImageDraw.ImageDraw.text
    monkeypatch.setattr(
        canvas.ImageDraw.ImageDraw, "text", lambda *args, **more: words.append(args[2]) or real(*args, **more)
    )

    def written(about):
        words.clear()
        browser().get(tags_of(about.get_absolute_url())["image"])
        return list(words)

    return written


def test_each_public_page_has_a_title_a_description_and_a_picture(pages):
    for about in pages:
        tags = tags_of(about.get_absolute_url())
        assert (str(about) in tags["title"], tags["description"].endswith(".")) == (True, True)
        assert tags["image"].startswith("http://testserver/")
        picture = Image.open(BytesIO(browser().get(tags["image"]).content))
        assert (picture.format, picture.size) == ("PNG", (1200, 630))


def test_nothing_of_a_members_only_league_gets_out(pages):
    posters = [tags_of(about.get_absolute_url())["image"] for about in pages]
    Competition.objects.update(is_public=False)
    for about, poster in zip(pages, posters, strict=True):
        for person in (None, "comets"):
            assert (tags_of(about.get_absolute_url(), person), browser(person).get(poster).status_code) == (
                {},
                404,
            )


def test_the_picture_follows_a_correction_and_takes_a_new_address(paired, written):
    paired.report("comets", margin=3)
    match = paired.match("comets")
    was = tags_of(match.get_absolute_url())["image"]
    assert {"Comets", "Dogs", "by 3", "ROUND 1"} <= {*written(match)}
    correct(paired, paired.change(match, margin=5))
    assert ("by 5" in written(match), "by 3" in written(match)) == (True, False)
    assert tags_of(match.get_absolute_url())["image"] != was


def test_the_table_is_drawn_in_order(grind, written):
    grind.pair()
    grind.report("comets", (1, 0))
    grind.report("kings", (0, 3))
    names = {"Comets", "Dogs", "Kings", "Anvils"}
    assert [each for each in written(grind.league) if each in names] == ["Anvils", "Comets", "Dogs", "Kings"]


def test_a_table_in_order_of_ranking_shows_it(paired, written):
    paired.give("kings", 7)
    paired.report("comets")
    drawn = written(paired.league)
    assert drawn[drawn.index("Kings") :][:5] == ["Kings", "0", "0", "0", "107mc"]


def test_news_about_and_an_invitation_look_good_only_in_a_public_league(grunt):
    hall = Hall()
    post_news(grunt.by(), title='"Doors" <b>', text="At **six** <i>")
    for each in (grunt, hall):
        edit_about(each.by(), parts={"where": "*The* Crown", "contact": "555 0100"})
    links.issue(Link.Purpose.INVITATION, competition=grunt.competition)
    expected = {
        grunt.competition.articles.get().get_absolute_url(): ('"Doors" <b>', "At six <i>"),
        grunt.url("about/"): ("War", "The Crown"),
        links.path_of(grunt.competition.links.get(purpose="invitation")): ("Join War", "The Crown"),
        hall.invitation: ("Sign up for Open", "The Crown"),
    }
    for url, told in expected.items():
        tags = tags_of(url)
        assert (tags["title"], tags["description"], tags["url"]) == (*told, f"http://testserver{url}")
    Competition.objects.update(is_public=False)
    assert [tags_of(url, "organiser") for url in expected] == [{}] * 4


def test_a_result_has_each_sides_colour_and_crest(paired):
    set_crest(paired.by(), entrant=paired.team("comets"), data=crest())
    paired.league.entrants.filter(slug="dogs").update(colour="moss")
    picture = Image.open(BytesIO(browser().get(paired.match("comets").url("match-poster")).content))
    assert picture.getpixel((170, 290)) == pytest.approx(RED, abs=14)
    assert picture.getpixel((1190, 620)) == ImageColor.getrgb("#3f7a30")


def test_its_colours_are_the_stylesheets():
    styles = dict(re.findall(r"\.(\w+) \{ --team: (#\w+);", Path(finders.find("core/page.css")).read_text()))
    assert [ImageColor.getrgb(canvas.COLOURS[each]) for each in COLOURS] == [
        ImageColor.getrgb(styles[each]) for each in COLOURS
    ]


def test_names_of_other_alphabets_are_drawn_and_what_the_font_lacks_is_left_out():
    assert canvas.drawable("Łódź 🏆 Αθήνα Київ Hà Nội − “±”") == "Łódź Αθήνα Київ Hà Nội − “±”"


def test_visitors_cannot_keep_the_site_drawing(club, monkeypatch):
    assert middleware.OPEN["poster"] == middleware.OPEN["entrant-poster"] == middleware.OPEN["match-poster"]
    monkeypatch.setitem(middleware.OPEN, "poster", Rate(1, 600, "pictures"))
    asked = [browser(each).get(club.url("poster.png")).status_code for each in (None, None, "comets")]
    assert asked == [200, 429, 200]
