"""How a database's migrations stand against this release's."""

import logging
from dataclasses import dataclass

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from league.core.game.interface import game_of
from league.core.models import Competition
from league.core.system import outages
from rules.refusal import Refusal


@dataclass(frozen=True)
class Standing:
    applied: int
    is_behind: bool


def standing(called: str = "The database") -> Standing:
    """It only reads, and refuses one from a newer release."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    squashed = {each for migration in loader.disk_migrations.values() for each in migration.replaces}
    if unknown := applied - set(loader.disk_migrations) - squashed:
        raise Refusal(
            f"{called} is from a newer release of Touchline: it has the migration {'.'.join(min(unknown))}. "
            "Nothing was changed. Install that release, or a later one."
        )
    return Standing(len(applied), is_behind=not applied.issuperset(loader.graph.nodes))


def migrate() -> None:
    if connection.vendor != "sqlite":
        return _migrate()
    # All or nothing. A full disk could otherwise come between a migration and Django's record of it.
    with connection.constraint_checks_disabled(), transaction.atomic():
        return _migrate()


def _migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    # No migration can do this, since it takes today's models and rules.
    for competition in Competition.objects.exclude(champion=None):
        try:
            with transaction.atomic():
                game_of(competition).format.catch_up(competition)
        except Exception as error:
            if outages.behind(error):
                raise
            # A site with one damaged season must still start, and restore with --unverified.
            logging.getLogger(__name__).exception("%s could not be brought up to date.", competition.slug)
