"""Django's settings for the servers that DATABASE_URL and EMAIL_URL name.

Both hold a password, so no error repeats any part of them.
"""

import re
from collections.abc import Callable, Mapping
from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote

import environ
from django.core.exceptions import ImproperlyConfigured

# django-environ knows more, such as one that prints the mail, and an smtps that means STARTTLS.
USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
HOST = r"(?:\[[\w:.%]+\]|[\w.%~-]*)(?::[0-9]*)?"
# A URL parser ends the password at a / ? or #, and takes the rest for a host, which errors then print.
# Here it ends at the first @ that a whole address follows.
URL = re.compile(
    r"(?P<scheme>[a-z+]+)://(?:(?P<user>[^:/?#]*)(?::(?P<password>.*?))?@)??"
    rf"(?P<server>{HOST}(?:,{HOST})*(?:/[^@?#]*(?:\?\w+=[^#]*)?|\?\w+=[^@#]*)?)"
)


def postgresql(variables: Mapping[str, str]) -> dict[str, Any]:
    """Empty for a site on SQLite."""
    if not (url := variables.get("DATABASE_URL")):
        return {}
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset to use SQLite.")
    found, user, password = _read("DATABASE_URL", url, environ.Env.db_url_config)
    if not (found.get("NAME") or "service" in found.get("OPTIONS", {})):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    # A database that is away must give an error page, not a long wait.
    options = {"connect_timeout": 5} | found.get("OPTIONS", {})
    return found | {"USER": user, "PASSWORD": password, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def mail_settings(variables: Mapping[str, str]) -> dict[str, Any]:
    """Empty for a site that sends none."""
    if not (url := variables.get("EMAIL_URL")):
        return {}
    found, user, password = _read("EMAIL_URL", url, environ.Env.email_url_config)
    if not (usual_port := USUAL_PORTS.get(url.partition("://")[0])) or not found.get("EMAIL_HOST"):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587, or smtp+ssl or smtp."
        )
    if not (user + password).isascii():
        # smtplib would fail on each e-mail, and name the letter.
        raise ImproperlyConfigured("EMAIL_URL must have a user and password in plain ASCII, with no accents.")
    if "@" not in parseaddr(sender := variables.get("EMAIL_FROM", ""))[1]:
        raise ImproperlyConfigured("With EMAIL_URL, set EMAIL_FROM to the address that mail comes from.")
    if not variables.get("TOUCHLINE_URL"):
        raise ImproperlyConfigured("With EMAIL_URL, set TOUCHLINE_URL: links in mail are built on it.")
    return {name: value for name, value in found.items() if name.startswith("EMAIL_")} | {
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_PORT": found["EMAIL_PORT"] or usual_port,
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": sender,
    }


def _read(name: str, url: str, parse: Callable[[str], dict[str, Any]]) -> tuple[dict[str, Any], str, str]:
    """What `parse` makes of the server, which is empty if it is no address, and the user and password."""
    if not (parts := URL.fullmatch(url.strip())):
        return {}, "", ""
    try:
        user, password = (unquote(parts[each] or "", errors="strict") for each in ("user", "password"))
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"In {name}, write each % of the user and password as %25.") from None
    try:
        return parse(f"{parts['scheme']}://{parts['server']}"), user, password
    except (ImproperlyConfigured, ValueError):
        return {}, "", ""
