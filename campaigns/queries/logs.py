"""A battle's whole log, played from its start."""

from campaigns.models import Battle
from league.core.journal.stored_json import from_json
from rules.grunt import taps
from rules.grunt.facts import departures
from rules.grunt.field import Field
from rules.grunt.report import DRAW, Account, Report


def field_of(battle: Battle) -> Field:
    """It plays the whole log. `position_of` is quicker, where the log itself is not wanted."""
    log = from_json(battle.log, list[taps.Tap])
    return Field(battle.forces, battle.settings, log)


def departures_from(battle: Battle, field: Field) -> list[str]:
    """Where its saved report says otherwise than the log that was kept of it."""
    if not (battle.is_over and field.log and (report := battle.report)):
        return []
    logged = field.report()
    if not field.was_played:
        # Such a log tells who joined, and nothing else.
        report, logged = _only_arrivals(report), _only_arrivals(logged)
    counts_cards = any(camp.notes_cards for side, camp in field.camps.items() if side == report.winner)
    return departures(report, logged, battle.forces, counts_cards=counts_cards)


def _only_arrivals(report: Report) -> Report:
    accounts = {
        side: Account(joined=each.joined, on_units=each.on_units) for side, each in report.accounts.items()
    }
    return Report(ending=DRAW, winner=None, turns=1, accounts=accounts)
