from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from league.core.game.interface import game_of
from league.core.journal.voiding import void_actions
from league.core.models import Competition, Entrant
from league.core.system.locks import snapshot

E = TypeVar("E", bound=Entrant)
T = TypeVar("T")


def verify(competition: Competition) -> list[str]:
    """Each way in which what pages show differs from what the journal says."""
    with snapshot():
        # It may have been changed, or deleted, since it was read.
        now = Competition.objects.filter(pk=competition.pk).first()
        return [*_wrongly_live(now), *game_of(now).verify(now)] if now else []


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
