"""Deadlines, met with nobody present."""

import time
from datetime import datetime, timedelta

from django.db import close_old_connections
from django.utils import timezone

from league.core.game.interface import GAMES
from league.core.system import outages

# The clock looks every second, so a deadline found later than this passed while the computer slept.
GRACE = timedelta(minutes=2)


def run_due(now: datetime, *, was_off: bool = False) -> None:
    """Safe from any thread or server. With `was_off`, nobody loses by what is overdue."""
    for game in GAMES.values():
        game.events.run_due(now, was_off=was_off)
        game.format.run_due(game.key, now, was_off=was_off)


def keep_time() -> None:
    while True:
        time.sleep(1)
        try:
            run_due(timezone.now())
        except Exception as error:
            # The database may be away for a moment, and the clock must outlast that.
            outages.report(error, "meeting a deadline")
        finally:
            close_old_connections()
