import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from league.core.corrections import past_steps
from league.dreadball.actions import content, post_match, roster
from league.dreadball.models import Player
from league.dreadball.queries.matches import facts_of
from league.season.actions import ending
from league.season.queries.season import Season
from rules.dreadball.entries import Shirt
from rules.dreadball.report import Injury, Strike
from rules.refusal import Refusal
from tests.club import browser, correct
from tests.dreadball import example
from tests.dreadball.random_season import next_move
from tests.records import board, boards, check_history, rows


def test_the_worked_example(club):
    example.round_1(club)
    example.round_2(club)
    me = club.by()
    assert rows(me, "scorers") == [
        (1, "#6 Striker", "Comets", 4, 14),
        (2, "Human Striker", "free agent for Kings", 1, 4),
        (3, "#3 Striker", "Kings · dead", 1, 3),
        (3, "#5 Striker", "Kings", 1, 3),
        (3, "#7 Striker", "Anvils", 1, 3),
        (6, "#8 Striker", "Anvils", 1, 2),
        (7, "#4 Jack", "Dogs", 1, 1),
    ]
    assert rows(me, "dangerous") == [
        (1, "#1 Guard", "Anvils", 0, 2),
        (2, "#1 Guard", "Dogs", 1, 1),
        (3, "Reek Rolat", "MVP for Kings", 1, 0),
    ]
    assert rows(me, "men-of-the-match") == [
        (1, "#7 Striker", "Comets", 2),
        (2, "#5 Striker", "Kings", 1),
        (2, "#7 Striker", "Anvils", 1),
    ]
    assert rows(me, "graveyard") == [
        ("#4 Striker", "Kings", "#1 Guard", "Round 1", "Sold for 5mc"),
        ("#3 Striker", "Kings", "#1 Guard", "Round 1", "Sold for 5mc"),
        ("#3 Jack", "Comets", "#1 Guard", "Round 1", "Revived for 10mc"),
    ]
    assert rows(me, "head-to-head", club.team("comets")) == [
        ("Dogs", "", 1, 0, 0, 7, "Round 1"),
        ("Kings", "", 0, 0, 1, -1, "Round 2"),
    ]
    assert rows(me, "team-types") == [
        (1, "Forge Fathers", "1 team · 2 matches", 1, 1, 0, 2, 50),
        (1, "Humans", "1 team · 2 matches", 1, 0, 1, 6, 50),
        (1, "Veer-myn", "1 team · 2 matches", 1, 0, 1, -1, 50),
        (4, "Orx and Goblins", "1 team · 2 matches", 0, 1, 1, -7, 0),
    ]
    assert rows(me, "dearest-hires") == [
        (1, "Reek Rolat", "Kings · round 2", 9, 11),
        (2, "Slippery Joe", "Dogs · round 2", 7, 8),
    ]
    assert rows(me, "mvp-prices")[0] == (
        1,
        "Reek Rolat",
        "List price 9 · sold 1 of 2",
        11,
        11,
        11,
    )
    assert rows(me, "spenders") == [(1, "Kings", "", 1, 11), (2, "Dogs", "", 1, 8)]
    assert rows(me, "rounds", club.team("kings")) == [
        ("Round 2", "so far", 4, 3, 108),
        ("Round 1", "", 4, 1, 90),
    ]
    assert rows(me, "ranking") == [
        ("Comets", "", 121, 121, 112),
        ("Anvils", "", 117, 117, 111),
        ("Dogs", "", 115, 115, 100),
        ("Kings", "", 108, 108, 90),
    ]
    links = {cell.url for each in boards(me, club.team("dogs")) for row in each.rows for cell in row.cells}
    assert {browser().get(url).status_code for url in links - {""}} == {200}

    first = club.match("comets", 1)
    *strikes, last = facts_of(first).report.strikes
    correct(club, club.change(first, strikes=(*strikes, Strike("home", 3, last.player))))
    assert rows(club.by(), "scorers")[0] == (1, "#6 Striker", "Comets", 4, 13)
    club.withdraw(club.match("kings", 1))
    assert [row[:2] for row in rows(club.by(), "graveyard")] == [("#3 Jack", "Comets")]
    assert rows(club.by(), "men-of-the-match") == [(1, "#7 Striker", "Comets", 2)]


def test_the_graveyard_follows_each_step_and_shows_names_as_text(paired):
    victim = paired.player("comets", 3)
    roster.rename_players(
        paired.by(), team=paired.team("comets"), shirts=[Shirt(player=victim, number=3, name="<b>Bob</b>")]
    )
    paired.report(injuries=(Injury(side="home", victim=victim, by=None, killed=True),))
    grave = ("#3 <b>Bob</b>", "Comets", "Nobody named", "Round 1")
    assert rows(paired.by(), "graveyard") == [(*grave, "Not yet revived or sold")]
    paired.step("comets", post_match.bank_revenue, faces=[1, 1])
    paired.step("comets", post_match.sell_player, 3)
    assert rows(paired.by(), "graveyard") == [(*grave, "Sold for 5mc")]
    paired.undo("comets")
    assert rows(paired.by(), "graveyard") == [(*grave, "Not yet revived or sold")]
    assert "#3 &lt;b&gt;Bob&lt;/b&gt;" in browser().get(paired.url("records/graveyard/")).text


def test_an_mvp_is_one_person_whoever_hires_him_and_whatever_he_is_called(new_club):
    club = new_club(award_roster_only=False)
    for slug, price in (("kings", 10), ("dogs", 13)):
        club.give(slug, 20)
        club.pair(auction=True)
        club.league.lots.update(first_bidder=None)
        club.close("The Enforcer", slug, price)
        club.end_auction()
        (mvp,) = club.market().mvps(club.team(slug).pk)
        ours, theirs, fans = ("home", "away", (1, 0)) if slug == "kings" else ("away", "home", (0, 1))
        hurt = Injury(side=theirs, victim=None, by=mvp.id)
        death = Injury(side=ours, victim=mvp.id, by=None, killed=True)
        club.report(slug, injuries=(hurt,) if slug == "kings" else (hurt, death), fans=fans)
        if slug == "kings":
            post_match.name_man_of_the_match(club.by(), team=club.team(slug), player=mvp.id)
        club.report("comets" if slug == "kings" else "kings")
        club.settle()
    content.edit_content(club.by(), row=club.league.mvps.get(name="The Enforcer"), values={"name": "Marshal"})
    me = club.by()
    assert rows(me, "dangerous") == [(1, "Marshal", "MVP for Kings and Dogs", 2, 0)]
    assert ("Marshal", "MVP for Kings and Dogs", 1) in [row[1:] for row in rows(me, "men-of-the-match")]
    assert rows(me, "graveyard") == [
        ("Marshal", "MVP for Dogs", "Nobody named", "Round 2", "A hire: neither revived nor sold")
    ]
    assert rows(me, "mvp-prices")[0][3:] == (13, 11.5, 13)


def test_an_open_lot_shows_nothing_of_its_bids(auction):
    auction.bid("comets", "Reek Rolat", 10)
    auction.leave("kings", {"Reek Rolat": 11})
    assert [rows(auction.by(), key) for key in ("mvp-prices", "dearest-hires", "spenders")] == [[]] * 3


def test_imported_lots_have_their_prices(club):
    reek, lots = club.league.mvps.get(name="Reek Rolat"), club.league.imported_lots
    lots.create(round_number=1, mvp=reek, opening=9)
    lots.create(round_number=2, mvp=reek, opening=9, buyer=club.team("kings"), price=12)
    assert rows(club.by(), "mvp-prices") == [(1, "Reek Rolat", "List price 9 · sold 1 of 2", 12, 12, 12)]
    assert "Kings · round 2" in browser().get(club.url("records/mvp-prices/")).text


def test_a_bare_result_and_a_career_carried_over_add_nothing(paired):
    strikes = (Strike("home", 1, paired.player("comets", 6)),)
    paired.report(strikes=strikes, options={"with_details": False})
    assert rows(paired.by(), "scorers") == []
    paired.report(strikes=strikes)
    paired.report("kings")
    paired.settle()
    assert len(rows(paired.by(), "scorers")) == 1
    champion = ending.contenders(Season(paired.by().competition))[0]
    ending.end_season(paired.by(), champion=champion)
    ending.start_next_season(paired.by(), name="Second", carried={paired.team("comets"): True})
    paired.league = paired.league.next
    assert sum(player.strikes for player in paired.now("comets").roster) == 1
    assert rows(paired.by(), "scorers") == rows(paired.by(), "men-of-the-match") == []


@pytest.mark.slow
def test_a_random_season_agrees_with_the_books(new_club):
    """The boards count from reports, and players' rows are folded from the books."""
    rng, club = Random(5), new_club(seed=5, starting_cash=20)
    club.give("comets", 60)
    for _ in range(340):
        who, act, arguments = next_move(club, rng)
        # Taking back a player's return leaves reports that name the player, and books that do not.
        if act is not past_steps.withdraw_step:
            with suppress(Refusal):
                act(club.by(who), **arguments)
    me, players = club.by(), Player.objects.exclude(status="undone")

    def whose(row):
        return next(iter(re.findall(r"/players/([\w-]+)/", row.cells[0].url)), None)

    for key, column, field in [
        ("scorers", 1, "strikes"),
        ("dangerous", 1, "injuries"),
        ("dangerous", 2, "kills"),
        ("men-of-the-match", 1, "awards"),
    ]:
        counted = Counter({whose(row): row.cells[column].value for row in board(me, key).rows if whose(row)})
        assert +counted == +Counter({str(each.uuid): getattr(each, field) for each in players}) != {}, field
    graves = Counter(filter(None, map(whose, board(me, "graveyard").rows)))
    assert graves == +Counter({str(each.uuid): each.deaths for each in players}) != {}
    hired = club.league.actions.filter(is_live=True, entries__kind="mvp-hired")
    paid = sum(
        each["from_bonus"] + each["from_cash"] for each in hired.values_list("entries__data", flat=True)
    )
    assert sum(row[-1] for row in rows(me, "spenders")) == paid > 0
    assert check_history(me.competition) >= 2
