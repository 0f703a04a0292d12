"""Every operation, as everyone. A new one fails here until it is listed below."""

import re

import pytest
from django.db import transaction
from django.urls import get_resolver

from campaigns.models import Battle
from league.core.competitions.creating import create_competition
from league.core.models import Action, Competition, Token, User
from tests.api.client import ROOT, Script, error_of, operations
from tests.club import account, browser

CAST = (None, "outsider", "kings", "dogs", "comets", "organiser")
# Each match and battle is Comets v Dogs.
LET_IN = {
    "anyone": CAST,
    "readers": CAST,
    "the two coaches and organisers": CAST[3:],
    "the two commanders and organisers": CAST[3:],
}
EXPECTED = {
    "anyone": """front_page leagues campaigns dreadball_odds dreadball_injury_odds dreadball_distract_odds
        grind_odds""",
    "readers": """league league_rules league_history league_corrections league_correction league_standings
        league_about league_news campaign_about campaign_news
        rulings divisions awards teams team rounds round play_offs matches match match_history scoresheet
        event sign_ups
        roster players player line_ups dreadball_report auction lots purses on_offer
        team_types mvps abilities staff dice_tables arms load_out load_outs grind_report
        campaign campaign_rules campaign_history campaign_corrections campaign_correction campaign_standings
        turns turn
        armies army units unit fallen battles battle fighters battle_log battle_history battle_report
        league_records league_boards league_board campaign_records campaign_boards campaign_board""",
    "the two coaches and organisers": "report_dreadball_match report_grind_match",
    "the two commanders and organisers": "report_battle",
}
GOOD = {
    "dreadball_odds": {"dice": 3, "stat": 4},
    "dreadball_injury_odds": {"dice": 3, "stat": 4, "against_dice": 2, "against_stat": 4}
    | {"armour_dice": 3, "armour_stat": 4},
    "dreadball_distract_odds": {"dice": 3},
    "grind_odds": {"action": 1, "need": 1},
    "report_dreadball_match": {"seen": 0, "winner": "home", "margin": 1},
    "report_grind_match": {"seen": 0, "home_score": 1, "away_score": 0},
    "report_battle": {"ending": "draw", "turns": 3},
}


def answers(client, known, **instead):
    """Each operation's answer to a good request, and whether that recorded anything. Each is rolled back."""
    for name, (method, path, operation) in operations().items():
        url, data = path.format(**known[name] | instead), GOOD.get(name, {})
        if name == "report_battle":
            data = data | {"seen": Battle.objects.get(pk=known[name]["battle"]).version}
        with transaction.atomic():
            before = Action.objects.count()
            response = getattr(client, method)(url, data, content_type="application/json")
            has_written = Action.objects.count() > before
            transaction.set_rollback(True)
        assert response.status_code in operation["responses"], (name, response.text)
        assert has_written == (method == "post" and response.status_code == 200), name
        yield name, operation["x-who"], method, response


def test_every_operation_declares_who_may_call_it():
    expected = {name: who for who, names in EXPECTED.items() for name in names.split()}
    assert {name: each["x-who"] for name, (_, _, each) in operations().items()} == expected
    routes = [each.name for each in get_resolver().namespace_dict["api"][1].url_patterns]
    assert sorted(routes) == sorted(
        ["docs", "openapi-json", "nowhere", *(name.replace("_", "-") for name in expected)]
    )


def test_each_operation_lets_in_whom_it_declares(known):
    for person in CAST:
        for name, who, _, response in answers(Script(person), known):
            assert response.status_code == (200 if person in LET_IN[who] else 403 if person else 401), name


def test_a_hidden_competition_answers_just_as_one_that_does_not_exist(known):
    for hidden, people in ({"is_public": False}, [None, "outsider"]), ({"is_listed": False}, ["organiser"]):
        Competition.objects.update(**{"is_public": True} | hidden)
        for script in map(Script, people):
            pairs = zip(answers(script, known), answers(script, known, slug="no-such"), strict=True)
            for (name, who, _, response), (*_, missing) in pairs:
                assert (response.status_code, response.text) == (missing.status_code, missing.text), name
                assert who == "anyone" or response.status_code in (401, 404), name
                assert not {"Club", "War", "Works"} & set(re.findall(r"\w+", response.text)), name


def test_nothing_is_reached_through_another_competitions_address(known, new_club, new_grind, new_grunt):
    new_club("other-club", teams={})
    new_grind("other-works", teams={})
    new_grunt("other-war", teams=())
    create_competition(None, game="grind", name="Other", slug="other-open", is_event=True)
    moved = {name: each | {"slug": f"other-{each.get('slug')}"} for name, each in known.items()}
    for name, _, _, response in answers(Script("organiser"), moved):
        assert response.status_code == (404 if known[name].keys() - {"slug", "section", "board"} else 200), (
            name
        )


def test_a_session_only_reads_and_does_not_make_up_for_a_token_that_no_longer_holds(known):
    Competition.objects.update(is_public=False)
    for name, _, method, response in answers(browser("comets"), known):
        assert response.status_code == (200 if method == "get" else 401), name
        assert "private" in response["Cache-Control"]

    revoked, switched_off = Script("comets"), Script("dogs")
    revoked.cookies = browser("comets").cookies
    Token.objects.filter(user__username="comets").delete()
    User.objects.filter(username="dogs").update(is_active=False)
    for script in (revoked, switched_off):
        for name, _, _, response in answers(script, known):
            assert (error_of(response), response["WWW-Authenticate"]) == ((401, "bad_token"), "Bearer"), name


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer é", "Basic YTpi"])
def test_a_malformed_token_is_not_taken_for_a_visitor(db, header):
    assert error_of(Script().get(ROOT, headers={"Authorization": header})) == (401, "bad_token")


def test_a_members_only_league_is_listed_for_its_members_and_site_admins(club, new_club):
    later = new_club("later", teams={})
    Competition.objects.filter(slug="club").update(is_public=False)
    Competition.objects.filter(pk=later.league.pk).update(previous=club.league)
    account("admin", is_superuser=True)

    def listed(person):
        return [(each["slug"], each["previous_season"]) for each in Script(person).items("leagues")]

    assert listed("kings") == listed("admin") == [("club", None), ("later", "club")]
    assert listed(None) == listed("outsider") == [("later", None)]


def test_each_game_answers_only_at_its_own_addresses(club, grind, grunt):
    for path in ("leagues/works/players", "leagues/club/rules/arms", "leagues/war", "campaigns/club/history"):
        assert error_of(Script().get(ROOT + path)) == (404, "not_found")
