import pytest

from league.dreadball.actions.cards import enter_card
from tests.club import browser
from tests.dreadball import example

COMETS_V_DOGS = {
    "home_fans": "5",
    "away_fans": "2",
    **{"strike1-who": "H6", "strike1-points": "4", "strike2-who": "a 4", "strike2-points": "1"},
    **{"strike3-who": "h6", "strike3-points": "4"},
    **{"injury1-who": "H3", "injury1-by": "A1", "injury1-hits": "4"},
    **{"home-award": "7", "home-rank1-who": "6", "home-rank1-roll": "5", "home-faces": "6 5 6"},
    **{"home-dead1-who": "3", "home-dead1-roll": "2", "home-dead1-fate": "R", "home-buy1-what": "die"},
}
BARE = {"winner": "h", "margin": "2", "home_fans": "-"}


def send(club, boxes, slug="comets", by="organiser"):
    match = club.match(slug)
    return browser(by).post(match.url("card"), {"seen": match.version} | boxes)


def test_a_card_gives_what_the_guided_steps_give_and_leads_to_the_next(paired, new_club):
    example.round_1(guided := new_club("guided"))
    assert send(paired, COMETS_V_DOGS).url == paired.match("kings").url("card")
    for slug in ("comets", "dogs"):
        typed, stepped = (
            (now.cash, now.dice, now.ranking, [(each.xp, each.rank, each.skill) for each in now.roster])
            for now in (paired.now(slug), guided.now(slug))
        )
        assert typed == stepped


@pytest.mark.parametrize(
    ("box", "text", "why"),
    [
        ("home_fans", "", "Home fans: Give each team’s fans"),
        ("ending", "x", "Ending: Leave it empty"),
        ("strike2-who", "A12", "Strike 2: Who: Dogs have no number 12"),
        ("strike2-points", "5", "Strike 2: Points: Give 1, 2, 3 or 4"),
        ("injury1-by", "H1", "caused by an opponent"),
        ("home-rank1-who", "1", "Home: Rank 1: Number: "),
        ("home-faces", "6 5", "3 dice, and you gave 2"),
        ("home-dead1-roll", "7", "A die shows 1 to 6"),
        ("home-buy1-what", "pie", "Home: Purchase 1: What: Give "),
        ("home-buy2-what", "card", "Home: Purchase 2: What: "),
    ],
)
def test_a_refused_card_names_the_box_saves_nothing_and_keeps_what_was_typed(paired, box, text, why):
    before = paired.league.actions.count()
    page = send(paired, COMETS_V_DOGS | {box: text})
    assert (page.status_code, page.context["focus"]) == (422, box)
    assert why in page.text
    assert (paired.league.actions.count(), paired.match("comets").has_result) == (before, False)
    for name, typed in (COMETS_V_DOGS | {box: text}).items():
        assert f'name="{name}" value="{typed}"' in page.text


def test_a_skipped_step_is_named_with_its_team_and_player(paired):
    page = send(paired, COMETS_V_DOGS | {"home-rank1-who": "", "home-rank1-roll": ""})
    assert page.context["focus"] == "home-rank1-who"
    assert "Comets must roll for advancement (#6 Striker) before" in page.text


def test_steps_left_empty_stay_with_the_coach_and_the_last_card_leads_to_the_round(paired):
    send(paired, BARE)
    assert send(paired, BARE, "kings").url == paired.round().get_absolute_url()
    assert "revenue" in paired.team("comets").due


def test_a_draw_needs_no_margin_or_fans(paired):
    send(paired, {"winner": "d", "home-total": "4"})
    assert (paired.match("comets").result.winner, paired.now("comets").cash) == (None, 4)


def test_a_hire_has_a_number_on_the_card(auction):
    auction.close("Buzzcut", "comets", 11), auction.end_auction()
    assert "<b>21</b> <span>Buzzcut" in browser("comets").get(auction.url("rounds/1/print/")).text
    injury = {"injury1-who": "a1", "injury1-by": "h21", "injury1-hits": "k"}
    assert send(auction, BARE | injury | {"without_hires": "on"}).status_code == 302
    assert auction.now("dogs").roster[0].status == "dead"


def test_more_rows_keeps_what_was_typed_and_saves_nothing(paired):
    page = send(paired, BARE | {"more": "yes"}).text
    assert 'name="injury12-who"' in page
    assert 'name="margin" value="2"' in page
    assert not paired.match("comets").has_result


def test_a_card_does_not_overwrite_a_report_made_meanwhile(paired):
    enter_card(paired.by(), match=paired.match("comets"), boxes=BARE, seen=paired.match("comets").version)
    assert "has been reported since" in send(paired, COMETS_V_DOGS).text
    assert paired.match("comets").result.margin == 2


def test_only_an_organiser_types_in_cards(paired):
    assert send(paired, BARE, by="comets").status_code == 403


def test_a_card_gives_the_dice_for_being_outranked_and_names_a_refused_box(auction):
    organiser, match = browser("organiser"), auction.match("comets")
    assert "Comets, 100mc, +2 revenue dice" in organiser.get(match.url("card")).text
    refused = organiser.post(match.url("card"), {"seen": 0, "winner": "H", "margin": "x"})
    assert "Nothing was saved. Margin: That takes a whole number" in refused.text
