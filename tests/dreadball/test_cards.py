import re

import pytest

from league.dreadball.actions import roster
from league.dreadball.actions.cards import enter_card
from league.season.actions import scoresheets
from rules.dreadball.entries import Shirt
from rules.dreadball.scoresheet import Strike
from tests.club import browser
from tests.dreadball import example
from tests.forms import form_in, opened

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
    auction.close("Buzzcut", "comets", 11)
    auction.end_auction()
    assert "<b>21</b> <span>Buzzcut" in browser("comets").get(auction.url("rounds/1/print/")).text
    injury = {"injury1-who": "a1", "injury1-by": "h21", "injury1-hits": "k"}
    assert send(auction, BARE | injury).status_code == 302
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


FAR_STRIKES = {"strike1-who": "H6", "strike1-points": "4", "strike2-who": "H7", "strike2-points": "3"}
FANS = {"home_fans": "5", "away_fans": "2"}


def test_a_winner_whom_the_strikes_speak_against_is_asked_about(paired):
    card = opened(browser("organiser"), paired.match("comets").url("card"))
    asked = card.type(winner="A", margin="7", **FAR_STRIKES | FANS).save()
    assert (asked.status_code, paired.match("comets").has_result) == (422, False)
    assert "The strikes listed are 7–0 to Comets, but the winner is Dogs" in asked.text
    form_in(asked).type(strikes_missing="on").save()
    assert (paired.match("comets").result.winner, paired.match("comets").result.margin) == ("away", 7)


def test_a_losers_far_strike_in_a_close_match_is_not_asked_about(paired):
    send(paired, FANS | {"winner": "A", "margin": "1", "strike1-who": "H6", "strike1-points": "3"})
    assert paired.match("comets").result.winner == "away"


def test_a_winner_with_no_margin_does_not_make_the_far_strikes_the_whole_match(paired):
    page = send(paired, FAR_STRIKES | FANS | {"winner": "H"})
    assert (page.status_code, page.context["focus"]) == (422, "margin")
    assert not paired.match("comets").has_result


@pytest.mark.parametrize(
    ("slip", "why"),
    [
        ({"away-award": "7"}, "Dogs have no Man of the Match: they had 2 fans to 5."),
        ({"home-award": "7", "home_fans": "-"}, "Comets have no Man of the Match: nobody counted the fans."),
        (
            {"home-award": "7", "winner": "D", "margin": ""},
            "no Man of the Match: there is none after a draw.",
        ),
        ({"away-rank1-who": "4", "away-rank1-roll": "1"}, "#4 Jack has 0 XP, and the next rank costs 2."),
        ({"away-faces": "3", "margin": "7"}, "Dogs earned no revenue dice from this match."),
        ({"away-total": "0"}, "Away: Or total: "),
        (
            {"away-total": "3", "away-dead1-who": "1", "away-dead1-fate": "S"},
            "#1 Guard is not among the dead",
        ),
        ({"home-award": "A7"}, "This box is for Comets, so give a number, or H and a number."),
        ({"sat_out": "H"}, "Give the number of each player who sat out"),
    ],
)
def test_each_slip_is_told_its_own_cause(paired, slip, why):
    assert why in send(paired, FANS | {"winner": "H", "margin": "1"} | slip).text
    assert not paired.match("comets").has_result


def test_a_teams_own_boxes_take_its_letter_too(paired):
    lettered = {"home-award": "H7", "home-rank1-who": "h 6", "home-dead1-who": "H3"}
    assert send(paired, COMETS_V_DOGS | lettered).status_code == 302
    players = {each.number: each for each in paired.now("comets").roster}
    assert (players[7].awards, players[6].rank, players[3].status) == (1, 2, "active")


def test_every_box_that_cannot_be_read_is_named_at_once(paired):
    slips = {
        "ending": "x",
        "strike2-who": "A12",
        "injury1-hits": "1",
        "home-dead1-fate": "q",
        "away-faces": "?",
    }
    page = send(paired, COMETS_V_DOGS | slips)
    assert re.findall(r'name="([^"]+)"[^>]*aria-invalid', page.text) == list(slips)


def test_a_step_refused_for_each_team_is_named_at_once(paired):
    page = send(paired, COMETS_V_DOGS | {"home-faces": "6", "away-award": "1"})
    assert re.findall(r'name="([^"]+)"[^>]*aria-invalid', page.text) == ["home-faces", "away-award"]


def tap_a_strike(club):
    scoresheets.start_scoresheet(club.by("comets"), match=club.match("comets"))
    strike = Strike(player=club.player("comets", 6), points=3)
    scoresheets.record_tap(club.by("comets"), match=club.match("comets"), tap=strike)


def save_a_result(club):
    club.report(by="dogs", margin=3, options={"with_details": False})


def swap_shirts(club):
    shirts = [
        Shirt(player=club.player("comets", old), name="Al", number=new) for old, new in ((6, 7), (7, 6))
    ]
    roster.rename_players(club.by("comets"), team=club.team("comets"), shirts=shirts)


@pytest.mark.parametrize(
    ("meanwhile", "shown"),
    [(tap_a_strike, "scored 3"), (save_a_result, "Comets beat Dogs by 3"), (swap_shirts, "6 Al (Striker)")],
)
def test_a_card_is_not_saved_over_what_happened_while_it_was_typed(paired, meanwhile, shown):
    card = opened(browser("organiser"), paired.match("comets").url("card")).type(**BARE)
    meanwhile(paired)
    stale = card.save()
    assert (stale.status_code, shown in stale.text, paired.match("comets").has_details) == (409, True, False)
    assert form_in(stale).save().status_code == 302
    assert paired.match("comets").result.margin == 2


def test_a_printed_card_has_each_teams_cash_and_each_players_xp(club):
    example.round_1(club)
    club.give("kings", 7)
    club.pair("kings", "comets", "dogs", "anvils")
    page, now = browser("kings").get(club.url("rounds/2/print/")).text, club.now("kings")
    assert f"H: Kings, {now.ranking}mc, +1 revenue die, {now.cash}mc cash" in page
    assert re.search(r"<b>7</b> <span>Striker</span> <small> 1/2 XP", page)


def test_a_card_asks_for_the_losers_score_only_where_the_table_counts_it(paired, new_club):
    assert "loser_score" not in opened(browser("organiser"), paired.match("comets").url("card")).boxes
    club = new_club("counted", table_order="points,scored")
    club.pair()
    assert "Loser scored" in browser("comets").get(club.url("rounds/1/print/")).text
    refused = opened(browser("organiser"), club.match("comets").url("card")).type(**BARE).save()
    assert (refused.status_code, refused.context["focus"]) == (422, "loser_score")
    form_in(refused).type(loser_score=5).save()
    assert (club.match("comets").home_score, club.match("comets").away_score) == (7, 5)


def test_a_card_shows_what_it_would_replace_of_a_scoresheet(paired):
    tap_a_strike(paired)
    assert "Comets #6 Striker for 3" in browser("organiser").get(paired.match("comets").url("card")).text
