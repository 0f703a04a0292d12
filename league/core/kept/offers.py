"""Offering someone their kept teams, on a page that creates a team."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from django.http import HttpRequest

from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.kept.bringing import found_and_bring
from league.core.models import Action, Entrant, KeptTeam
from league.core.web.params import ParamsForm, PickField

Found = Callable[[Caller], list[Action]]


class Offer:
    """Goes to the page as `offer`. The one that is `chosen` is named in the address."""

    def __init__(self, request: HttpRequest, caller: Caller) -> None:
        self.competition, self.builder = caller.competition, game_of(caller.competition).builder
        theirs = KeptTeam.objects.filter(user=caller.user, game=self.competition.game)
        self.teams = list(theirs) if caller.user and "for-another" not in request.GET else []
        asked = ParamsForm(request.GET, kept=PickField({each.pk: each for each in self.teams}))
        self.chosen: KeptTeam | None = asked.get("kept")

    @cached_property
    def initial(self) -> dict[str, Any]:
        if not (self.chosen and self.builder):
            return {}
        own = self.builder.initial(self.competition, self.chosen.details)
        return {"name": self.chosen.name, "colour": self.chosen.colour, **own}

    @property
    def cautions(self) -> list[str]:
        if not (self.chosen and self.builder):
            return []
        called, told = self.competition.words, []
        rivals = self.competition.entrants.filter(is_disbanded=False).values_list("name", flat=True)
        if self.chosen.name.casefold() in map(str.casefold, rivals):
            told.append(
                f"This {called.competition} already has {called.an_entrant} called {self.chosen}, "
                "so yours needs another name here."
            )
        return [*told, *self.builder.cautions(self.competition, self.chosen.details)]

    def around(self, found: Found) -> Found:
        """The game's own action, and then whatever the chosen team brings."""
        return partial(found_and_bring, found=found, kept_id=self.chosen.pk) if self.chosen else found


def still_to_bring(caller: Caller, entrant: Entrant) -> list[KeptTeam]:
    """Its coach's kept teams, unless it was made from one."""
    if not caller.coaches(entrant):
        return []
    theirs = list(KeptTeam.objects.filter(user=caller.user, game=caller.competition.game))
    return [] if theirs and entrant.kept_teams.exists() else theirs
