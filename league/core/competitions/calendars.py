"""Gathering a person's events from every game, and writing a calendar."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.utils import timezone

from league.core.game.calendars import Calendars, Event
from league.core.game.interface import game_of
from league.core.models import Entrant, User

REFRESH = timedelta(hours=1)
UTC_ZONE = """BEGIN:VTIMEZONE
TZID:UTC
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0000
TZOFFSETTO:+0000
END:STANDARD
END:VTIMEZONE
"""


def of_coach(user: User) -> Iterator[Event]:
    entrants = Entrant.objects.filter(coach=user, is_disbanded=False, competition__is_listed=True)
    if not user.is_superuser:
        entrants = entrants.filter(competition__memberships__user=user)
    by_format: dict[Calendars, list[Entrant]] = {}
    for entrant in entrants.select_related("competition"):
        by_format.setdefault(game_of(entrant.competition).format.calendars, []).append(entrant)
    for calendars, theirs in by_format.items():
        yield from calendars.of_entrants(theirs)


def written(name: str, events: Iterable[Event]) -> bytes:
    """Times are in UTC, which each calendar app shows in its own zone."""
    import icalendar

    calendar, now = icalendar.Calendar(), timezone.now()
    calendar.add("prodid", "-//Touchline//Fixtures//EN")
    calendar.add("version", "2.0")
    for label in ("name", "x-wr-calname"):
        calendar.add(label, icalendar.vText(_text(name)))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    for event in events:
        entry, details = icalendar.Event(), list(event.details)
        entry.add("uid", str(event.uid))
        entry.add("dtstamp", now)
        # Some apps keep an event's old time unless this has gone up.
        entry.add("sequence", event.competition.version)
        entry.add("summary", _text(event.title))
        if isinstance(event.starts, datetime):
            entry.add("dtstart", event.starts.astimezone(UTC))
            if event.lasts:
                entry.add("dtend", event.starts.astimezone(UTC) + event.lasts)
        else:
            entry.add("dtstart", event.starts)
            entry.add("transp", "TRANSPARENT")
        if settings.PUBLIC_URL:
            details.append(settings.PUBLIC_URL + event.path)
            entry.add("url", details[-1])
        if details:
            entry.add("description", _text("\n".join(details)))
        calendar.add_component(entry)
    if not calendar.subcomponents:
        # RFC 5545 (3.6) asks for one component at least, and an app shows nothing of a time zone.
        calendar.add_component(icalendar.Timezone.from_ical(UTC_ZONE))
    return bytes(calendar.to_ical())


def _text(text: str) -> str:
    """icalendar takes a backslash and an N for a new line, unless something unseen parts them."""
    return text.replace("\\N", "\\\u200bN")
