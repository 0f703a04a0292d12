from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A league's points, prices and limits. Their defaults and meanings are in the seeds."""

    points_landslide_win: int
    points_win: int
    points_draw: int
    points_loss: int
    points_landslide_loss: int
    points_bye: int
    allow_draws: bool
    landslide_margin: int
    margin_cap: int
    concede_is_landslide: bool
    stopped_score_stands: bool

    starting_cash: int
    max_players: int
    max_cards: int
    max_dice: int
    card_price: int
    die_price: int
    cards_per_match: int
    dice_per_match: int
    may_release: bool
    release_price: int
    min_players: int

    auctions: bool
    mvp_price_drop: int
    bid_cash: bool
    pay_bonus_first: bool
    secret_bids: bool
    keep_bonus: bool
    killed_mvps_return: bool
    free_agents: bool
    free_agent_step: int
    max_line_up: int
    mvps_count_in_line_up: bool

    play_off_revenue: bool
    friendlies: bool
    friendly_revenue: bool
    friendly_outranked_dice: bool
    mvps_play_friendlies: bool

    xp_strike: int
    xp_injury: int
    xp_award: int
    xp_per_rank: int
    rank_value: int
    best_stat: int
    award_roster_only: bool
    must_advance: bool
    bench_advances: bool
    coaching_die_for_good: bool
    roll_on_other_table: bool

    outranked_step: int
    bye_revenue_dice: int
    bye_turn_to_buy: bool
    sale_price: int
    see_revival_die: bool
    dead_in_any_order: bool
