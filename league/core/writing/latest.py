"""What Home shows of the news, and of what has happened lately. All of its readers share it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
from typing import Any

from league.core.models import Competition, Entrant
from league.core.models.writing import Article
from league.core.writing import markdown
from league.core.writing.news import MOST_PINNED

SHOWN = 6


@dataclass(frozen=True)
class Happening:
    """The later of two has the greater `order`."""

    order: tuple[Any, ...]
    label: str
    told: str
    url: str
    entrant: Entrant | None = None
    at: datetime | None = None


@dataclass(frozen=True)
class Latest:
    pinned: list[Happening]
    happenings: list[Happening]


def with_the_news(
    competition: Competition, happenings: Iterable[Happening], *, order: Callable[[Article], Any]
) -> Latest:
    # The pinned ones come first.
    articles = list(competition.articles.all()[: MOST_PINNED + SHOWN])
    pinned = [
        Happening((), each.title, " ".join(markdown.as_lines(each.text)), each.get_absolute_url())
        for each in articles
        if each.is_pinned
    ]
    news = [
        Happening((order(each),), "News", each.title, each.get_absolute_url(), at=each.posted_at)
        for each in articles
        if not each.is_pinned
    ]
    newest = sorted([*happenings, *news], key=attrgetter("order"), reverse=True)
    return Latest(pinned, [replace(each, entrant=_for_its_crest(each.entrant)) for each in newest[:SHOWN]])


def _for_its_crest(row: Entrant | None) -> Entrant | None:
    """The row itself would take its coach's account into the cache."""
    return row and Entrant(name=row.name, colour=row.colour, own_initials=row.own_initials, crest=row.crest)
