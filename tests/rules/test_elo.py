from rules import elo


def test_equals_exchange_half_of_what_is_at_stake_and_a_draw_between_them_moves_nothing():
    ratings = elo.rate([("a", "b", "won", 1), ("c", "d", "drawn", 2)])
    assert {who: its.now for who, its in ratings.items()} == {"a": 1516, "b": 1484, "c": 1500, "d": 1500}


def test_400_points_make_the_odds_ten_to_one():
    assert round(elo.expected(1900, 1500), 4) == round(10 / 11, 4)


def test_an_upset_costs_more_than_the_win_gained():
    # 32 points ahead, 0.546 is expected, and 32 times 0.546 is 17.47.
    ratings = elo.rate([("a", "b", "won", 1), ("a", "b", "lost", 2)])
    assert [each.points for each in ratings["a"].changes] == [16, -17]
    assert (ratings["a"].now, ratings["a"].best, ratings["b"].now) == (1499, 1516, 1501)


def test_playing_yourself_counts_for_nothing():
    assert elo.rate([("a", "a", "won", 1)]) == {}
