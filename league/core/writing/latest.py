"""What Home shows of the news, and of what has happened lately. It is read from the present rows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any

from league.core.models import Competition, Entrant
from league.core.models.writing import Article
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
    pinned: list[Article]
    happenings: list[Happening]


def with_the_news(
    competition: Competition, happenings: Iterable[Happening], *, order: Callable[[Article], Any]
) -> Latest:
    # The pinned ones come first.
    articles = list(competition.articles.all()[: MOST_PINNED + SHOWN])
    news = [
        Happening((order(each),), "News", each.title, each.get_absolute_url(), at=each.posted_at)
        for each in articles
        if not each.is_pinned
    ]
    newest = sorted([*happenings, *news], key=attrgetter("order"), reverse=True)
    return Latest([each for each in articles if each.is_pinned], newest[:SHOWN])
