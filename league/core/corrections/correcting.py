"""Changing the past, after a preview of all that would follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from uuid import UUID

from django.db.models import Max

from league.core.corrections import rows
from league.core.corrections.knock_ons import put_book_right
from league.core.corrections.previews import Preview, changes_between, require_agreed
from league.core.game.interface import game_of
from league.core.journal.action import action
from league.core.journal.write import Write
from league.core.models import Action, Correction, Entrant
from league.core.text import clean_note


@dataclass(frozen=True, kw_only=True)
class Change:
    """`make` calls the one action that makes it, which touches only these entrants' books and these rows."""

    title: str
    entrants: Sequence[Entrant]
    make: Callable[[Write], object]
    subject: UUID | None = None
    plain_rows: Sequence[rows.Address] = field(default_factory=list)
    undoes: Correction | None = None
    # For a change to one step, how that reads now.
    step: str = ""


@action("correct")
def correct(write: Write, *, change: Change, reason: str, keep: Mapping[int, bool], previewed: str) -> None:
    """Raises Unseen, with the preview, unless `previewed` is its digest and `keep` answers all its choices.

    `keep` says by place whether a step that is short of cash or XP stays, with that written off.
    """
    write.require_organiser()
    competition, game, entrants = write.competition, game_of(write.competition), change.entrants
    latest = competition.actions.filter(entrants__in=entrants).aggregate(Max("id"))
    figures, before = (
        game.format.figures(competition, entrants, change.subject),
        list(map(rows.snapshot, change.plain_rows)),
    )
    correction = write.correction = Correction.objects.create(
        competition=competition, subject=change.subject, title=change.title, undoes=change.undoes
    )
    void = list(
        competition.actions.filter(entrants__in=entrants, is_step=True, is_live=False).values_list(
            "pk", flat=True
        )
    )
    # A first look is always rolled back, and need not pay for this.
    follow = game.corrections.watch(entrants if previewed else ())
    change.make(write)
    the_step = [("The step", "It reads", change.step, _as_changed(write.recorded[0]))] if change.step else []
    knock_ons = [each for entrant in entrants for each in put_book_right(write, entrant, keep)]
    # Undoing the correction must not void what the game does about it, so that is no part of it.
    write.correction, made = None, len(write.recorded)
    notes = list(game.corrections.corrected(write, entrants))
    back = competition.actions.filter(pk__in=void, is_live=True).order_by("place")
    preview = Preview(
        the_step + changes_between(figures, game.format.figures(competition, entrants, change.subject)),
        knock_ons,
        notes=[
            *(f"Stands again: {each}" for each in back),
            *(each.summary for each in write.recorded[made:]),
            *notes,
        ],
        basis=latest,
    )
    require_agreed(preview, previewed)
    follow()

    correction.reason = clean_note(reason, "The reason")
    correction.changes, correction.knock_ons = preview.changes, list(map(asdict, knock_ons))
    correction.rows = [
        {"where": where, "before": was, "after": rows.snapshot(where)}
        for where, was in zip(change.plain_rows, before, strict=True)
    ]
    correction.save()
    write.correction = correction
    write.record(f"{change.title}: “{correction.reason}”", *entrants, subject=change.subject)


def _as_changed(done: Action) -> str:
    return done.summary if done.entries.exists() else "withdrawn"
