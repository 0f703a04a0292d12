from functools import partial

from campaigns.models import Battle
from league.core.game.confirmations import Confirmation
from rules.grunt.facts import in_words


def confirmation_of(battle: Battle) -> Confirmation:
    sends = {"do": "confirm", "seen": battle.version}
    return Confirmation(battle.url("answer"), sends, partial(_read, battle.pk))


def _read(pk: int) -> dict[str, str]:
    battle = Battle.objects.filter(pk=pk).first()
    return in_words(battle.report, battle.forces) if battle and battle.report else {}
