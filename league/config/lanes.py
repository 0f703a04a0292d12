"""Separate threads for reading, changes, passwords and downloads, so that no kind waits behind another.

Waitress has one queue, and a request keeps its thread while it waits. So it has many threads, which do
nothing but wait here. The few that run Django are the only ones with a connection to the database.
"""

import os
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from threading import Semaphore
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.urls import Resolver404, resolve

from league.core.web import busy


@dataclass(frozen=True)
class Size:
    """`places` counts those that are running too, and `seconds` is the longest wait for a turn."""

    threads: int
    places: int
    seconds: float


READERS = 6
# A place for each phone in a full hall.
CHANGES = Size(threads=6, places=128, seconds=20)
# A hash takes a whole core for a good part of a second.
PASSWORDS = Size(threads=min(4, max(1, (os.cpu_count() or 1) // 2)), places=64, seconds=60)
DOWNLOADS = Size(threads=2, places=16, seconds=60)
# With every place taken, there are still enough to keep each reader at work.
WAITING_THREADS = CHANGES.places + PASSWORDS.places + DOWNLOADS.places + 2 * READERS

HASH_A_PASSWORD = {
    *("sign-in", "sign-up", "set-up", "join", "event-invitation", "reset-password", "member-link"),
    *("password", "email", "delete-account"),
    *("admin:login", "admin:password_change", "admin:auth_user_password_change", "admin:core_user_add"),
}
# Opening these makes a change and rolls it back, to show what it would do.
PREVIEWS = re.compile(r"/data/import/\d+/$|^/admin/.+/delete/$")
# Archives, spreadsheets and the pictures for links, which can take seconds to make.
MADE_TO_ORDER = re.compile(r"^/(leagues|campaigns)/[^/]+/(archive/|[^/]+\.(?!ics)\w+|.+/poster\.png)$")

Answer = Callable[[], list[bytes]]


class Lane:
    """First come, first served, with a limit on how many wait and for how long."""

    def __init__(self, name: str, size: Size) -> None:
        self.pool = ThreadPoolExecutor(size.threads, name)
        self.places, self.seconds = Semaphore(size.places), size.seconds

    def run(self, answer: Answer) -> list[bytes] | None:
        """None if it never had its turn. Once it has begun, it is seen through."""
        if not self.places.acquire(blocking=False):
            return None
        try:
            turn = self.pool.submit(answer)
            wait([turn], self.seconds)
            return None if turn.cancel() else turn.result()
        finally:
            self.places.release()


class Lanes:
    """A WSGI application around Django's."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application
        self.reading = ThreadPoolExecutor(READERS, "reading")
        self.changes = Lane("changes", CHANGES)
        self.passwords = Lane("passwords", PASSWORDS)
        self.downloads = Lane("downloads", DOWNLOADS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        answer = partial(self._answer, environ, start_response)
        if lane := self._lane_for(environ):
            if (body := lane.run(answer)) is not None:
                return body
            environ[busy.TURNED_AWAY] = True
        return self.reading.submit(answer).result()

    def _lane_for(self, environ: WSGIEnvironment) -> Lane | None:
        path = environ["PATH_INFO"]
        if environ["REQUEST_METHOD"] != "POST":
            if PREVIEWS.search(path):
                return self.changes
            return self.downloads if MADE_TO_ORDER.search(path) else None
        with suppress(Resolver404):
            if resolve(path).view_name in HASH_A_PASSWORD:
                return self.passwords
        return self.changes

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        # Closing it tidies the database connection, which belongs to this thread.
        with closing(self.application(environ, start_response)) as response:
            return list(response)

    def close(self) -> None:
        """Finishes what has begun, so that the last backup has it."""
        for pool in (self.changes.pool, self.passwords.pool, self.downloads.pool, self.reading):
            pool.shutdown(cancel_futures=True)
