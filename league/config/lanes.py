"""Separate threads for reading, for changes and for passwords, so that no kind waits behind another.

Waitress has one queue, and a request keeps its thread while it waits. So it has many threads, which do
nothing but wait here. The few that run Django are the only ones with a connection to the database.
"""

import os
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from threading import Semaphore
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.urls import Resolver404, resolve

from league.core.web import busy

READERS, WRITERS = 6, 6
# A hash takes a whole core for a good part of a second.
HASHERS = min(4, max(1, (os.cpu_count() or 1) // 2))
# One for each phone in a full hall.
PLACES = 128
# With both queues full, there are still enough to keep every reader at work.
WAITING_THREADS = 2 * PLACES + 2 * READERS
SECONDS_FOR_A_CHANGE, SECONDS_FOR_A_PASSWORD = 20, 60
HASH_A_PASSWORD = {
    *("sign-in", "sign-up", "set-up", "join", "event-invitation", "reset-password", "member-link"),
    *("password", "email", "delete-account"),
    *("admin:login", "admin:password_change", "admin:auth_user_password_change", "admin:core_user_add"),
}
# Opening these makes a change and rolls it back, to show what it would do.
PREVIEWS = re.compile(r"/data/import/(\d+|undo)/$|^/admin/.+/delete/$")

Answer = Callable[[], list[bytes]]


class Lane:
    """First come, first served, with a limit on how many wait and for how long."""

    def __init__(self, name: str, *, threads: int, places: int, seconds: float) -> None:
        self.pool = ThreadPoolExecutor(threads, name)
        self.places, self.seconds = Semaphore(places), seconds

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
        self.changes = Lane("changes", threads=WRITERS, places=PLACES, seconds=SECONDS_FOR_A_CHANGE)
        self.passwords = Lane("passwords", threads=HASHERS, places=PLACES, seconds=SECONDS_FOR_A_PASSWORD)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        answer = partial(self._answer, environ, start_response)
        if lane := self._lane_for(environ):
            if (body := lane.run(answer)) is not None:
                return body
            environ[busy.TURNED_AWAY] = True
        return self.reading.submit(answer).result()

    def _lane_for(self, environ: WSGIEnvironment) -> Lane | None:
        if environ["REQUEST_METHOD"] != "POST":
            return self.changes if PREVIEWS.search(environ["PATH_INFO"]) else None
        with suppress(Resolver404):
            if resolve(environ["PATH_INFO"]).view_name in HASH_A_PASSWORD:
                return self.passwords
        return self.changes

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        # Closing it tidies the database connection, which belongs to this thread.
        with closing(self.application(environ, start_response)) as response:
            return list(response)

    def close(self) -> None:
        """Finishes what has begun, so that the last backup has it."""
        for pool in (self.changes.pool, self.passwords.pool, self.reading):
            pool.shutdown(cancel_futures=True)
