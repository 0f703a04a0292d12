"""The bar, More, and the top of a competition's Home."""

import re
from datetime import UTC, datetime

import pytest

from league.core.competitions.glance import first_and_own
from league.core.models import Competition
from league.season.models import Match
from tests.club import account, browser, set_rules
from tests.events.hall import Hall


def bar(username, url):
    """What a phone shows, with a star on the entry that is marked."""
    nav = re.search(r'<nav class="bar".*?</nav>', browser(username).get(url).text)[0]
    links = re.findall(r"<a ([^>]*)><svg.*?</svg>([^<]*)</a>", nav)
    return ", ".join(name + "*" * ("aria-current" in attributes) for attributes, name in links)


def more(username, url):
    page = browser(username).get(f"{url}more/").text
    return {name: address for address, name in re.findall(r'<a href="([^"]*)"[^>]*>([^<]*)</a>', page)}


def test_the_bar_fits_whoever_is_looking(paired):
    assert bar(None, paired.url()) == bar("organiser", paired.url()) == "Home*, Teams, Fixtures, Table, More"
    assert bar("comets", paired.url("teams/comets/")) == "Home, My team*, Fixtures, Table, More"
    assert bar("comets", paired.url("teams/dogs/")) == "Home, My team, Fixtures, Table, More*"
    assert bar("comets", paired.match("comets").url("report")) == "Home, My team, Fixtures*, Table, More"
    paired.league.entrants.filter(slug="dogs").update(coach=account("comets"))
    assert bar("comets", paired.url("teams/")) == "Home, My teams*, Fixtures, Table, More"
    assert "Create a team" in browser("dogs").get(paired.url("teams/")).text


def test_a_campaign_with_no_turns_has_the_chronicle_in_place_of_the_map(grunt):
    set_rules(grunt, battles_by="challenges")
    assert bar("comets", grunt.url("table/")) == "Home, My army, Chronicle, Table*, More"
    set_rules(grunt, battles_by="turns")
    assert bar("comets", grunt.url()) == "Home*, My army, Kingdoms, Table, More"


@pytest.mark.parametrize("username", [None, "comets", "organiser"])
def test_more_offers_only_what_opens(club, grunt, username):
    for url in (club.url(), grunt.url(), Hall("Ann Bob").url()):
        entries, client = more(username, url), browser(username)
        assert {"News", "About", "Rules", "History", "Spreadsheets", "Help"} <= set(entries)
        assert ("Manage" in entries) == (username == "organiser")
        assert [name for name, to in entries.items() if client.get(to).status_code != 200] == []


def test_more_names_only_ones_own_other_competitions(club, new_club):
    secret = new_club("secret", teams={"kings": "Humans"})
    Competition.objects.filter(slug="secret").update(is_public=False)
    assert secret.url() in more("kings", club.url()).values()
    for username in (None, "comets"):
        assert secret.url() not in browser(username).get(club.url("more/")).text


def test_the_next_match_says_when_and_where_in_the_leagues_time(paired):
    Competition.objects.update(time_zone="Europe/Paris")
    Match.objects.update(starts_at=datetime(2040, 7, 3, 17, tzinfo=UTC), table_number=2)
    for url in (paired.url(), "/"):
        card = re.search(r"next-match.*?</section>", browser("kings").get(url).text, re.DOTALL)[0]
        said = " ".join(re.sub("<[^>]*>", " ", card).split())
        assert "Round 1 · Tue 3 Jul, 19:00 Table 2 KI Kings v AN Anvils" in said
    assert "next-match" not in browser("organiser").get(paired.url()).text


def test_the_card_has_what_leads_up_to_the_match_and_one_main_button(auction):
    response = browser("comets").get(auction.url())
    [card] = response.context["agenda"].cards
    assert [task.button for task in card.tasks] == ["Place bids", "Report the match"]
    assert response.text.count('class="button"') == 1


def test_a_long_list_keeps_its_top_and_ones_own():
    assert first_and_own("abcdef", lambda each: each in "be", 3) == ["a", "b", "c", "e"]
