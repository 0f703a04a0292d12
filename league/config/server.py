"""Waitress, set up for a club."""

import errno
import logging
import select
import socket
import sys
import threading
from contextlib import closing
from functools import partial
from ipaddress import IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.server import create_server

from league.config.lanes import WAITING_THREADS, Lanes
from league.core.sizes import MB
from league.core.system import outages

if sys.platform != "win32":
    import resource

# Waitress hangs up on a body of this size, and a browser that is still sending then shows no page.
# So it is well above the site's own limits, which answer with a page that names them.
HANG_UP_AT_BYTES = 64 * MB
# Each phone keeps up to six open. Windows has only select(), which takes 512 sockets.
MOST_CONNECTIONS = 2000 if hasattr(select, "poll") else 500
# The database's, and those that hold large requests and answers.
OTHER_FILES = 128
# Waitress looks at every open connection several times for each request, so idle ones must not pile up.
IDLE_SECONDS = 15
# Waitress's threads only wait. At the usual 8 MB each, they would fill a 32-bit computer's address space.
WAITING_STACK_BYTES = 512 * 1024


def run(application: WSGIHandler, listener: socket.socket) -> None:
    most = _make_room()
    options: dict[str, Any] = {
        "sockets": [listener],
        "threads": WAITING_THREADS,
        "connection_limit": most,
        "channel_timeout": IDLE_SECONDS,
        "cleanup_interval": 2,
        "asyncore_use_poll": True,
        "max_request_body_size": HANG_UP_AT_BYTES,
        "ident": "Touchline",
        # Unless the proxy says otherwise, so that one that says nothing makes no loop of redirects.
        "url_scheme": urlsplit(settings.PUBLIC_URL).scheme or "http",
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = as_a_peer(settings.TRUSTED_PROXY, listener.family)
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    logging.getLogger("waitress").setLevel(logging.WARNING)
    logging.getLogger("waitress").addFilter(partial(_is_logged, most))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with closing(Lanes(application)) as lanes:
        usual = threading.stack_size(WAITING_STACK_BYTES)
        server = create_server(lanes, **options)
        threading.stack_size(usual)
        server.run()


def _make_room() -> int:
    """How many connections fit. macOS starts a process with room for 256 open files, and Linux with 1,024."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MOST_CONNECTIONS + OTHER_FILES
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - OTHER_FILES, files // 2)


def _is_logged(most: int, record: logging.LogRecord) -> bool:
    """Waitress's warnings are left out, but for those about a limit, which would come in a flood."""
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
        outages.log_seldom("No more files can be opened, so new connections wait until some are closed.")
    if "reached the connection limit" in record.getMessage():
        outages.log_seldom(
            f"All {most:,} connections are in use. New ones wait until an idle one is closed, "
            f"which takes about {IDLE_SECONDS} seconds."
        )
    return record.levelno >= logging.ERROR


def as_a_peer(proxy: str, family: socket.AddressFamily) -> str:
    """Waitress compares addresses as text, and an IPv6 socket calls 127.0.0.1 ::ffff:127.0.0.1."""
    if proxy == "*":
        return proxy
    address = ip_address(proxy)
    ipv4 = address.ipv4_mapped if isinstance(address, IPv6Address) else address
    if ipv4 is None:
        return proxy
    return f"::ffff:{ipv4}" if family == socket.AF_INET6 else str(ipv4)
