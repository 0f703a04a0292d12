import re

import pytest

from league.core.accounts import links
from league.core.journal.verify import verify
from league.core.models import Competition, Site, User
from league.core.one_offs import starting
from league.core.one_offs.reading import contest_of
from league.dreadball.queries import seeds
from league.grind.queries import read_seeds
from tests.club import PASSWORD, account, browser
from tests.core.test_crawl import crawl, is_a_page
from tests.forms import opened
from tests.one_offs.friends import GAMES, bring_in, competition_at, rematch, report, start

pytestmark = pytest.mark.usefixtures("db")
every_game = pytest.mark.parametrize("game", GAMES)
OF_A_LEAGUE = re.compile(
    r"\b(league|campaign|season|friendly|organiser|XP|revenue|ranking|post-match|aftermath|confirm|dispute|"
    r"forfeit|chronicle|records|awards)s?\b|in the table|round 0|carry on for",
    re.I,
)


@every_game
def test_the_form_as_it_comes_opens_a_live_scoresheet_and_a_double_tap_makes_one(game):
    form = opened(ann := browser("ann"), f"/one-offs/new/{game}/", "home_type")
    first, again = form.save(), form.save()
    assert first.url == again.url
    assert "data-recording" in ann.get(first.url).text
    assert "data-recording" not in browser().get(first.url).text
    assert verify(Competition.objects.get()) == []


@every_game
def test_a_result_waits_for_nobody_and_either_friend_can_change_it(game):
    one_off = start(ann := browser("ann"), game, home_name="Reds", away_name="Tins")
    bo = bring_in("bo", one_off)
    assert report(ann, one_off).url == contest_of(one_off).url
    for client, winner, name in ((bo, "away", "Tins"), (ann, "home", "Reds")):
        assert not contest_of(one_off).result.startswith(name)
        if game == "grunt":
            opened(client, contest_of(one_off).url, "reopen").save(do="reopen")
        assert report(client, one_off, winner).url == contest_of(one_off).url
        assert contest_of(one_off).result.startswith(name)
    played = (one_off.battles if game == "grunt" else one_off.matches).get()
    assert played.home_agrees
    assert played.away_agrees
    assert verify(one_off) == []


@every_game
def test_a_stranger_with_the_link_can_only_follow(game):
    one_off = start(browser("ann"), game)
    stranger, contest = browser("cy"), contest_of(one_off)
    assert "/join/" not in stranger.get(one_off.get_absolute_url()).text
    for url in (contest.report_url, one_off.url("rematch"), one_off.url("delete-one-off")):
        assert stranger.post(url).status_code == 403
    assert one_off.slug not in stranger.get("/").text + stranger.get("/one-offs/").text


@pytest.mark.slow
@every_game
def test_every_link_works_and_no_page_speaks_of_a_league(game):
    one_off, faults = start(ann := browser("ann"), game), set()
    bo = bring_in("bo", one_off)

    def visit(client):
        # The odds and the reference say whose values they show, so only their links are checked.
        for url, response in crawl(client, [one_off.get_absolute_url()], of_a_kind=1):
            if one_off.slug not in url or url.startswith("/sign-"):
                continue
            route = response.resolver_match.url_name
            if response.status_code >= 400:
                faults.add((route, response.status_code))
            elif is_a_page(response) and not route.endswith(("reference", "odds", "odds-of")):
                words = re.sub(r"<[^>]*>", " ", response.text.partition("<main")[2].partition("</main")[0])
                faults.update((route, each[0]) for each in OF_A_LEAGUE.finditer(words))

    visit(ann)
    report(ann, one_off)
    for client in (ann, bo, browser()):
        visit(client)
    assert not faults, str(sorted(faults, key=str))


def test_dreadball_offers_every_type_that_has_figures_and_stores_only_the_two_in_play():
    ann = browser("ann")
    offered = opened(ann, "/one-offs/new/dreadball/", "home_type").options["home_type"]
    assert len(offered) == 23
    for home, away in zip(offered[::2], [*offered[1::2], offered[-1]], strict=True):
        one_off = start(ann, "dreadball", home_type=home, away_type=away)
        assert {each.name for each in one_off.team_types.all()} == {home, away}
        starters = sum(each.starts_with for each in seeds.team_types()[away].team_type.positions)
        assert one_off.matches.get().away.roster.players.count() == starters
        assert not one_off.mvps.exists()
    assert str(contest_of(one_off)) == f"{home} v Rival {home}"
    assert "go by your book" in ann.get(one_off.get_absolute_url()).text


@pytest.mark.parametrize("kind", read_seeds("ready"))
def test_each_ready_load_out_is_legal(kind):
    team = start(browser("ann"), "grind", home_type=kind).matches.get().home
    assert [[each.left.name, each.right.name] for each in team.steamjacks.all()] == read_seeds("ready")[kind]


def test_ready_armies_are_even_and_differ_in_their_archers():
    battle = start(browser("ann"), "grunt", home_type="Shield Wall", away_type="Rangers").battles.get()
    grunts = [army.units.filter(rank="Grunt") for army in (battle.home, battle.away)]
    assert [each.filter(is_archer=True).count() for each in grunts] == [0, grunts[1].count() // 2]
    assert battle.weaker is None
    rolled = start(browser("ann"), "grunt", away_type="Wild Cards").battles.get()
    assert rolled.away.entries.get(kind="mustered").data["by_app"]


@every_game
def test_a_kept_team_plays_under_its_name_and_colour_and_is_offered_only_to_its_owner(game):
    details = {"type": "Judwan"} if game == "dreadball" else {}
    kept = account("ann").kept_teams.create(game=game, name="Herons", colour="blue", details=details)
    one_off = start(browser("ann"), game, away_type=f"kept-{kept.pk}")
    contest = contest_of(one_off)
    assert (contest.away.name, contest.away.colour, contest.home.colour) == ("Herons", "blue", "red")
    assert game != "dreadball" or contest.away.type_name == "Judwan"
    form = opened(browser("bo"), f"/one-offs/new/{game}/", "home_type")
    assert form.type(home_type=f"kept-{kept.pk}").save().status_code == 422


def line_up(one_off):
    entrant = one_off.entrants.order_by("id").last()
    if one_off.game == "grunt":
        rows = entrant.army.units.values_list("name", "attack", "defense", "hit_points", "is_archer")
    elif one_off.game == "grind":
        rows = entrant.team.steamjacks.values_list("name", "left__name", "right__name")
    else:
        rows = entrant.team.roster.players.values_list("number", "name", "position", "move")
    return entrant.name, entrant.colour, sorted(rows)


@pytest.mark.parametrize(
    ("game", "kind"), [("dreadball", "Rebs"), ("grind", "Gunners"), ("grunt", "Wild Cards")]
)
def test_a_rematch_has_the_same_sides_and_the_other_friend_joins_it(game, kind):
    first = start(ann := browser("ann"), game, away_type=kind, away_name="Tins")
    bo, before = bring_in("bo", first), line_up(first)
    assert competition_at(ann.post(first.url("rematch"))) == first
    report(ann, first)
    second = rematch(bo, first)
    assert second != first
    assert line_up(second) == before
    assert [each.coach for each in second.entrants.order_by("id")] == [None, account("bo")]
    assert rematch(ann, first) == rematch(bo, first) == second
    assert [each.coach for each in second.entrants.order_by("id")] == [account("ann"), account("bo")]
    assert (contest_of(second).has_begun, contest_of(second).result, second.links.count()) == (True, "", 0)
    assert verify(second) == []


def test_an_account_keeps_only_so_many(monkeypatch):
    monkeypatch.setattr(starting, "MOST_ONE_OFFS", 2)
    ann = browser("ann")
    first, _ = start(ann, "grind"), start(ann, "grind")
    refused = opened(ann, "/one-offs/new/grind/", "home_type").save()
    assert "Delete an old one first" in refused.text
    assert Competition.objects.count() == 2
    ann.post(first.url("delete-one-off"))
    start(ann, "grind")


def test_a_visitor_is_told_what_they_need_and_makes_nothing():
    answer = browser().post("/one-offs/new/grind/", {"home_type": "Gunners", "away_type": "Gunners"})
    assert "One of you needs an account" in answer.text
    assert "/sign-in/?next=/one-offs/new/grind/" in answer.text
    assert not Competition.objects.exists()
    assert browser().get("/one-offs/new/chess/").status_code == 404


@pytest.mark.parametrize(("asked", "then"), [("/one-offs/new/grind/",) * 2, ("//elsewhere.test/", "/")])
def test_signing_up_leads_back_to_the_match_but_never_off_the_site(asked, then):
    Site.objects.filter(pk=Site.current().pk).update(open_sign_up=True)
    visitor = browser()
    assert "/sign-up/?next=/one-offs/new/grind/" in visitor.get("/one-offs/new/grind/").text
    form = opened(visitor, f"/sign-up/?next={asked}", "username")
    assert form.save(name="Sam", username="sam", password=PASSWORD).url == then


@pytest.mark.parametrize("why", ["", "open sign-up", "may start leagues", "runs a league"])
def test_a_claim_link_makes_an_account_only_if_its_maker_could_invite_someone(club, why):
    Site.objects.update_or_create(id=1, defaults={"open_sign_up": why == "open sign-up"})
    User.objects.filter(username="comets").update(may_create_leagues=why == "may start leagues")
    club.competition.memberships.filter(user__username="comets").update(is_organiser=why == "runs a league")
    one_off = start(maker := browser("comets"), "grind")
    path, visitor = links.path_of(one_off.links.get()), browser()
    assert ("sign in or sign up" in maker.get(one_off.get_absolute_url()).text) == bool(why)
    assert ("accounts by invitation" in visitor.get(path).text) == (not why)
    visitor.post(path, {"name": "Sam", "username": "sam", "password": PASSWORD})
    assert User.objects.filter(username="sam").exists() == bool(why)
    browser("dogs").post(path)
    assert one_off.entrants.latest("id").coach.username == ("sam" if why else "dogs")


def test_the_list_costs_the_same_however_long_it_is(django_assert_max_num_queries):
    ann = browser("ann")
    for game in GAMES * 2:
        report(ann, start(ann, game, home_name=f"Reds at {game}"))
    with django_assert_max_num_queries(9):
        listed = ann.get("/one-offs/").text
    assert [listed.count(f"<b>Reds at {game}") for game in GAMES] == [2, 2, 2]


def test_what_belongs_to_an_exhibition_does_nothing_in_a_match_with_no_budget():
    one_off = start(ann := browser("ann"), "dreadball")
    team, version = one_off.matches.get().home, one_off.version
    player = team.roster.players.first().uuid
    for sent in ({"do": "rank", "player": player}, {"do": "player", "position": "jack"}, {"do": "die"}):
        assert ann.post(team.url("post-match"), sent).status_code == 302
    for url in (
        one_off.url("auction-now"),
        one_off.url("bid"),
        one_off.url("call-lot"),
        team.url("maximums"),
    ):
        assert max(ann.get(url).status_code, ann.post(url).status_code) < 500
    one_off.refresh_from_db()
    assert one_off.version == version
