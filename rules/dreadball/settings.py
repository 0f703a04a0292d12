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

    starting_cash: int
    max_players: int
    max_cards: int
    max_dice: int
    card_price: int
    die_price: int
    cards_per_match: int
    dice_per_match: int

    xp_strike: int
    xp_injury: int
    xp_award: int
    xp_per_rank: int
    rank_value: int
    best_stat: int

    outranked_step: int
    bye_revenue_dice: int
    sale_price: int
