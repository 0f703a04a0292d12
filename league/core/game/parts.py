"""The parts of a game. Every game has a Format, and may have any of the others."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any
from uuid import UUID

from django import forms

from league.core.corrections.previews import Figures
from league.core.game.agenda import Agenda
from league.core.game.calendars import Calendars
from league.core.game.odds import Figure, OddsForm
from league.core.game.played import Played
from league.core.game.settings import Value
from league.core.game.tasks import Matter, Task
from league.core.journal.write import Caller, Write
from league.core.models import Action, Competition, Entrant, User


class Format(ABC):
    """How its competitions are run: as a league, or as a campaign."""

    calendars: Calendars

    @abstractmethod
    def tabs(self, caller: Caller) -> dict[str, str]:
        """The name and route of each of its own main pages. The first three are in the bar."""

    @abstractmethod
    def organiser_links(self, competition: Competition) -> dict[str, str]:
        """The buttons at the top of the organiser's page."""

    @abstractmethod
    def tasks(self, caller: Caller) -> list[Task]: ...

    @abstractmethod
    def agenda(self, caller: Caller) -> Agenda:
        """Their tasks, with their next matches."""

    @abstractmethod
    def desk(self, competition: Competition) -> Iterable[Matter]: ...

    @abstractmethod
    def why_not_disband(self, caller: Caller, entrant: Entrant) -> str: ...

    @abstractmethod
    def figures(self, competition: Competition, entrants: Sequence[Entrant], subject: UUID | None) -> Figures:
        """All that a correction to that match, or to those entrants' books, could change."""

    @abstractmethod
    def table_figures(self, competition: Competition) -> Figures:
        """All that a change of rules can alter of what has been played."""

    @abstractmethod
    def occasions(self, competition: Competition, subjects: Collection[UUID]) -> dict[UUID | None, str]:
        """When each of those matches was, in a word or two."""

    @abstractmethod
    def played(self, competitions: Sequence[Competition]) -> list[Played]:
        """The results that count for their coaches, in a few queries however many there are."""

    @abstractmethod
    def honours(self, entrants: Sequence[Entrant]) -> Mapping[int, list[str]]:
        """What each has won, by its id."""

    def recount(self, write: Write) -> int:
        """Puts played matches under today's rules, and gives how many were under others."""
        return 0

    def entered(self, write: Write, entrant: Entrant) -> None:
        """It has just been saved, and can still be refused."""
        return

    def entrants_changed(self, write: Write) -> None:
        """One may have withdrawn or come back, which can still be refused."""
        return

    def followed(self, caller: Caller, last: Competition) -> None:
        """The caller's competition has just been started from `last`, and has its entrants."""
        return

    def reopened(self, write: Write) -> None:
        """Takes back whatever ending it handed out."""
        return

    def catch_up(self, competition: Competition) -> None:
        """After an upgrade or a load, stores what an earlier release did not work out as it ended."""
        return

    def disbanded(self, write: Write, entrant: Entrant) -> None:
        """Takes it out of whatever was planned for it."""
        return

    def run_due(self, game: str, now: datetime, *, was_off: bool) -> None:
        """Meets the format's own deadlines, in the competitions of that game."""
        return


class Events:
    """For a game that must answer to what happens in a competition. By default it does nothing."""

    def check_settings(self, competition: Competition, wanted: Mapping[str, Value]) -> None:
        """Refuses settings that cannot hold together. A new competition is not yet saved."""

    def started(self, competition: Competition) -> None:
        """Gives a new competition its own copy of the game data."""

    def rules_changed(self, write: Write) -> None:
        """Makes whatever is under way follow the new settings."""

    def renamed(self, write: Write, entrant: Entrant) -> None:
        """It can refuse the new name, which is saved already."""

    def coach_left(self, write: Write, entrant: Entrant) -> None:
        """Ends whatever its last coach left standing in its name."""

    def arrived(self, write: Write) -> str:
        """It has been loaded from an archive, with no accounts and no secrets. Says what that changes."""
        return ""

    def clear_secrets(self, write: Write, user: User) -> str:
        """Removes what only that member could read. Its sentence must not say whether there was any."""
        return ""

    def run_due(self, now: datetime, *, was_off: bool) -> None:
        """Meets the deadlines that have passed."""


@dataclass(frozen=True)
class Revision:
    """What can be said otherwise about a past step, and the entries that the answers make."""

    fields: dict[str, forms.Field]
    entries: Callable[[Mapping[str, Any]], Sequence[Any]]


class Corrections:
    """How the past is corrected in a game that keeps books."""

    # The verbs of an organiser's adjustments, and of reports that have no dispute of their own.
    adjustments: frozenset[str] = frozenset()
    reports: frozenset[str] = frozenset()

    def url(self, competition: Competition, done: Action) -> str:
        """Where an organiser corrects it."""
        return competition.url("past-step", done.pk)

    def revision(self, entrant: Entrant, before: Any, entries: Sequence[Any]) -> Revision | None:
        """For a step of those entries, taken when the book folded to `before`."""
        return None

    def headline(self, entrant: Entrant, state: Any) -> str:
        """The one figure that sums up `state`, a fold of its book."""
        return ""

    def watch(self, entrants: Sequence[Entrant]) -> Callable[[], None]:
        """Before a correction. What it gives is called after, to make stored figures of the past follow."""
        return lambda: None

    def watch_step(self, entrant: Entrant) -> Callable[[], None]:
        """The same for undoing a step, which a correction may have left owing."""
        return lambda: None

    def corrected(self, write: Write, entrants: Sequence[Entrant]) -> Iterable[str]:
        """Makes whatever is under way follow a correction to their past, and says what it does not reach."""
        return ()


@dataclass(frozen=True)
class Odds:
    # Each kind of roll, by its name in addresses.
    forms: Mapping[str, type[OddsForm]]
    # An entrant's own figures and its next opponent's, under their names.
    figures: Callable[[Entrant], dict[str, list[Figure]]]
    settings: Callable[[Entrant], Mapping[str, Any]] = attrgetter("competition.settings")
