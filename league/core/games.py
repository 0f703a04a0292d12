"""What the shared layers need of a game. Each game's app registers one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.core.house_rules import Setting, Value, read_settings

if TYPE_CHECKING:
    from league.core.models import Competition, Entrant, User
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


class Game(ABC):
    key: str
    name: str
    words: Words
    # Its folder of templates, and the namespace of its routes.
    templates: str
    namespace = ""
    # The only routes that an unlisted competition answers on.
    unlisted_routes: frozenset[str] = frozenset()
    # Said to whoever is starting a competition.
    caution = ""
    # The table orders that a new competition is offered, each with a title, and what each measure is called.
    table_orders: dict[str, str]
    measure_names: dict[str, str]

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return read_settings(self.key)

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
        tabs = self.own_tabs(caller) | {"Rules": "rules", "History": "history"}
        return tabs | ({"Organise": "organise"} if caller.is_organiser else {})

    def run_due(self, now: datetime, *, was_off: bool) -> None:
        """For a game with deadlines."""
        return

    def rules_details(self, competition: "Competition") -> dict[str, Any]:
        """More context for the game's rules.html."""
        return {}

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
    def rules_changed(self, write: "Write") -> None:
        """Makes whatever is under way follow the new settings."""

    @abstractmethod
    def bring_into_line(self, entrant: "Entrant") -> None:
        """Makes the models say what the book says."""

    @abstractmethod
    def verify(self, competition: "Competition") -> Iterator[str]:
        """Each way in which the models and the books disagree."""

    @abstractmethod
    def play_demo(self, caller: "Caller", *, teams: int, rounds: int) -> Iterator[int]:
        """Yields the number of each round as it ends."""


GAMES: dict[str, Game] = {}
