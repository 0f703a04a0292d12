"""Positions that share a role, staff that a team starts with, and the later abilities."""

import pytest

from league.dreadball.actions import roster
from league.season.actions import ending, scoresheets
from rules.dreadball.entries import Shirt
from rules.dreadball.report import Strike
from rules.refusal import Refusal
from tests.club import browser
from tests.dreadball.test_exhibitions import FORM
from tests.dreadball.test_seasons import choose
from tests.forms import opened
from tests.odds import answer, refusal
from tests.sheets.importing import exported, faults, import_sheet, rows
from tests.snapshots import built_once

ODDS = "/odds/dreadball/"


@pytest.fixture
@built_once
def later(new_club):
    """Squid's #1 and #2 are sticky Guards, and #3 and #4 hard ones. #1 and #3 have names."""
    club = new_club(teams={"squid": "Nameless", "elves": "Asterians"}, starting_cash=60)
    shirts = [
        Shirt(player=club.player("squid", n), number=n, name=name) for n, name in ((1, "Ink"), (3, "Shell"))
    ]
    roster.rename_players(club.by(), team=club.team("squid"), shirts=shirts)
    return club


def test_each_of_two_positions_with_one_role_has_its_own_limit(later):
    for _ in range(2):
        roster.buy_player(later.by(), team=later.team("squid"), position="guard-sticky")
    assert later.last_said() == "Bought #10 Guard (sticky) for 9mc."
    with pytest.raises(Refusal, match=r"The limit is 4 Guards \(sticky\)"):
        roster.buy_player(later.by(), team=later.team("squid"), position="guard-sticky")
    roster.buy_player(later.by(), team=later.team("squid"), position="guard-hard", name="Claw")
    assert later.last_said() == "Bought #11 Claw, a Guard (hard), for 15mc."


def test_a_named_player_shows_their_position_wherever_they_are_listed(later):
    later.pair("squid", "elves")
    match, team, client = later.match("squid"), later.team("squid"), browser("organiser")
    urls = [
        team.get_absolute_url(),
        *(later.league.url(route, "squid") for route in ("print-entrant", "odds-of")),
    ]
    urls += [match.url("card"), match.url("report")]
    pages = [client.get(url).text for url in urls]
    scoresheets.start_scoresheet(later.by(), match=match)
    pages.append(client.get(match.url("scoresheet")).text)
    for url, page in zip([*urls, "scoresheet"], pages, strict=True):
        assert any(
            "Guard (hard)" in after.partition("Guard")[1] + after.partition("Guard")[2][:7]
            for after in page.split("Shell")[1:]
        ), url
    api = f"/api/v1/leagues/{later.league.slug}"
    players = client.get(f"{api}/teams/squid/roster").json()["players"]
    members = client.get(f"{api}/matches/{match.pk}/line-ups").json()["home"]["players"]
    for listed in (players, members):
        assert [(each["role"], each["position"]) for each in listed[0:5:2]] == [
            ("Guard", "Guard (sticky)"),
            ("Guard", "Guard (hard)"),
            ("Striker", "Striker"),
        ]


def test_clearing_a_name_gives_back_the_positions(later):
    form = opened(browser("squid"), later.url("teams/squid/players/"))
    form.type(**{f"name-{later.player('squid', 1)}": ""}).save()
    assert [each.name for each in later.now("squid").roster[:4]] == ["Guard (sticky)"] * 2 + [
        "Shell",
        "Guard (hard)",
    ]


def test_a_card_asks_which_guard_is_bought(later):
    later.pair("squid", "elves")
    match = later.match("squid")
    boxes = {
        "seen": match.version,
        "winner": "a",
        "margin": "2",
        "home_fans": "0",
        "away_fans": "1",
        "home-faces": "3",
    }
    page = browser("organiser").post(match.url("card"), boxes | {"home-buy1-what": "guard"})
    assert "Give Guard (sticky) or Guard (hard)." in page.text
    browser("organiser").post(match.url("card"), boxes | {"home-buy1-what": "guard hard"})
    assert later.now("squid").roster[-1].position == "guard-hard"


def test_sheets_take_both_teams_to_a_new_league_as_they_are(later, new_club):
    fresh = new_club("fresh", teams={})
    for sheet in ("teams", "rosters"):
        import_sheet(fresh, exported(later, sheet))
    assert rows(fresh, "rosters") == rows(later, "rosters")
    assert rows(fresh, "teams", "type", "staff", "ranking") == rows(
        later, "teams", "type", "staff", "ranking"
    )
    assert ("Asterians", "Defensive coach", 160) in rows(fresh, "teams", "type", "staff", "ranking")


def test_a_sheet_must_say_which_guard_and_can_in_several_ways(later):
    (told,) = faults(later, "team,name,role / Squid,Ink,Guard")
    assert "“Guard” could mean Guard (sticky) or Guard (hard)." in told
    import_sheet(
        later, "team,name,role / Squid,A,sticky guard / Squid,B,Guard - hard / Squid,C,Hard / Squid,D,Striker"
    )
    assert [each.position for each in later.now("squid").roster] == [
        "guard-sticky",
        *["guard-hard"] * 2,
        "striker",
    ]


def test_a_sheet_leaves_a_team_its_own_coach_and_gives_no_other_that_is_not_for_sale(later):
    assert (
        "no Defensive coach for sale" in faults(later, "team,type,staff / Squid,Nameless,Defensive coach")[0]
    )
    choose(later, "2:staff")
    import_sheet(later, "team,type,staff / Elves,Asterians,Cheerleader")
    assert [each.name for each in later.now("elves").staff] == ["Defensive coach", "Cheerleader"]


@pytest.mark.parametrize("is_carried", [True, False])
def test_the_coach_and_the_positions_go_into_the_next_season(later, is_carried):
    later.pair("squid", "elves")
    later.report("squid")
    later.settle("squid", "elves")
    ending.end_season(later.by(), champion=later.team("squid"))
    ending.start_next_season(
        later.by(), name="Next", carried={later.team(slug): is_carried for slug in ("squid", "elves")}
    )
    later.league = later.by().competition.next
    assert [each.name for each in later.now("elves").staff] == ["Defensive coach"]
    assert later.now("squid").roster[2].plays_as == "Guard (hard)"
    assert later.league.team_types.get(name="Asterians").worth == 100


def test_helder_may_score_as_a_striker_and_firewall_keeps(later):
    choose(later, "2:mvps")
    later.pair("squid", "elves", auction=True)
    later.close("Anne-Marie Helder", "squid", 9)
    later.close('DBR7 "Firewall"', "squid", 10)
    later.end_auction()
    url = later.url("teams/squid/odds/")
    helder, as_striker, firewall = browser().get(url).context["cast"]["Squid"][-3:]
    assert "A Guard cannot throw" in refusal(url, roll="throw", who=helder.id)
    assert answer(url, roll="armour", who=as_striker.id).working[0] == "Armour check: 3 dice, at 5+."
    assert "2 dice" in answer(url, roll="pick-up", who=firewall.id).working[0]
    first, second = later.market().mvps(later.team("squid").pk)
    with pytest.raises(Refusal, match="a Guard cannot throw"):
        later.report("squid", strikes=(Strike("home", 1, second.id),))
    later.report("squid", strikes=(Strike("home", 1, first.id),))
    assert later.match("squid").has_details


@pytest.mark.parametrize("roll", ["slam", "steal"])
def test_duck_and_weave_adds_a_die_to_a_dodge_and_not_to_a_slamback(db, roll):
    weaving = answer(ODDS, roll=roll, their_weaves="on")
    assert weaving.working[1] == "They: 4 dice (3, +1 for Duck & Weave), at 4+."
    assert weaving.chances == answer(ODDS, roll=roll, their_coaching=1).chances
    assert answer(ODDS, roll=roll, their_weaves="on", reply="slam").working[1] == "They: 3 dice, at 4+."


def test_a_pacifist_neither_slams_nor_slams_back(db):
    assert "A Pacifist never slams." in refusal(ODDS, roll="slam", pacifist="on")
    for roll in ("slam", "steal"):
        assert "must dodge" in refusal(ODDS, roll=roll, their_pacifist="on", reply="slam")
    assert answer(ODDS, roll="slam", their_pacifist="on", their_fluid="on") == answer(ODDS, roll="slam")


@pytest.mark.parametrize(
    ("query", "tick", "chart"),
    [
        ({"roll": "armour", "hits": 5}, "recovers", "What it does to the player"),
        ({"roll": "slam"}, "their_recovers", "What it does to them"),
        ({"roll": "slam", "reply": "slam"}, "recovers", "What it does to you"),
    ],
)
def test_quick_recovery_makes_2_or_3_hits_1_and_saves_nobody_from_death(db, query, tick, chart):
    unhurt, one, two, three, killed = answer(ODDS, **query).charts[chart].values()
    quick = answer(ODDS, **query, **{tick: "on"}).charts[chart].values()
    assert list(quick) == pytest.approx([unhurt, one + two + three, 0, 0, killed])


def test_quick_recovery_counts_with_typed_dice(db):
    check = {"roll": "armour", "hits": 4, "recovers": "on"}
    assert answer(ODDS, **check, rolled="511").outcome.startswith("3 hits, which Quick Recovery makes 1")
    assert answer(ODDS, **check, rolled="111").outcome == "4 hits: killed."


def test_a_starting_coach_is_named_on_paper_and_in_an_exhibition(later):
    assert "Staff: Defensive coach." in browser().get(later.league.url("print-entrant", "elves")).text
    sides = FORM | {"away_type": "Asterians"}
    assert "1 defensive coach" in browser("squid").post("/new-exhibition/", sides, follow=True).text
