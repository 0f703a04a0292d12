import pytest

from league.core.game.interface import combine_settings
from league.core.models import Competition
from league.dreadball.actions import content
from league.dreadball.models import Position
from rules.refusal import Refusal
from tests.club import browser, set_rules
from tests.dreadball.test_content import STATS
from tests.dreadball.test_seasons import ALL_READY, choose, offered


def human(club, key):
    return club.league.positions.get(team_type__name="Humans", key=key)


def test_a_team_type_cannot_be_given_more_starters_than_a_roster_holds(club):
    too_many = "Humans would start with 16 players, and a roster holds 14 at most"
    with pytest.raises(Refusal, match=too_many):
        content.edit_content(club.by(), row=human(club, "jack"), values={"starts_with": 11, "limit": 11})
    keepers = STATS | {"name": "Keeper", "starts_with": 8, "limit": 8}
    with pytest.raises(Refusal, match=too_many):
        content.add_content(club.by(), kind=Position, values=keepers, team_type=human(club, "jack").team_type)
    content.edit_content(club.by(), row=human(club, "jack"), values={"starts_with": 9, "limit": 9})
    club.found("late")
    assert len(club.now("late").roster) == 14


def test_a_later_type_that_is_too_big_is_not_offered_and_stands_in_nobodys_way(new_club):
    club, fitting = new_club(teams={}), [name for name in ALL_READY if name != "Zees"]
    set_rules(club, max_players=8)
    assert offered(club) == fitting
    choose(club, off=["3:teams"])
    choose(club, "3:teams")
    assert offered(club) == fitting == offered(new_club("small", teams={}, max_players=9))
    assert "they start with 10 players and a roster holds 8" in browser().get(club.league.url("content")).text
    set_rules(club, max_players=10)
    club.found("apes", "Zees")
    with pytest.raises(Refusal, match=r"could not be created: Zees \(10\)"):
        set_rules(club, max_players=9)


def test_a_position_or_a_team_type_that_would_not_fit_cannot_be_brought_back(new_club):
    club = new_club(teams={}, max_players=7)
    guard = club.league.positions.get(team_type__name="Veer-myn", key="guard")
    orx = club.league.team_types.get(name="Orx and Goblins")
    for row in (guard, orx):
        content.retire_content(club.by(), row=row)
        with pytest.raises(Refusal, match="would start with 8"):
            content.retire_content(club.by(), row=row, retired=False)


def test_one_that_is_too_big_already_can_be_cut_down_a_position_at_a_time(club):
    club.league.positions.filter(team_type__name="Humans").update(starts_with=8, limit=8)
    content.edit_content(club.by(), row=human(club, "jack"), values={"starts_with": 2})
    assert club.last_said() == "Changed Human Jack: number in a starter roster from 8 to 2."


def test_a_league_cannot_start_with_its_fewest_players_above_its_most(new_club):
    with pytest.raises(Refusal, match="may leave, 15, cannot be above the most on a roster, 14"):
        new_club(min_players=15)
    assert not Competition.objects.exists()


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"min_players": 15}, "cannot be above the most"),
        ({"min_players": 10, "max_players": 9}, "cannot be above the most"),
        ({"max_players": 7}, r"could not be created: Humans \(8\), "),
    ],
)
def test_nor_can_its_rules_be_changed_so_or_to_leave_no_room_for_a_starter_roster(club, wanted, reason):
    with pytest.raises(Refusal, match=reason):
        set_rules(club, **wanted)


def test_a_league_whose_limits_crossed_before_can_still_change_other_rules(club):
    club.league.settings["min_players"] = 20
    assert combine_settings(club.league, {"points_win": "5"})["points_win"] == 5
