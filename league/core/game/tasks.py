from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from league.core.game.confirmations import Confirmation


@dataclass(frozen=True)
class Task:
    """Something for this person to do next. With no button, it is something to wait for."""

    title: str
    detail: str = ""
    button: str = ""
    url: str = ""
    is_optional: bool = False
    # In place of the usual heading.
    label: str = ""
    # It can be the main button, but nobody is waiting for it.
    is_suggestion: bool = False
    # The address of the match that it leads up to, if its own is not under that one.
    about: str = ""
    # In place of the title and detail on that match's card, which says who plays, when and where.
    prompt: str = ""
    # In place of the button.
    confirmation: Confirmation | None = None

    @property
    def is_pressing(self) -> bool:
        return bool(self.button) and not self.is_optional

    @property
    def is_owed(self) -> bool:
        """Whether the masthead counts it."""
        return self.is_pressing and not self.is_suggestion


def in_order(tasks: Iterable[Task]) -> list[Task]:
    """The most pressing first, and each once: both sides of a match can be one person's to look after."""
    once: dict[str, Task] = {}
    for task in tasks:
        once.setdefault(task.url or task.title, task)
    return sorted(once.values(), key=lambda task: (task.is_optional, not task.button, not task.confirmation))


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
