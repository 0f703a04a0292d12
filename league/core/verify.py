from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from django.db import transaction

from league.core.models import Action, Competition, Entrant

E = TypeVar("E", bound=Entrant)
T = TypeVar("T")


def verify(competition: Competition) -> list[str]:
    """Each way in which what pages show differs from what the journal says."""
    with transaction.atomic():
        competition = Competition.objects.select_for_update().get(pk=competition.pk)
        return [*_wrongly_live(competition), *competition.plays.verify(competition)]


def void_actions(competition: Competition) -> set[int]:
    voiding = Action.voids.through.objects.filter(from_action__competition=competition)
    voided: set[int] = set()
    # An action only voids earlier ones, so the newest first settles each before it is asked about.
    for by, of in voiding.order_by("-from_action_id").values_list("from_action_id", "to_action_id"):
        if by not in voided:
            voided.add(of)
    return voided


def _wrongly_live(competition: Competition) -> list[str]:
    voided = void_actions(competition)
    marked = set(competition.actions.filter(is_live=False).values_list("id", flat=True))
    return [f"action {id} should be {'void' if id in voided else 'live'}" for id in sorted(voided ^ marked)]


def against_book(row: E, fold: Callable[[E], T], compare: Callable[[E, T], Iterator[str]]) -> Iterator[str]:
    try:
        in_the_book = fold(row)
    except (LookupError, ValueError) as error:
        yield f"{row}: the book cannot be folded: {error!r}"
    else:
        yield from compare(row, in_the_book)


def differences(
    row: Entrant, shown: Mapping[str, Any], folded: Mapping[str, Any], *, members: str
) -> Iterator[str]:
    """Each figure of `folded` that the models show otherwise. `members` names its players or units."""
    compared = [(name, shown[name], value) for name, value in folded.items() if name != members]
    ours, theirs = shown[members], folded[members]
    for id, member in (ours | theirs).items():
        if id in ours and id in theirs:
            compared += [
                (f"{name} of {member}", vars(ours[id])[name], value) for name, value in vars(member).items()
            ]
        else:
            yield f"{row}: {member} is in the {'book' if id in theirs else 'models'} only"
    for what, in_models, in_book in compared:
        if in_models != in_book:
            yield f"{row}: {what} is {in_models!r} in the models and {in_book!r} in the book"
