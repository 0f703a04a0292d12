"""One request to a webhook, and what its answer means. No text from the far end is kept."""

import json
import math
import socket
import ssl
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Enum, auto
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from importlib.metadata import version
from threading import Timer
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from league.core.system import certificates

# In seconds: for any one step, for the whole request, and the longest wait that is believed.
STEP, WHOLE, LONGEST_WAIT = 10.0, 30.0, 24 * 60 * 60
SUPPRESS_EMBEDS = 1 << 2
# By Discord's own code for the error.
THREAD_TROUBLES = {
    220001: "This webhook is a forum’s, so it needs a thread",
    10003: "There is no such thread",
}
NAME_A_THREAD = (
    "In Discord, copy the link of the thread or forum post to use. Give the webhook’s URL again below, "
    "followed by ?thread_id= and the last number of that link. Then choose Try again."
)


class Fate(Enum):
    SENT = auto()
    TRY_AGAIN = auto()
    REFUSED = auto()
    WEBHOOK_GONE = auto()


@dataclass(frozen=True)
class Answer:
    """`wait` is the seconds for which this webhook, or with `is_global` every one, must be left alone."""

    fate: Fate
    trouble: str = ""
    wait: float = 0
    is_global: bool = False


def deliver(address: str, content: str) -> Answer:
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        return _read(*_request(address, json.dumps(message).encode()))
    except TimeoutError:
        return Answer(Fate.TRY_AGAIN, "Discord did not answer in time.")
    except ssl.SSLCertVerificationError as error:
        return Answer(Fate.TRY_AGAIN, certificates.explained(error))
    except ssl.SSLError:
        return Answer(Fate.TRY_AGAIN, "No secure connection to Discord could be made.")
    except (OSError, HTTPException, ValueError):
        return Answer(Fate.TRY_AGAIN, "Discord could not be reached. Is the server online?")


def _request(address: str, body: bytes) -> tuple[int, HTTPMessage, bytes]:
    """Unlike urllib, http.client follows no redirect."""
    parts, ends = urlsplit(address), time.monotonic() + WHOLE
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({settings.PUBLIC_URL or 'Touchline'}, {version('touchline')})",
    }
    # Without `wait`, Discord says nothing of a message that it failed to save.
    target = f"{parts.path}?{parts.query}{'&' if parts.query else ''}wait=true"
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=STEP)) as connection:
        connection.connect()
        if (left := ends - time.monotonic()) <= 0:
            raise TimeoutError
        # A socket's own timeout never ends an answer that comes a byte at a time.
        watchdog = Timer(left, _hang_up, [connection.sock])
        watchdog.daemon = True
        watchdog.start()
        try:
            connection.request("POST", target, body, headers)
            with connection.getresponse() as response:
                return (
                    response.status,
                    response.headers,
                    b"" if response.status < 300 else response.read(4096),
                )
        finally:
            watchdog.cancel()


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _read(status: int, headers: HTTPMessage, body: bytes) -> Answer:
    said = _json(body)
    wait = _seconds(headers["X-RateLimit-Reset-After"]) if headers["X-RateLimit-Remaining"] == "0" else 0
    number = said["code"] if type(said.get("code")) is int else None
    code = f"error {status}" + ("" if number is None else f", code {number}")
    if 200 <= status < 300:
        return Answer(Fate.SENT, wait=wait)
    if status == 429:
        wait = max(wait, _seconds(said.get("retry_after")) or _seconds(headers["Retry-After"]))
        is_global = said.get("global") is True or headers["X-RateLimit-Global"] == "true"
        return Answer(Fate.TRY_AGAIN, "Discord asked for fewer posts.", wait, is_global)
    if number in THREAD_TROUBLES:
        return Answer(Fate.REFUSED, f"{THREAD_TROUBLES[number]} ({code}). {NAME_A_THREAD}", wait)
    if status in (401, 404):
        return Answer(Fate.WEBHOOK_GONE, f"Discord does not know this webhook ({code}). It may be deleted.")
    if status >= 500 or status == 408:
        return Answer(Fate.TRY_AGAIN, f"Discord had trouble of its own ({code}).", wait)
    if status < 400:
        return Answer(Fate.REFUSED, f"The address redirects elsewhere ({code}), which is not followed.")
    return Answer(Fate.REFUSED, f"Discord refused it ({code}).", wait)


def _json(body: bytes) -> Mapping[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(said := json.loads(body), dict):
            return said
    return {}


def _seconds(said: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(seconds := float(said)):
            return min(max(seconds, 0), LONGEST_WAIT)
    return 0
