"""One person's competitions, teams and next matches, for the pages that are about all of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from django.db.models import Q

from league.core.competitions.waiting import Waiting
from league.core.game.agenda import Agenda, Card, lay_out
from league.core.game.tasks import Task
from league.core.models import Competition, Entrant


@dataclass(frozen=True)
class OwnGame:
    competition: Competition
    is_organiser: bool
    entrants: Sequence[Entrant]
    tasks: Sequence[Task]
    cards: Sequence[Card]

    @property
    def owed(self) -> list[Task]:
        return [task for task in self.tasks if task.is_owed]

    def beside(self, shown: Card | None) -> "OwnGame":
        """Without what that card has already, and without a card that a task stands for."""
        tasks = [task for task in self.tasks if not (shown and task in shown.tasks)]
        cards = [
            card for card in self.cards if card is not shown and not any(task.prompt for task in card.tasks)
        ]
        return replace(self, tasks=tasks, cards=cards)


class OwnGames:
    def __init__(self, waiting: Waiting) -> None:
        self.waiting = waiting

    @cached_property
    def competitions(self) -> dict[int, Competition]:
        """By id, with the one where something last happened first."""
        parts = self.waiting.parts
        rows = sorted(
            Competition.objects.filter(pk__in=parts).defer("settings"),
            key=lambda each: parts[each.pk].last_action_at or each.created_at,
            reverse=True,
        )
        return {each.pk: each for each in rows}

    @property
    def one_offs(self) -> list[Competition]:
        return [each for each in self.competitions.values() if not each.is_listed]

    @cached_property
    def running(self) -> list[OwnGame]:
        """Those where something is owed come first."""
        return sorted(
            (each for each in self._listed if not each.competition.has_ended), key=lambda each: not each.owed
        )

    @property
    def finished(self) -> list[OwnGame]:
        return [each for each in self._listed if each.competition.has_ended]

    @property
    def owing(self) -> list[OwnGame]:
        return [each for each in self.running if each.owed]

    @cached_property
    def next_match(self) -> Card | None:
        """The one with the earliest date. Of those with none, it is in the first competition."""
        cards = [card for each in self.running for card in each.cards]
        return min(cards, key=lambda card: card.fixture.day or date.max, default=None)

    @property
    def under_the_next_match(self) -> list[OwnGame]:
        return [each.beside(self.next_match) for each in self.running]

    @cached_property
    def _listed(self) -> list[OwnGame]:
        theirs = defaultdict(list)
        for entrant in self._entrants.values():
            if entrant.slug in self.waiting.parts[entrant.competition_id].entrants:
                theirs[entrant.competition_id].append(entrant)
        found = []
        for id, competition in self.competitions.items():
            if competition.is_listed:
                agenda, organises = (
                    self.waiting.agendas.get(id, Agenda()),
                    self.waiting.parts[id].is_organiser,
                )
                cards = lay_out(agenda, competition, self._entrants).cards
                found.append(OwnGame(competition, organises, theirs[id], agenda.tasks, cards))
        return found

    @cached_property
    def _entrants(self) -> dict[int, Entrant]:
        """Their own, and their next opponents."""
        fixtures = [each for agenda in self.waiting.agendas.values() for each in agenda.fixtures]
        playing = {id for each in fixtures for id in (each.home_id, each.away_id)}
        rows = Entrant.objects.filter(
            Q(coach=self.waiting.user) | Q(pk__in=playing), competition__in=list(self.competitions)
        )
        for entrant in rows:
            entrant.competition = self.competitions[entrant.competition_id]
        return {entrant.pk: entrant for entrant in rows}
