"""What lies ahead of one person in one competition: their tasks, and their teams' next matches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.utils.formats import date_format

from league.core.game.tasks import Task
from league.core.models import Competition, Entrant


@dataclass(frozen=True)
class Fixture:
    """A match or a battle that is still to be played. It holds no rows, so that it can be cached."""

    url: str
    home_id: int
    away_id: int
    occasion: str
    # In the competition's time zone.
    starts: datetime | date | None = None
    table_number: int | None = None

    @property
    def day(self) -> date | None:
        return self.starts.date() if isinstance(self.starts, datetime) else self.starts

    @property
    def when(self) -> str:
        form = "D j M, H:i" if isinstance(self.starts, datetime) else "l j F"
        return date_format(self.starts, form) if self.starts else ""

    def concerns(self, task: Task) -> bool:
        return (task.about or task.url).startswith(self.url)


@dataclass(frozen=True)
class Agenda:
    tasks: Sequence[Task] = ()
    fixtures: Sequence[Fixture] = ()
    # When the clock alone will next change a task.
    until: datetime | None = None


@dataclass(frozen=True)
class Card:
    """A fixture as a page draws it, with the tasks that lead up to it."""

    fixture: Fixture
    home: Entrant
    away: Entrant
    tasks: Sequence[Task]
    is_pressing: bool


@dataclass(frozen=True)
class Layout:
    """An agenda set out on a page, with the most pressing task at the top and no task twice."""

    competition: Competition
    cards: Sequence[Card]
    other_tasks: Sequence[Task]

    @property
    def leads_with_a_task(self) -> bool:
        if any(card.is_pressing for card in self.cards):
            return False
        return not self.cards or any(task.is_pressing for task in self.other_tasks)


def lay_out(agenda: Agenda, competition: Competition, entrants: Mapping[int, Entrant]) -> Layout:
    cards, left = [], list(agenda.tasks)
    first = next((task for task in left if task.is_pressing), None)
    for fixture in agenda.fixtures:
        # A write may land between two queries, so a fixture can name a team that was not read.
        if (home := entrants.get(fixture.home_id)) and (away := entrants.get(fixture.away_id)):
            its = [task for task in left if fixture.concerns(task)]
            left = [task for task in left if task not in its]
            cards.append(Card(fixture, home, away, its, is_pressing=first in its))
    return Layout(competition, sorted(cards, key=lambda card: not card.is_pressing), left)
