"""What `touchline serve` says as it starts."""

import io
from collections.abc import Iterator

import segno
from django.conf import settings

from league.core.accounts import links
from league.core.models import Link, User
from league.core.system import address


def lines(url: str, encoding: str) -> Iterator[str]:
    yield f"Touchline is at {url}/"
    if address.is_loopback(url):
        yield "Only this computer reaches it. For phones, join a network and start with --host 0.0.0.0."
    elif not settings.PUBLIC_URL:
        yield "Phones reach it only while they are on the same network as this computer."
        yield _qr_code(f"{url}/", encoding)
        if others := address.noted()[1:]:
            yield "If phones cannot open that, try this computer's other addresses:"
            yield from (f"  {other.url}/  {other.adapter}" for other in others)
    yield f"Its data is in {settings.DATA_FOLDER}. Ctrl-C stops it."
    if not User.objects.filter(is_superuser=True).exists():
        yield "\nOpen this link to create the site admin. It works once, within a day:"
        yield url + links.issue(Link.Purpose.SET_UP)


def _qr_code(url: str, encoding: str) -> str:
    """Drawn in colours where the output has no block characters, as in Windows' cp1252."""
    drawn, has_blocks = io.StringIO(), b"?" not in "▀▄█".encode(encoding, "replace")
    segno.make(url, micro=False).terminal(out=drawn, compact=has_blocks, border=2)
    return drawn.getvalue()
