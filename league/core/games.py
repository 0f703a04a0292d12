"""What the shared layers need of a game. Each game's app registers one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from league.core.house_rules import Setting, read_settings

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


class Game(ABC):
    key: str
    name: str
    # The only routes that an unlisted competition answers on.
    unlisted_routes: frozenset[str] = frozenset()

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return read_settings(self.key)

    @abstractmethod
    def starts(self, user: "User") -> dict[str, str]:
        """What this person can start, and where."""

    @abstractmethod
    def tabs(self, caller: "Caller") -> dict[str, str]:
        """The name and route of each of a competition's main pages."""

    @abstractmethod
    def run_due(self, now: datetime, *, was_off: bool) -> None: ...

    @abstractmethod
    def url(self, competition: "Competition") -> str: ...

    @abstractmethod
    def entry_url(self, competition: "Competition") -> str:
        """Where a new member enters a team or an army."""

    @abstractmethod
    def tasks(self, caller: "Caller") -> list[Task]:
        """The most pressing first."""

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
