"""What the shared layers need of a game. Each game's app registers one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from league.core.house_rules import Setting, read_settings

if TYPE_CHECKING:
    from league.core.models import Competition, Entrant
    from league.core.write import Caller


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

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return read_settings(self.key)

    @abstractmethod
    def start_url(self) -> str:
        """Where a new competition is started."""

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
    def bring_into_line(self, entrant: "Entrant") -> None:
        """Makes the models say what the book says."""

    @abstractmethod
    def verify(self, competition: "Competition") -> Iterator[str]:
        """Each way in which the models and the books disagree."""

    @abstractmethod
    def play_demo(self, caller: "Caller", *, teams: int, rounds: int) -> Iterator[int]:
        """Yields the number of each round as it ends."""


GAMES: dict[str, Game] = {}
