"""Django's mail settings, from EMAIL_URL and EMAIL_FROM."""

from collections.abc import Mapping
from email.utils import parseaddr
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

# django-environ knows more, such as one that prints the mail, and an smtps that means STARTTLS.
USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def mail_settings(variables: Mapping[str, str]) -> dict[str, Any]:
    """Empty for a site that sends none. No error repeats EMAIL_URL, which holds a password."""
    if not (url := variables.get("EMAIL_URL")):
        return {}
    try:
        found = environ.Env.email_url_config(url)
    except (ImproperlyConfigured, ValueError):
        found = {}
    if not (usual_port := USUAL_PORTS.get(url.partition("://")[0])) or not found.get("EMAIL_HOST"):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587, or smtp+ssl or smtp."
        )
    if "@" not in parseaddr(sender := variables.get("EMAIL_FROM", ""))[1]:
        raise ImproperlyConfigured("With EMAIL_URL, set EMAIL_FROM to the address that mail comes from.")
    if not variables.get("TOUCHLINE_URL"):
        raise ImproperlyConfigured("With EMAIL_URL, set TOUCHLINE_URL: links in mail are built on it.")
    return {name: value for name, value in found.items() if name.startswith("EMAIL_")} | {
        "EMAIL_PORT": found["EMAIL_PORT"] or usual_port,
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": sender,
    }
