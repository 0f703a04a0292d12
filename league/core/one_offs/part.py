"""What a game provides so that two friends can play it once, outside any league."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from league.core.journal.write import Caller, Write
from league.core.models import Competition, Entrant

# What a one-off answers on in any game.
ROUTES = frozenset(
    [
        *("one-off", "rematch", "delete-one-off"),
        *("more", "history", "reference", "odds-of", "edit-entrant", "print-entrant"),
        *("poster", "match-poster"),
    ]
)


@dataclass(frozen=True)
class Contest:
    """A one-off's match or battle, as the shared pages see it. Until it is over, it has no `result`."""

    home: Entrant
    away: Entrant
    url: str
    scoresheet_url: str
    report_url: str
    has_begun: bool
    result: str

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"


class OneOffs(ABC):
    # What the game calls one, and the button that starts it.
    noun = "match"
    button = "Kick off"
    # Said under the choice of sides.
    note = ""
    # Where it differs from the game's default rules.
    settings: Mapping[str, str] = {}
    # The kinds that the two sides start as.
    defaults: tuple[str, str]

    @abstractmethod
    def kinds(self) -> Mapping[str, Sequence[str]]:
        """The names of the ready sides, under their headings."""

    def kind_of(self, details: Mapping[str, str]) -> str:
        """That of a kept team, which gives it whatever it lacks."""
        return self.defaults[0]

    @abstractmethod
    def found(self, write: Write, *, kind: str, name: str, colour: str, is_mine: bool) -> None: ...

    def kind_like(self, entrant: Entrant) -> str:
        """That of a side which is to have a rematch."""
        return self.defaults[0]

    @abstractmethod
    def follow(self, write: Write, entrant: Entrant, like: Entrant) -> None:
        """For a rematch, makes it what `like` was when the last match began."""

    def equip(self, write: Write, entrant: Entrant, kind: str) -> None:
        """Makes it ready to play, if what it brought has not."""
        return

    @abstractmethod
    def begin(self, write: Write, home: Entrant, away: Entrant) -> None:
        """Makes the match, and starts it unless something has to come first."""

    @abstractmethod
    def contests(self, competitions: Sequence[Competition]) -> dict[int, Contest]:
        """By competition id, in one query."""

    @abstractmethod
    def details(self, caller: Caller, contest: Contest) -> dict[str, Any]:
        """The context for the game's one_off.html."""
