from campaigns.models import Battle
from league.core.game.confirmations import Confirmation
from rules.grunt.facts import in_words


def confirmation_of(battle: Battle) -> Confirmation:
    # A campaign reads its battles without these.
    battle.refresh_from_db(fields=["kept_report", "kept_forces"])
    told = in_words(report, battle.forces) if (report := battle.report) else {}
    return Confirmation(battle.url("answer"), {"do": "confirm", "seen": battle.version}, told)
