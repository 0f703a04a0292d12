"""The opponent confirms a report from the first page that they see, in every game."""

import pytest

from rules.dreadball.report import Strike
from rules.grind.report import Goal
from tests.club import browser
from tests.forms import forms_in


@pytest.fixture(params=["dreadball", "grind", "grunt"])
def reported(request, db):
    """The club, what Comets reported, words that tell its details, and a way for them to change it."""
    if request.param == "grunt":
        club = request.getfixturevalue("grunt")
        club.report(club.set_up(), by="comets", away={"fallen": club.units("dogs", "General 1")})
        return (
            club,
            club.battle(),
            "General 1 of Dogs:",
            lambda: club.correct_on_its_page(club.battle(), turns=6),
        )
    if request.param == "grind":
        club = request.getfixturevalue("grind")
        if not club.round():
            club.pair()
        club.report(by="comets", goals=(Goal(by="home", steamjack=2),))
        return club, club.match("comets"), "Goal 1:", lambda: club.report(by="comets", score=(3, 0))
    club = request.getfixturevalue("paired")
    club.report(by="comets", strikes=(Strike("home", 3, club.player("comets", 6)),))
    return club, club.match("comets"), "Comets #6 Striker for 3", lambda: club.report(by="comets", margin=2)


def test_a_report_is_confirmed_from_either_home_unless_it_has_changed(reported):
    club, match, details, change = reported
    dogs, homes = browser("dogs"), ["/", club.competition.get_absolute_url()]
    pages = [dogs.get(home) for home in homes]
    assert [details in page.text and match.told in page.text for page in pages] == [True, True]
    assert not [form for form in forms_in(browser("comets").get(homes[1])) if form["seen"]]

    change()
    for home, page in zip(homes, pages, strict=True):
        assert next(form for form in forms_in(page) if form["seen"]).save().url == home
    match.refresh_from_db()
    assert not match.away_agrees

    next(form for form in forms_in(dogs.get("/")) if form["seen"]).save()
    match.refresh_from_db()
    assert match.away_agrees
    assert not [form for form in forms_in(dogs.get("/")) if form["seen"]]


@pytest.mark.parametrize(("fallen", "is_folded"), [(1, False), (9, True)])
def test_a_long_report_is_folded_away(grunt, fallen, is_folded):
    soldiers = [f"Soldier {n + 1}" for n in range(fallen)]
    grunt.report(grunt.set_up(), by="comets", away={"fallen": grunt.units("dogs", *soldiers)})
    page = browser("dogs").get("/").text
    assert f"{soldiers[-1]} of Dogs:" in page
    assert ("Read the whole report" in page) is is_folded
