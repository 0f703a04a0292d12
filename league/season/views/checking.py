"""Changing fixtures from a page, with a preview where that would cost anyone anything."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from league.core.journal.write import Caller, Write
from league.core.models import Action
from league.core.web.previews import (
    with_preview,
)
from league.season.actions import attendance
from league.season.actions.dropped_work import FIXTURES_CHANGED, after_a_preview
from league.season.models import Team

CHECK_PAIRINGS = "season/check_pairings.html"


@dataclass(frozen=True)
class Question:
    """What a preview's button says, and the page that it is a step from."""

    button: str
    back: str


def checked(
    request: HttpRequest,
    caller: Caller,
    change: Callable[[Write], object],
    question: Question,
    *,
    then: Callable[[list[Action]], str] | str = "",
    replaces: Q | None = None,
    is_secret: bool = False,
) -> HttpResponse:
    """The preview, or once it is done a redirect: back, or to `then`. Raises any other refusal."""

    def act(previewed: str) -> list[Action]:
        done = after_a_preview(
            caller, change=change, previewed=previewed, replaces=replaces, is_secret=is_secret
        )
        return [each for each in done if each.verb != FIXTURES_CHANGED]

    return with_preview(request, caller, act, CHECK_PAIRINGS, then=then or question.back, question=question)


def founding(request: HttpRequest, caller: Caller, found: Callable[[Write], object]) -> HttpResponse:
    """`found` is the game's own action."""

    def join(write: Write) -> None:
        found(write)
        attendance.follow_the_teams(write)

    return checked(
        request,
        caller,
        join,
        Question("Create the team", caller.competition.get_absolute_url()),
        then=lambda done: Team.objects.get(actions=done[0]).get_absolute_url(),
    )
