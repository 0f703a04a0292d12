"""Waitress, set up for a club."""

import socket
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server


class CappedBuffer(OverflowableBuffer):
    """Keeps enough of a body to tell that it is too large, so that no upload fills the disk."""

    def append(self, s: bytes) -> None:
        if len(self) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().append(s)


class Parser(HTTPRequestParser):
    """Waitress's own limit hangs up on a browser that is still sending, which then shows no page."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = CappedBuffer(self.adj.inbuf_overflow)


class Channel(HTTPChannel):
    parser_class = Parser


def run(application: WSGIHandler, listener: socket.socket) -> None:
    proxy: dict[str, Any] = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    server = create_server(
        application,
        sockets=[listener],
        threads=8,
        # Each phone keeps several connections open.
        connection_limit=500,
        asyncore_use_poll=True,
        ident="Touchline",
        # Unless the proxy says otherwise, so that one that says nothing makes no loop of redirects.
        url_scheme=urlsplit(settings.PUBLIC_URL).scheme or "http",
        **(proxy if settings.TRUSTED_PROXY else {}),
    )
    cast(BaseWSGIServer, server).channel_class = Channel
    server.run()
