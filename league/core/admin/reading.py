"""Rows that the admin only shows, each with links to the pages where it is changed."""

from functools import reduce
from typing import Any, ClassVar, TypeVar
from urllib.parse import urlsplit

from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import resolve

from league.core.game.interface import game_of
from league.core.models import Competition, Entrant

M = TypeVar("M", bound=models.Model)
# The address of each page, by what to call its link.
Links = dict[str, str]


def by_coach(path: str = "") -> list[str]:
    """The fields that find a team or an army by its coach. `path` leads to it, such as “team__”."""
    return [path + field for field in ("coach__username", "coach__name", "coach_label")]


def history_of(entrant: Entrant) -> Links:
    return {"Correct a step in the history": f"{entrant.competition.url('history')}?of={entrant.slug}"}


def pages_of(entrant: Entrant, more: Links) -> Links:
    """`more` gives the names of other routes of its own. One that is disbanded has only its history."""
    if entrant.is_disbanded:
        return history_of(entrant)
    adjust = (
        {"Adjust, with a reason": "adjust"} if game_of(entrant.competition).corrections.adjustments else {}
    )
    return {label: entrant.url(route) for label, route in (adjust | more).items()}


class LinkingAdmin(admin.ModelAdmin[M]):
    """For the rows of a competition."""

    # The way from a row to its competition, as in a query.
    belongs_to = "competition"
    list_select_related: ClassVar[bool | list[str]] = True

    def competition_of(self, row: M) -> Competition:
        found: Any = reduce(getattr, filter(None, self.belongs_to.split("__")), row)
        return found  # type: ignore[no-any-return]

    def links(self, row: M) -> Links:
        raise NotImplementedError

    def links_that_open(self, row: M) -> Links:
        """A one-off match or an event has only some of a league's pages."""
        competition = self.competition_of(row)
        links = {
            label: url
            for label, url in self.links(row).items()
            if competition.answers_on(resolve(urlsplit(url).path).url_name or "")
        }
        return links or {f"Open {competition}": competition.get_absolute_url()}

    @admin.display(description="Where to change it")
    def where_to_change_it(self, row: M) -> str:
        return render_to_string("admin/links.html", {"links": self.links_that_open(row).items()})

    @admin.display(description="To change it")
    def first_link(self, row: M) -> str:
        return render_to_string("admin/links.html", {"links": list(self.links_that_open(row).items())[:1]})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A list that could be filtered by a secret would give it away."""
        is_secret = lookup.partition("__")[0] in (self.exclude or ())
        return not is_secret and super().lookup_allowed(lookup, value, request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class ReadOnlyAdmin(LinkingAdmin[M]):
    readonly_fields = ["where_to_change_it"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [*self.list_display, "first_link"]

    def get_fields(self, request: HttpRequest, obj: M | None = None) -> list[Any]:
        return list(dict.fromkeys(["where_to_change_it", *super().get_fields(request, obj)]))

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
