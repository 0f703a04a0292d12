"""Django's mail settings, from EMAIL_URL and EMAIL_FROM."""

from collections.abc import Mapping
from email.utils import parseaddr
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


def mail_settings(variables: Mapping[str, str]) -> dict[str, Any]:
    """Empty for a site that sends none. No error repeats EMAIL_URL, which holds a password."""
    if not (url := variables.get("EMAIL_URL")):
        return {}
    try:
        found = environ.Env.email_url_config(url)
    except (ImproperlyConfigured, ValueError):
        found = {}
    if not found or (url.startswith("smtp") and not found["EMAIL_HOST"]):
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587.")
    if "@" not in parseaddr(sender := variables.get("EMAIL_FROM", ""))[1]:
        raise ImproperlyConfigured("With EMAIL_URL, set EMAIL_FROM to the address that mail comes from.")
    if not variables.get("TOUCHLINE_URL"):
        raise ImproperlyConfigured("With EMAIL_URL, set TOUCHLINE_URL: links in mail are built on it.")
    usual_port = 465 if found.get("EMAIL_USE_SSL") else 587 if found.get("EMAIL_USE_TLS") else 25
    return {name: value for name, value in found.items() if name.startswith("EMAIL_")} | {
        "EMAIL_PORT": found["EMAIL_PORT"] or usual_port,
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": sender,
    }
