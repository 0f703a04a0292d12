"""What a game has to tell a chat channel, a calendar or one coach. All of it is plain text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from league.core.models import Action, Competition, Entrant, Topic


@dataclass(frozen=True)
class Story:
    title: str
    lines: Sequence[str]
    path: str


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """How a match or battle stands. Its `gist` changes only when the result does, and is empty with none."""

    subject: UUID
    gist: str
    occasion: str
    told: str
    path: str


@dataclass(frozen=True, kw_only=True)
class Deadline:
    """`key` stays the same when it moves. `owed` gives a line for each thing that is still to be done."""

    competition: Competition
    round_number: int
    key: str
    at: datetime
    title: str
    path: str
    owed: Callable[[], Sequence[str]]
    # Each team that has something to do by then, with a line that says what.
    owed_by: Callable[[], Iterable[tuple[Entrant, str]]] = tuple


@dataclass(frozen=True, kw_only=True)
class Alert:
    """Something for an entrant's coach to be told, once. Its `key` changes only if it is news again."""

    topic: Topic
    entrant: Entrant
    key: str
    title: str
    detail: str
    path: str
    # The match or battle that it is about.
    subject: UUID | None = None
    # When it will be too late to act on it.
    until: datetime | None = None


@dataclass(frozen=True)
class Piece:
    """Something on the News page, which its template gets as `item`. The newest has the highest `place`."""

    place: float
    template: str
    item: object


class News(ABC):
    # What is posted, for the organiser's page.
    covers: str

    @abstractmethod
    def verdicts(self, competition: Competition, subjects: Collection[UUID] | None) -> Iterable[Verdict]:
        """Of those matches or battles, or with None, of them all."""

    def stories(self, competition: Competition, done: Sequence[Action]) -> Iterable[Story]:
        """Whatever else one request's actions brought about."""
        return ()

    def alerts(self, competition: Competition, subjects: Collection[UUID]) -> Iterable[Alert]:
        """All that are true now of those matches or battles, and all that are about none."""
        return ()

    def pieces(self, competition: Competition, *, most: int) -> Iterable[Piece]:
        """For the News page, beside the organisers' own. Only the newest `most` are needed."""
        return ()

    def deadlines(self, competitions: Sequence[Competition]) -> Iterable[Deadline]:
        """Those that anyone could be reminded of."""
        return ()
