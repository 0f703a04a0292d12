from functools import partial

from league.core.game.confirmations import Confirmation
from league.season.game import game_of
from league.season.models import Match


def confirmation_of(match: Match) -> Confirmation:
    return Confirmation(match.url("confirm"), {"seen": match.version}, partial(_read, match.pk))


def _read(pk: int) -> dict[str, str]:
    match = Match.objects.select_related("competition", "round", "home", "away").filter(pk=pk).first()
    if match is None:
        return {}
    match.share_competition(match.competition)
    return game_of(match.competition).reports.figures(match)
