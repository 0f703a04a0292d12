import pytest

from league.core.journal.verify import verify
from league.core.journal.write import Caller
from league.core.models import Competition
from league.core.one_offs.starting import Side
from league.dreadball.actions import exhibitions, lots, post_match, roster
from league.dreadball.actions.exhibitions import start_exhibition
from league.dreadball.queries.matches import facts_of
from league.dreadball.queries.team_state import read_team
from league.season.actions import steps
from league.season.models import Team
from rules.refusal import Refusal
from tests.club import account, browser
from tests.one_offs.friends import rematch

FORM = {
    "budget": 30,
    "home_name": "Reds",
    "home_type": "Humans",
    "away_name": "Tins",
    "away_type": "Robots",
    "form_key": "k",
}


@pytest.fixture
def exhibition(db):
    for _ in range(2):
        browser("coach").post("/new-exhibition/", FORM)
    yield (competition := Competition.objects.get())
    assert verify(competition) == []


def reds():
    return Team.objects.get(slug="reds")


def test_the_budget_buys_mvps_and_advancement_rolls_and_no_more(exhibition):
    coach, striker = Caller(account("coach"), exhibition), read_team(reds().roster).roster[5].id
    lots.close_lot(coach, lot=exhibition.lots.get(mvp__name="Buzzcut"), buyer=reds(), price=16)
    for face in (5, 2):
        exhibitions.buy_rank(coach, team=reds(), player=striker)
        with pytest.raises(Refusal, match="Roll for advancement first"):
            exhibitions.buy_rank(coach, team=reds(), player=striker)
        post_match.roll_advancement(coach, team=reds(), player=striker, table="Striker", face=face)
    with pytest.raises(Refusal, match="costs 5mc, and the team has 4mc"):
        exhibitions.buy_rank(coach, team=reds(), player=striker)
    with pytest.raises(Refusal, match="did not agree to extra players"):
        roster.buy_player(coach, team=Team.objects.get(slug="tins"), position="jack")
    player = read_team(reds().roster).players[striker]
    assert (player.rank, player.skill, player.abilities, player.xp) == (3, 3, ("jump",), 0)
    assert all(
        text in browser().get(exhibition.get_absolute_url()).text for text in ("Buzzcut", "Jump", "Robots")
    )


def test_the_apps_die_cannot_be_shopped_from_player_to_player(exhibition):
    coach, faces = Caller(account("coach"), exhibition), set()
    for striker in read_team(reds().roster).roster[5:] * 2:
        exhibitions.buy_rank(coach, team=reds(), player=striker.id)
        rolled = post_match.roll_advancement(coach, team=reds(), player=striker.id, table="Striker")[0]
        faces.add(rolled.entries.first().data["face"])
        for step in steps.steps_since(reds(), None).reverse():
            steps.undo_step(coach, team=reds(), step=step)
    assert len(faces) == 1


def test_its_sheet_is_listed_only_for_its_coaches_and_it_is_no_league(exhibition):
    assert "Tins" in browser("coach").get("/one-offs/").text
    assert "Tins" not in browser("outsider").get("/one-offs/").text
    assert "/join/" not in browser("outsider").get(exhibition.get_absolute_url()).text
    for path in ("", "next-round/", "new-team/", "table/"):
        assert browser("coach").get(f"/leagues/{exhibition.slug}/{path}").status_code == 404


def test_its_mvps_play_and_its_result_leaves_no_step(exhibition):
    coach, client, match = Caller(account("coach"), exhibition), browser("coach"), exhibition.matches.get()
    lots.close_lot(coach, lot=exhibition.lots.get(mvp__name="Buzzcut"), buyer=reds(), price=16)
    client.post(match.url("tap"), {"do": "start"})
    assert "Buzzcut" in client.get(match.url("scoresheet")).text
    assert "Roll: 5mc" not in client.get(exhibition.get_absolute_url()).text
    (mvp,) = [each for each in facts_of(match).line_ups[match.side_of(reds())].members if each.hired]
    client.post(match.url("tap"), {"do": "injury", "player": mvp.id, "hits": 4})
    for _ in range(2):
        client.post(
            match.url("tap"), {"do": "strike", "player": reds().roster.players.last().uuid, "points": 4}
        )
    client.post(match.url("tap"), {"do": "finish"})
    match.refresh_from_db()
    assert (match.teams[match.winner], reds().due, reds().roster.cash) == (reds(), "", 14)
    assert "Buzzcut" in client.get(match.get_absolute_url()).text
    again = rematch(client, exhibition)
    assert [each.team.roster.cash for each in again.entrants.all()] == [30, 30]
    assert again.lots.get(mvp__name="Buzzcut").is_open


def test_a_league_team_cannot_buy_a_rank(club):
    club.give("comets", 5)
    with pytest.raises(Refusal, match="earned with XP"):
        exhibitions.buy_rank(club.by(), team=club.team("comets"), player=club.player("comets", 1))


def test_the_side_that_is_named_first_is_always_at_home(club):
    sides = [Side("Humans", name) for name in ("Reds", "Greens")]
    for _ in range(6):
        made = start_exhibition(account("comets"), budget=20, sides=sides, extra_players=False)
        assert str(made.matches.get()) == "Reds v Greens"
