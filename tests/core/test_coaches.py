"""A coach's page and the ratings. Every figure here was worked out by hand."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.accounts import erasure, links
from league.core.competitions import members
from league.core.models import Competition, Link
from league.season.actions import attendance, awards, ending
from league.season.queries.season import Season
from tests.club import account, browser, correct
from tests.grind.club import GrindClub


def win(league, slug):
    match = league.match(slug)
    league.report(match, (1, 0) if match.home.slug == slug else (0, 1))


def ladder(game="Grind", reader=None):
    ladders = {game.name: its for game, its in browser(reader).get("/coaches/").context["ladders"]}
    return {each.coach.username: each.rating.now for each in ladders.get(game, [])}


def page_of(coach, reader=None):
    return browser(reader).get(f"/coaches/{account(coach).pk}/")


def stints(coach, reader=None):
    games = {its["game"].name: its for its in page_of(coach, reader).context["games"]}
    return [(each.entrant.slug, dict(each.verdicts), each.honours) for each in games["Grind"]["stints"]]


@pytest.mark.postgresql("It orders and groups across leagues.")
def test_ratings_run_across_leagues_in_the_order_reported_and_count_only_what_the_reader_may_see(grind):
    grind.pair()
    hidden = GrindClub("hidden", teams={"comets": None, "dogs": None})
    hidden.pair("comets", "dogs")
    win(hidden, "dogs")
    win(grind, "comets")
    assert ladder() == {"comets": 1501, "dogs": 1499}

    Competition.objects.filter(slug="hidden").update(is_public=False)
    assert ladder() == ladder(reader="kings") == {"comets": 1516, "dogs": 1484}
    assert ladder(reader="dogs") == {"comets": 1501, "dogs": 1499}
    assert "Hidden" not in page_of("comets", "kings").text
    assert "Hidden" in page_of("comets", "dogs").text


def test_a_rating_follows_a_correction_and_keeps_the_match_in_its_place(paired):
    paired.report()
    first = paired.match("comets")
    paired.report("kings")
    paired.settle()
    paired.pair("comets", "kings", "dogs", "anvils")
    paired.report()
    assert ladder("DreadBall") == {"comets": 1532, "kings": 1500, "dogs": 1484, "anvils": 1484}
    correct(paired, paired.change(first, winner="away"))
    # At 1484 against 1516, 0.454 is expected, so the win is worth 17.
    assert ladder("DreadBall") == {"comets": 1501, "kings": 1499, "dogs": 1516, "anvils": 1484}
    assert "Rated 1516, so 0.45 was expected" in page_of("comets").text


def test_friendlies_forfeits_and_the_demo_do_not_count(grind):
    grind.report(grind.friendly())
    grind.pair()
    match = grind.match("kings")
    attendance.forfeit(grind.by(), match=match, by=[grind.team("kings")], seen=match.version)
    assert ladder() == {}
    win(grind, "comets")
    assert ladder() == {"comets": 1516, "dogs": 1484}
    Competition.objects.update(is_demo=True)
    assert ladder() == {}


def test_each_game_has_its_own_rating(grunt):
    grunt.fight("comets", "dogs")
    winner = grunt.battle().armies[grunt.battle().winner].slug
    assert (ladder("Grunt")[winner], ladder("DreadBall")) == (1516, {})


def test_results_stay_with_whoever_coached_the_team_then_and_honours_go_to_whoever_finished(grind):
    grind.pair()
    win(grind, "comets")
    win(grind, "kings")
    members.remove_member(grind.by(), member=grind.league.memberships.get(user__username="comets"))
    grind.league.entrants.filter(slug="comets").update(coach=account("outsider"))
    grind.pair("comets", "anvils", "dogs", "kings")
    win(grind, "comets")
    win(grind, "dogs")
    # The new coach starts at 1500, and against 1484 a win is worth 15.
    assert ladder() == {"comets": 1516, "outsider": 1515, "anvils": 1469, "dogs": 1501, "kings": 1499}

    awards.give_award(grind.by(), title="Best painted", team=grind.team("comets"), player="", note="")
    ending.end_season(grind.by(), champion=grind.team("comets"))
    assert stints("comets") == [("comets", {"won": 1}, [])]
    ((_, verdicts, honours),) = stints("outsider")
    assert verdicts == {"won": 1}
    assert {"Champions", "Best painted"} <= set(honours)


def test_someone_who_claims_a_team_by_mistake_keeps_none_of_its_results(grind):
    def claim(username):
        team = grind.team("comets")
        token = links.issue(Link.Purpose.CLAIM, competition=grind.league, entrant=team).split("/")[-2]
        members.join(grind.by(username), token=token)

    grind.league.entrants.filter(slug="comets").update(coach=None)
    grind.pair()
    win(grind, "comets")
    claim("outsider")
    assert ladder() == {"outsider": 1516, "dogs": 1484}
    claim("comets")
    assert ladder() == {"comets": 1516, "dogs": 1484}
    assert page_of("outsider").status_code == 404


def test_deleting_an_account_removes_its_page_and_moves_nobody_else(grind):
    grind.pair()
    win(grind, "comets")
    address = f"/coaches/{account('comets').pk}/"
    erasure.delete_account(account("comets"))
    assert (browser().get(address).status_code, ladder()) == (404, {"dogs": 1484})


def test_only_someone_who_coaches_where_the_reader_can_see_has_a_page(club):
    assert page_of("outsider").status_code == 404
    assert page_of("outsider", "outsider").status_code == 200
    Competition.objects.update(is_public=False)
    assert [page_of("comets", reader).status_code for reader in (None, "outsider", "dogs")] == [404, 404, 200]


def test_more_seasons_take_no_more_queries(grind):
    def finish(league):
        league.pair()
        win(league, "comets")
        win(league, "kings")
        ending.end_season(league.by(), champion=ending.contenders(Season(league.by().competition))[0])
        with CaptureQueriesContext(connection) as made:
            page_of("comets")
        return len(made)

    assert finish(grind) == finish(GrindClub("second"))
