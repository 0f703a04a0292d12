"""The e-mails themselves. All are plain text, so no name can be markup."""

from collections.abc import Mapping, Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from league.core.game.news import Alert
from league.core.mail import choices
from league.core.models import Competition, User

ZERO_WIDTH_SPACE = "\u200b"


def of_alerts(user: User, alerts: Mapping[Competition, Sequence[Alert]]) -> EmailMessage:
    (competition, first), *others = [(key, each) for key, within in alerts.items() for each in within]
    subject = f"{competition}: {first.title}" + f", and {len(others)} more" * bool(others)
    return _letter(user, subject, "alerts", alerts=list(alerts.items()))


def asking_to_confirm(user: User) -> EmailMessage:
    """It may reach a stranger, so it holds nothing that anyone typed."""
    path = reverse("confirm-email", args=[choices.token_for(user, choices.CONFIRM)])
    return _letter(user, "Confirm your address for Touchline", "confirm", path=path)


def warning_of_link(user: User) -> EmailMessage:
    return _letter(user, "An organiser’s sign-in link was used for your Touchline account", "link_used")


def _letter(user: User, subject: str, template: str, **context: object) -> EmailMessage:
    site = settings.PUBLIC_URL
    stop = site + reverse("stop-emails", args=[choices.token_for(user, choices.STOP)])
    body = render_to_string(
        f"core/mail/{template}.txt", {"account": user, "site": site, "stop": stop, **context}
    )
    headers = {"Auto-Submitted": "auto-generated", "List-Unsubscribe": f"<{stop}>"}
    # RFC 8058 allows this only with an https address.
    if site.startswith("https://"):
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    # A mail app would decode a name that looks like =?utf-8?b?…?= into something else.
    subject = " ".join(subject.split()).replace("=?", f"={ZERO_WIDTH_SPACE}?")
    return EmailMessage(subject, body, to=[user.email], headers=headers)
