"""What the organisers have written. All of it is Markdown, as they typed it."""

from datetime import datetime

from ninja import Query
from pydantic import Field

from league.core.api.operations import Within
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Address, Shape
from league.core.journal.write import Caller
from league.core.models import writing


class About(Shape):
    """Each part is Markdown, and is empty if nothing has been written."""

    where: str
    when: str
    contact: str = Field(description="Who to ask.")
    joining: str = Field(description="How to join.")
    text: str = Field(description="The rules pack, and anything else.")


class NewsItem(Shape):
    id: int
    url: Address
    title: str
    text: str = Field(description="Markdown, as it was typed. Any HTML in it is meant as text.")
    is_pinned: bool
    posted_at: datetime
    edited_at: datetime | None


def add_news(within: Within, noun: str) -> None:
    @within.read("/about", name=f"{noun}_about")
    def about(caller: Caller) -> About:
        """Its About page."""
        return About(**writing.About.of(caller.competition).parts)

    @within.read("/news", name=f"{noun}_news")
    def news(caller: Caller, paging: Query[Paging]) -> Page[NewsItem]:
        """The organisers' news: what is pinned, and then the rest, newest first."""
        articles = caller.competition.articles.all()
        return paging.of(articles, lambda row: NewsItem.taken_from(row, url=row.get_absolute_url()))
