"""Deadlines, met with nobody present."""

import time
from datetime import datetime, timedelta

from django.db import close_old_connections
from django.dispatch import Signal

from league.core.game.interface import GAMES
from league.core.system import outages, steady

# The clock looks every second, so a deadline found later than this passed while the computer slept.
GRACE = timedelta(minutes=2)

# Sent with `now`, for putting right what was done by a clock that was ahead. It is not sent at every look,
# or two servers whose clocks disagreed would undo each other's work for ever.
may_have_gone_back = Signal()
_last_looked: list[tuple[datetime, datetime]] = []


def run_due(now: datetime, *, was_off: bool = False) -> None:
    """Safe from any thread or server. With `was_off`, nobody loses by what is overdue."""
    times = (now, steady.latest())
    if was_off or any(then > each for last in _last_looked for then, each in zip(last, times, strict=True)):
        may_have_gone_back.send(None, now=now)
    _last_looked[:] = [times]
    for game in GAMES.values():
        game.events.run_due(now, was_off=was_off)
        game.format.run_due(game.key, now, was_off=was_off)


def look() -> None:
    for moment in steady.watch.look():
        run_due(moment)


def keep_time() -> None:
    while True:
        try:
            look()
        except Exception as error:
            # The database may be away for a moment, and the clock must outlast that.
            outages.report(error, "meeting a deadline")
        finally:
            close_old_connections()
        time.sleep(1)
