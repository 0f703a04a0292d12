"""A battle stays as it was played, so its page says where a correction has since changed what led to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F

from campaigns.models import Battle
from campaigns.spoils import Book
from league.core.corrections import correct
from league.core.models import Correction
from rules.grunt.book import fold
from rules.grunt.entries import Marched
from rules.grunt.story import tell_changes
from rules.results import Side


@dataclass(frozen=True)
class Overtaken:
    changes: list[str]
    corrections: list[Correction]


def marches(book: Book) -> dict[UUID, int]:
    """The place of each battle that the army has set up, in order."""
    return {entry.battle: step.place for step in book for entry in step.entries if isinstance(entry, Marched)}


def overtaken(battle: Battle, books: Mapping[Side, Book]) -> Overtaken | None:
    """Of the sides whose books are given."""
    place = next((marches(book).get(battle.uuid) for book in books.values()), None)
    if place is None:
        return None
    actions = battle.competition.actions
    since = list(
        actions.filter(
            verb=correct.__name__,
            is_live=True,
            place__gt=place,
            entrants__in=[battle.armies[side].pk for side in books],
            correction__in=actions.filter(voids__place__lt=place).values("correction"),
        )
        # A correction and its undoing cancel out, if both came after the battle.
        .exclude(
            correction__undoes__in=actions.filter(place__gt=place, correction__isnull=False).values(
                "correction"
            )
        )
        .annotate(army=F("entrants"))
        .select_related("correction")
    )
    changes: list[str] = []
    corrections: dict[int, Correction] = {}
    for side, book in books.items():
        if theirs := [done for done in since if done.army == battle.armies[side].pk]:
            army = fold(entry for step in book if step.place < place for entry in step.entries)
            if told := tell_changes(battle.forces[side], army):
                changes += told
                corrections |= {done.pk: done.correction for done in theirs if done.correction}
    for correction in corrections.values():
        correction.competition = battle.competition
    return Overtaken(changes, [corrections[id] for id in sorted(corrections)]) if changes else None
