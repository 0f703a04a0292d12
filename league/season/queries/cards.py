"""The order in which a round's score cards are printed and typed in."""

from league.core.models import Competition
from league.season.models import Match, Round
from league.season.queries.lean_season import season_with_round
from league.season.queries.season import Season


def by_table(season: Season, round: Round) -> list[Match]:
    return sorted(season.matches_in(round), key=lambda match: (match.is_bye, match.table_number or 0))


def next_card(league: Competition, round: Round | None, after: Match | None = None) -> str:
    """The address of the next that is still to be typed in, or else of the round."""
    if round is None:
        return league.get_absolute_url()
    matches = by_table(season_with_round(league, round.number), round)
    at = matches.index(after) + 1 if after in matches else 0
    waiting = (each for each in matches[at:] + matches[:at] if each != after and each.is_published)
    return next(
        (each.url("card") for each in waiting if not (each.is_fully_reported or each.is_walkover)),
        round.get_absolute_url(),
    )
