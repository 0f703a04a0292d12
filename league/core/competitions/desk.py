"""The organiser's desk: all that is missing, overdue, disputed or half-finished."""

from collections.abc import Iterator

from league.core.corrections.appeals import open_appeals
from league.core.game.interface import game_of
from league.core.game.tasks import Button, Matter, Pile, Task
from league.core.journal.write import Caller
from league.core.models import Competition, Webhook
from rules import words

# The first tries are seconds apart, and a short break in the line needs nobody.
TRIES_BEFORE_TELLING = 3
# Until the organiser asks for the rest.
MOST_IN_A_PILE = 40


def piles(competition: Competition) -> dict[Pile, list[Matter]]:
    matters = (
        []
        if competition.has_ended
        else [*_appeals(competition), *game_of(competition).format.desk(competition)]
    )
    matters += _discord(competition)
    return {pile: its for pile in Pile if (its := [each for each in matters if each.pile == pile])}


def _appeals(competition: Competition) -> Iterator[Matter]:
    for appeal in open_appeals(competition):
        buttons = [
            Button("Correct it", game_of(competition).corrections.url(competition, appeal.action)),
            Button("Let it stand", competition.url("let-stand"), {"appeal": appeal.pk}),
        ]
        title = f"{appeal.entrant} ask for a correction"
        yield Matter(Pile.DISPUTED, title, f"{appeal.action} They say: “{appeal.reason}”", buttons)


def _discord(competition: Competition) -> Iterator[Matter]:
    if (webhook := Webhook.objects.filter(competition=competition).first()) is None:
        return
    url = competition.url("discord")
    if webhook.stopped_because:
        buttons = [Button("Give a new address", url)]
        yield Matter(Pile.OVERDUE, "Posting to Discord has stopped", webhook.stopped_because, buttons)
        return
    posts, buttons = webhook.posts.defer("content"), [Button("See the posts", url)]
    waiting, failed = posts.filter(has_failed=False), posts.filter(has_failed=True)
    if (first := waiting.first()) and first.tries >= TRIES_BEFORE_TELLING:
        title = f"{words.count(waiting.count(), 'post')} cannot get through to Discord"
        yield Matter(Pile.OVERDUE, title, f"{first.trouble} Touchline is still trying.", buttons)
    if last := failed.last():
        title = f"{words.count(failed.count(), 'post')} did not reach Discord"
        yield Matter(Pile.OVERDUE, title, last.trouble, buttons)


def appeal_tasks(caller: Caller) -> list[Task]:
    if not caller.is_organiser:
        return []
    first = (
        open_appeals(caller.competition).order_by("id").values_list("entrant__name", "action__summary")[:1]
    )
    return [
        Task(f"{name} ask for a correction", summary, "Open the to-do list", caller.competition.url("desk"))
        for name, summary in first
    ]
