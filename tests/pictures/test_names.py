"""Suggested names for players, steamjacks and units."""

from random import Random

import pytest

from league.core.competitions.player_names import suggest_names
from tests.club import browser
from tests.forms import form_in, opened


@pytest.mark.parametrize(("game", "many"), [("dreadball", 200), ("grind", 100), ("grunt", 1000)])
def test_none_repeats_or_is_taken(game, many):
    taken = suggest_names(game, 50, rng=Random(1))
    names = suggest_names(game, many, taken=[f" {each.upper()}" for each in taken], rng=Random(2))
    assert len({*names, *taken}) == many + 50


@pytest.mark.parametrize(
    ("game", "path"),
    [
        ("club", "teams/comets/players/"),
        ("grind", "teams/comets/load-out/"),
        ("grunt", "armies/comets/units/"),
    ],
)
def test_one_tap_fills_the_blanks_and_saves_nothing(request, game, path):
    club = request.getfixturevalue(game)
    form, version = opened(browser("comets"), club.url(path)), club.by().competition.version
    first, *others = sorted(box for box in form.boxes if box.startswith("name"))
    answer = form.type(**{first: "Our Own"}).save(suggest="")
    filled = form_in(answer)
    assert (answer.status_code, filled[first], club.by().competition.version) == (200, "Our Own", version)
    assert len({filled[box] for box in others} - {"", *(form[box] for box in others)}) == len(others)
    assert form_in(filled.save(suggest="")).values[others[0]] == [filled[others[0]]]
    filled.type(
        **{box: options[1] for box, options in filled.options.items() if box.startswith(("left", "right"))}
    )
    assert filled.save().status_code == 302
    assert filled[others[0]] in browser().get(club.url(path.rsplit("/", 2)[0] + "/")).text
