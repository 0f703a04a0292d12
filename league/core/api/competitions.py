"""What leagues and campaigns both have, each under its own address."""

from datetime import datetime
from typing import Annotated

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from ninja import Query
from pydantic import Field

from league.core import models
from league.core.api import history
from league.core.api.access import asker
from league.core.api.news import add_news
from league.core.api.operations import Operations, Within, one
from league.core.api.paging import Page, Paging
from league.core.api.records import add_records
from league.core.api.shapes import Address, Named, Shape, Slug, named
from league.core.competitions.readable import readable_by
from league.core.game.interface import game_of
from league.core.game.settings import Setting, Value
from league.core.journal.write import Caller

Whose = Annotated[Slug | None, Field(description="The slug of a team or army, for only its own.")]


class Competition(Shape):
    """A league or a campaign."""

    slug: str
    name: str
    url: Address
    game: str = Field(description="As in the addresses of its own operations.")
    season: int
    previous_season: str | None = Field(description="Its slug, if you may read it.")
    time_zone: str
    is_public: bool
    is_demo: bool
    champion: Named | None = Field(description="Once it has one, it has ended.")
    table_order: list[str] = Field(description="The measures that order its standings.")
    version: int = Field(description="Goes up with every change to anything in it.")
    created_at: datetime


class Rule(Shape):
    key: str
    group: str
    label: str
    help: str
    value: Value
    default: Value
    is_house_rule: bool = Field(description="The game leaves it open, so the default is ours.")


def _competitions(user: models.User | None, noun: str) -> QuerySet[models.Competition]:
    shows_previous = Exists(readable_by(user).filter(pk=OuterRef("previous")))
    return readable_by(user, noun).select_related("champion", "previous").annotate(shown=shows_previous)


def _show(row: models.Competition) -> Competition:
    return Competition.taken_from(
        row,
        url=row.get_absolute_url(),
        previous_season=row.previous.slug if row.previous and vars(row)["shown"] else None,
        champion=named(row.champion) if row.champion else None,
        table_order=row.settings["table_order"].split(","),
    )


def shared(noun: str, *, tag: str) -> list[Operations]:
    """`noun` is league or campaign."""
    outside, within = Operations(tag), Within(noun, tag=tag)

    @outside.read(f"/{noun}s", name=f"{noun}s")
    def competitions(request: HttpRequest, paging: Query[Paging]) -> Page[Competition]:
        """The public ones and your own, by name."""
        return paging.of(_competitions(asker(request), noun), _show)

    @within.read("", name=noun)
    def competition(caller: Caller) -> Competition:
        """One of them."""
        return _show(one(_competitions(caller.user, noun), noun, pk=caller.competition.pk))

    @within.read("/rules", name=f"{noun}_rules")
    def rules(caller: Caller, paging: Query[Paging]) -> Page[Rule]:
        """Every setting in force, in the order of the Rules page."""

        def show(setting: Setting) -> Rule:
            value = caller.competition.settings[setting.key]
            return Rule.taken_from(setting, value=value, is_house_rule=setting.house)

        return paging.of(list(game_of(caller.competition).open_settings.values()), show)

    @within.read("/history", name=f"{noun}_history")
    def whole_history(caller: Caller, paging: Query[Paging], of: Whose = None) -> Page[history.HistoryLine]:
        """Who did what, newest first."""
        whole = caller.competition
        whose = one(whole.entrants.all(), whole.words.entrant, slug=of) if of else whole
        return history.history_page(paging, whose.actions.all())

    @within.read("/corrections", name=f"{noun}_corrections")
    def corrections(caller: Caller, paging: Query[Paging]) -> Page[history.Correction]:
        """Changes to the past, newest first."""
        return paging.of(history.corrections_of(caller.competition), history.show_correction)

    @within.read("/corrections/{int:correction}", name=f"{noun}_correction")
    def correction(caller: Caller, correction: int) -> history.Correction:
        """One correction, and what followed from it."""
        rows = history.corrections_of(caller.competition)
        return history.show_correction(one(rows, "correction", pk=correction))

    add_news(within, noun)
    add_records(within)
    return [outside, within]
