"""What the shared layers need of a game. Each game's app registers one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.core.house_rules import Setting, Value, read_settings
from league.core.news import News
from league.core.odds import Figure, OddsForm
from league.core.previews import Figures
from league.core.records import Section

if TYPE_CHECKING:
    from league.core.books import Books
    from league.core.models import Action, Competition, Entrant, User
    from league.core.write import Caller, Write


@dataclass(frozen=True)
class Task:
    """Something for this person to do next. With no button, it is something to wait for."""

    title: str
    detail: str = ""
    button: str = ""
    url: str = ""
    is_optional: bool = False


def in_order(tasks: Iterable[Task]) -> list[Task]:
    """The most pressing first, and each once: both sides of a match can be one person's to look after."""
    once: dict[str, Task] = {}
    for task in tasks:
        once.setdefault(task.url or task.title, task)
    return sorted(once.values(), key=lambda task: (task.is_optional, not task.button))


@dataclass(frozen=True)
class Button:
    """A link, or with `sends`, a form that sends those values."""

    label: str
    url: str
    sends: Mapping[str, object] | None = None


class Pile(StrEnum):
    DISPUTED = "Disputed"
    OVERDUE = "Overdue"
    HALF_FINISHED = "Half-finished"
    MISSING = "Missing"


@dataclass(frozen=True)
class Matter:
    """Something on the organiser's desk, with the buttons that settle it."""

    pile: Pile
    title: str
    detail: str
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Revision:
    """What can be said otherwise about a past step, and the entries that the answers make."""

    fields: dict[str, forms.Field]
    entries: Callable[[Mapping[str, Any]], Sequence[Any]]


@dataclass(frozen=True)
class Words:
    """What its players call the things that every game has."""

    competition: str
    entrant: str
    an_entrant: str
    entrants: str
    coach: str
    coaches: str
    steps: str
    house: str
    season: str


class Game(ABC):
    key: str
    name: str
    words: Words
    news: News
    # Its folder of templates, and the namespace of its routes.
    templates: str
    namespace = ""
    # The only routes that an unlisted competition answers on.
    unlisted_routes: frozenset[str] = frozenset()
    # A template for the home page of anyone who is signed in.
    home_card = ""
    # Said to whoever is starting a competition.
    caution = ""
    # The table orders that a new competition is offered, each with a title, and what each measure is called.
    table_orders: dict[str, str]
    measure_names: dict[str, str]

    # None for a game in which nothing is carried from match to match.
    books: "Books[Any, Any] | None" = None
    # The verbs of an organiser's adjustments, and of reports that have no dispute of their own.
    adjustments: frozenset[str] = frozenset()
    reports: frozenset[str] = frozenset()

    # Each kind of roll that it has odds for, by its name in addresses.
    odds: dict[str, type[OddsForm]]
    # The pages of its Records tab.
    records: Sequence[Section]

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return read_settings(self.key)

    @property
    def has_steps(self) -> bool:
        """Without them a result finishes a match, and nothing kicks off."""
        return self.books is not None

    def tell_order(self, order: str) -> str:
        return "By " + ", then ".join(self.measure_names[name] for name in order.split(","))

    def tell_setting(self, key: str, value: Value) -> str:
        return self.tell_order(str(value)).lower() if key == "table_order" else self.settings[key].tell(value)

    def starts(self, user: "User") -> dict[str, str]:
        """What this person can start, and where."""
        label = f"Start a {self.name} {self.words.competition}"
        return {label: reverse("start", args=[self.key])} if user.can_create_leagues else {}

    def tabs(self, caller: "Caller") -> dict[str, str]:
        """The name and route of each of a competition's main pages."""
        tabs = self.own_tabs(caller) | {"Records": "records", "Rules": "rules", "History": "history"}
        return tabs | ({"Desk": "desk", "Organise": "organise"} if caller.is_organiser else {})

    def run_due(self, now: datetime, *, was_off: bool) -> None:
        """For a game with deadlines."""
        return

    def rules_details(self, competition: "Competition") -> dict[str, Any]:
        """More context for the game's rules.html."""
        return {}

    def settings_for_odds(self, entrant: "Entrant") -> Mapping[str, Any]:
        settings: Mapping[str, Any] = entrant.competition.settings
        return settings

    @abstractmethod
    def figures_for_odds(self, entrant: "Entrant") -> dict[str, list[Figure]]:
        """Its own, and those of its next opponent, under their names."""

    @abstractmethod
    def sheet_details(self, entrant: "Entrant") -> dict[str, Any]:
        """The context for the game's paper/sheet.html."""

    @abstractmethod
    def reference_details(self, competition: "Competition") -> dict[str, Any]:
        """More context for the game's reference.html."""

    def rules_changed(self, write: "Write") -> None:
        """Makes whatever is under way follow the new settings."""
        return

    def keep(self, write: "Write", entrant: "Entrant", state: Any) -> None:
        """Makes the models say what `state`, the fold of its book, says."""
        return

    def headline(self, entrant: "Entrant", state: Any) -> str:
        """The one figure that sums up that fold."""
        return ""

    def revision(self, entrant: "Entrant", before: Any, entries: Sequence[Any]) -> Revision | None:
        """For a step of those entries, taken when the book folded to `before`."""
        return None

    def corrected(self, write: "Write", entrants: Sequence["Entrant"]) -> Iterable[str]:
        """Makes whatever is under way follow a correction to their past, and says what it does not reach."""
        return ()

    def occasions(self, competition: "Competition", subjects: Collection[UUID]) -> dict[UUID | None, str]:
        """When each of those matches was, in a word or two."""
        return {}

    def correction_url(self, competition: "Competition", done: "Action") -> str:
        """Where an organiser corrects it."""
        return competition.url("past-step", done.pk)

    @abstractmethod
    def figures(
        self, competition: "Competition", entrants: Sequence["Entrant"], subject: UUID | None
    ) -> Figures:
        """All that a correction to that match, or to those entrants' books, could change."""

    @abstractmethod
    def desk(self, competition: "Competition") -> Iterable[Matter]: ...

    @abstractmethod
    def own_tabs(self, caller: "Caller") -> dict[str, str]: ...

    @abstractmethod
    def url(self, competition: "Competition") -> str: ...

    @abstractmethod
    def entrant_url(self, entrant: "Entrant") -> str: ...

    @abstractmethod
    def organiser_links(self, competition: "Competition") -> dict[str, str]:
        """The buttons at the top of the organiser's page."""

    @abstractmethod
    def found_page(self, request: HttpRequest, caller: "Caller") -> HttpResponse: ...

    @abstractmethod
    def why_not_disband(self, caller: "Caller", entrant: "Entrant") -> str: ...

    @abstractmethod
    def tasks(self, caller: "Caller") -> list[Task]: ...

    @abstractmethod
    def set_up(self, competition: "Competition") -> None:
        """Gives a new competition its own copy of the game data."""

    @abstractmethod
    def verify(self, competition: "Competition") -> Iterator[str]:
        """Each way in which the models and the books disagree."""

    @abstractmethod
    def play_demo(self, caller: "Caller", *, teams: int, rounds: int) -> Iterator[int]:
        """Yields the number of each round as it ends."""


GAMES: dict[str, Game] = {}
