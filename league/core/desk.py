"""The organiser's desk: all that is missing, overdue, disputed or half-finished."""

from collections.abc import Iterator

from league.core.games import Button, Matter, Pile, Task
from league.core.models import Competition
from league.core.past_steps import open_appeals
from league.core.prepared import Prepared
from league.core.write import Caller


def piles(competition: Competition) -> dict[Pile, list[Matter]]:
    matters = [] if competition.has_ended else [*_appeals(competition), *competition.plays.desk(competition)]
    return {pile: its for pile in Pile if (its := [each for each in matters if each.pile == pile])}


def _appeals(competition: Competition) -> Iterator[Matter]:
    for appeal in open_appeals(competition):
        buttons = [
            Button("Correct it", competition.plays.correction_url(competition, appeal.action)),
            Button("Let it stand", competition.url("let-stand"), {"appeal": appeal.pk}),
        ]
        title = f"{appeal.entrant} ask for a correction"
        yield Matter(Pile.DISPUTED, title, f"{appeal.action} They say: “{appeal.reason}”", buttons)


_FIRST_APPEAL = Prepared(lambda id: open_appeals(id)[:1])


def appeal_tasks(caller: Caller) -> list[Task]:
    if not caller.is_organiser or not (appeal := _FIRST_APPEAL.first(caller.competition.pk)):
        return []
    title = f"{appeal.entrant} ask for a correction"
    return [Task(title, appeal.action.summary, "Open the desk", caller.competition.url("desk"))]
