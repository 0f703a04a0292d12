"""Where posts may go. An organiser types the address, and must not be able to aim the server anywhere."""

import re

from league.core.models import Site
from rules.refusal import Refusal

LONGEST = 500
DISCORDS = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"(?P<path>/webhooks/\d+/[\w-]+)/?(?P<thread>\?thread_id=\d+)?",
    re.ASCII,
)
# With no version, the API is an old one that gives its waits in milliseconds.
API = "https://discord.com/api/v10"


def checked(typed: str) -> str:
    """The address to post to. A refusal never repeats it."""
    typed = typed.strip()
    if len(typed) > LONGEST:
        raise Refusal(f"A webhook’s address can be {LONGEST} characters at most.")
    if found := DISCORDS.fullmatch(typed):
        return API + found["path"] + (found["thread"] or "")
    for origin in Site.current().other_webhook_hosts.split():
        if re.fullmatch(re.escape(origin.rstrip("/")) + r"/[\w.~%/?&=:@+-]*", typed, re.ASCII | re.I):
            return typed
    raise Refusal(
        "That is not a Discord webhook’s address, which starts with https://discord.com/api/webhooks/. "
        "Only the site admin can allow others."
    )
