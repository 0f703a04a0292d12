"""The public address, what an https one turns on, and which proxy is believed."""

import re
from collections.abc import Mapping
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

SHORTEST_KEY = 50
ORIGIN = re.compile(r"https?://(?P<host>[a-z0-9.-]+|\[[0-9a-f]*:[0-9a-f:]+\])(:[0-9]{1,5})?")


def public_address(variables: Mapping[str, str]) -> tuple[str, list[str]]:
    """The public address, which may be empty, and the host names that are answered."""
    typed = variables.get("TOUCHLINE_URL", "").strip()
    if not typed:
        # A club laptop has whatever address the Wi-Fi gives it.
        return "", ["*"]
    if not (found := ORIGIN.fullmatch(typed.lower().rstrip("/"))):
        # It is not repeated, since what was put here by mistake may hold a password.
        raise ImproperlyConfigured("TOUCHLINE_URL must look like https://league.example.org, with no path.")
    return found[0], [found["host"], "localhost", "127.0.0.1", "[::1]"]


def https_settings(public_url: str) -> dict[str, Any]:
    if (public := urlsplit(public_url)).scheme != "https":
        return {}
    return {
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": public.netloc,
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],
        "SECURE_HSTS_SECONDS": 365 * 24 * 60 * 60,
        # HSTS for subdomains, and its preloading, would bind the club's other sites, which are not ours.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
    }


def trusted_proxy(variables: Mapping[str, str], public_url: str) -> str:
    """Empty for none. Touchline speaks no TLS itself, so an https address means that there is one."""
    if not (named := variables.get("TOUCHLINE_PROXY", "").strip()):
        return "127.0.0.1" if urlsplit(public_url).scheme == "https" else ""
    try:
        return named if named == "*" else str(ip_address(named))
    except ValueError:
        raise ImproperlyConfigured(
            f"TOUCHLINE_PROXY must be one IP address, such as 10.0.0.2, or *, not {named}."
        ) from None


def shared_key(variables: Mapping[str, str]) -> str:
    """Empty for a site that uses the one in its data folder."""
    key = variables.get("TOUCHLINE_SECRET_KEY", "").strip()
    if key and (len(key) < SHORTEST_KEY or len(set(key)) < 5):
        raise ImproperlyConfigured(
            f"TOUCHLINE_SECRET_KEY must be {SHORTEST_KEY} random characters or more. "
            "Copy the file secret-key from the first server's data folder."
        )
    return key
