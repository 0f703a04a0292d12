"""A league's own arms and values."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q

from league.core.competitions.game_data import copy_content
from league.core.journal.action import action
from league.core.journal.write import Write
from league.core.models import Competition
from league.core.text import clean_name
from league.grind.models import Arm, Steamjack
from league.grind.queries import read_seeds
from rules.refusal import Refusal


def plant(league: Competition) -> None:
    if league.previous:
        copy_content([Arm], of=league.previous, to=league)
        return
    arms = [Arm(competition=league, **seed) for seed in read_seeds("arms")["arms"]]
    for arm in arms:
        arm.as_seeded = arm.facts()
    Arm.objects.bulk_create(arms)


@action("save_arm")
def save_arm(write: Write, *, values: Mapping[str, Any], arm: Arm | None = None) -> None:
    """With no `arm`, it is a new one."""
    write.require_organiser()
    row, before = arm or Arm(competition=write.competition), arm.facts() if arm else {}
    called, was = str(row), {name: getattr(row, name) for name in Arm.editable}
    for name in set(Arm.editable) & set(values):
        setattr(row, name, values[name])
    row.name, row.summary = clean_name(row.name, "The name"), " ".join(row.summary.split())
    row.inferred = [name for name in row.inferred if getattr(row, name) == was[name]]
    if row.name.casefold() in map(
        str.casefold, write.competition.arms.exclude(pk=row.pk or 0).values_list("name", flat=True)
    ):
        raise Refusal(f"This league has an arm called {row.name} already.")
    if (
        arm
        and row.chassis != was["chassis"]
        and Steamjack.objects.filter(Q(left=arm) | Q(right=arm)).exists()
    ):
        raise Refusal(
            f"A {was['chassis']} carries the {called}, so its chassis cannot change. Add another arm."
        )
    try:
        row.full_clean()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    row.save()
    if not arm:
        write.record(f"Added the arm {row}.")
    elif changes := [
        f"{label} from {before[label]} to {now}" for label, now in row.facts().items() if now != before[label]
    ]:
        write.record(f"Changed the {called}: {'; '.join(changes)}.")
