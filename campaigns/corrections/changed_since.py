"""A battle stays as it was played, so its page says where a correction has since changed what led to it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F

from campaigns.journal.spoils import Book
from campaigns.models import Battle
from league.core.models import Correction
from rules.grunt.army import Army
from rules.grunt.book import fold
from rules.grunt.entries import Marched, MarchedV3
from rules.grunt.story import tell_changes
from rules.results import Side


@dataclass(frozen=True)
class ChangedSince:
    changes: list[str]
    corrections: list[Correction]


def marches(book: Book) -> dict[UUID, int]:
    """The place of each battle that the army has set up, in order."""
    return {entry.battle: step.place for step in book for entry in step.entries if isinstance(entry, Marched)}


def _as_it_marched(book: Book, place: int) -> Army:
    """With any kit that it paid for on setting out."""
    *before, marched = (entry for step in book if step.place <= place for entry in step.entries)
    army = fold(before)
    if isinstance(marched, MarchedV3):
        army.kit = dict(Counter(army.kit) + Counter(marched.bought))
        army.money -= marched.price
    return army


def changed_since(battle: Battle, books: Mapping[Side, Book]) -> ChangedSince | None:
    """Of the sides whose books are given."""
    place = next((marches(book).get(battle.uuid) for book in books.values()), None)
    if place is None:
        return None
    actions = battle.competition.actions
    since = list(
        actions.filter(
            verb="correct",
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
            army = _as_it_marched(book, place)
            if told := tell_changes(battle.forces[side], army):
                changes += told
                corrections |= {made.pk: made for done in theirs if (made := done.correction)}
    for correction in corrections.values():
        correction.competition = battle.competition
    return ChangedSince(changes, [corrections[id] for id in sorted(corrections)]) if changes else None
