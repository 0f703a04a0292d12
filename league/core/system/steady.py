"""The time by which deadlines are met, which a jump of the computer's clock does not move at once.

The time of day is held against a timer that nobody can set. When they part, there are two times that could
be right: the one that the computer gives, and the one that it would have given. Nothing is met until both
have reached it. The doubt ends when the clock comes back, or when its new time has stood for a while.
"""

import logging
import sys
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

SMALLEST_JUMP, DOUBTED_FOR = timedelta(seconds=10), timedelta(minutes=10)

log = logging.getLogger(__name__)


def timer() -> timedelta:
    """It runs on in sleep, so that sleep is no jump. `time.monotonic` does that only on Windows."""
    if sys.platform == "linux":
        return timedelta(seconds=time.clock_gettime(time.CLOCK_BOOTTIME))
    if sys.platform == "darwin":
        return timedelta(seconds=time.clock_gettime(time.CLOCK_MONOTONIC))
    return timedelta(seconds=time.monotonic())


@dataclass
class Watch:
    """Any thread may read it, and one looks. Until the first look, it believes the computer."""

    # The time of day at which the timer read nothing.
    zero: datetime | None = None
    doubted_since: timedelta | None = None
    # The later of the two times, at each look during the doubt.
    held: list[datetime] = field(default_factory=list)

    def both(self) -> tuple[datetime, datetime]:
        """The earlier and the later, which are the same unless the clock has jumped."""
        given, zero = timezone.now(), self.zero
        if zero is None or abs((kept := zero + timer()) - given) < SMALLEST_JUMP:
            return given, given
        return min(given, kept), max(given, kept)

    def look(self) -> list[datetime]:
        """The moments at which to meet deadlines, in order.

        If the later time proves right, the site was on at those that were held, so they come first.
        """
        earlier, later = self.both()
        if earlier != later:
            if self.doubted_since is None:
                self.doubted_since = timer()
                log.error(
                    "This computer’s clock has jumped by %s. For ten minutes, or until it comes back, "
                    "deadlines go by the earlier of the two times.",
                    timedelta(seconds=round((later - earlier).total_seconds())),
                )
            if timer() - self.doubted_since < DOUBTED_FOR:
                self.held.append(later)
                return [earlier]
        given = timezone.now() if earlier != later else earlier
        held, self.held, self.doubted_since, self.zero = self.held, [], None, given - timer()
        return [each for each in held if each < given] + [given]


watch = Watch()


def now() -> datetime:
    """For asking whether a deadline has come."""
    return watch.both()[0]


def latest() -> datetime:
    """For starting a time limit, which a jump must not cut short."""
    return watch.both()[1]
