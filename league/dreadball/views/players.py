from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.books import live_entries
from league.core.forms import NameField
from league.core.responses import announce, page, posted, refusals
from league.core.write import Caller
from league.dreadball.actions.roster import rename_players
from league.dreadball.book import BOOKS
from league.dreadball.present import present
from league.dreadball.views.teams import cards
from league.season.models import Match, Team
from league.season.routes import team_for_its_coach, team_for_readers
from rules.dreadball import story
from rules.dreadball.entries import Shirt
from rules.dreadball.team import Player


class ShirtsForm(forms.Form):
    def __init__(self, data: Any, *, players: list[Player]) -> None:
        super().__init__(data)
        # A player who was bought after the page was loaded keeps his shirt.
        self.players = [each for each in players if data is None or f"name-{each.id}" in data]
        for each in self.players:
            self.fields[f"number-{each.id}"] = forms.IntegerField(
                label=f"Number of {each}", initial=each.number
            )
            self.fields[f"name-{each.id}"] = NameField(
                label=f"Name of {each}",
                required=False,
                initial="" if each.name == each.role else each.name,
                widget=forms.TextInput({"placeholder": each.role}),
            )

    @property
    def rows(self) -> list[tuple[Player, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"number-{each.id}"], self[f"name-{each.id}"]) for each in self.players]

    def shirts(self) -> list[Shirt]:
        data = self.cleaned_data
        return [
            Shirt(player=each.id, number=data[f"number-{each.id}"], name=data[f"name-{each.id}"] or each.role)
            for each in self.players
        ]


@team_for_its_coach
def rename(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    form = ShirtsForm(posted(request), players=present(team).roster)
    if form.is_valid():
        with refusals(form):
            announce(request, rename_players(caller, team=team, shirts=form.shirts()))
            return redirect(team)
    return page(request, "dreadball/rename.html", caller, team=team, form=form)


@team_for_readers
def career(request: HttpRequest, caller: Caller, team: Team, player: UUID) -> HttpResponse:
    if (him := present(team).players.get(player)) is None:
        raise Http404
    return page(
        request,
        "dreadball/player.html",
        caller,
        team=team,
        player=him,
        card=cards(caller.competition, [him])[0],
        for_ranks=him.value - him.cost,
        career=list(_career(team, player))[::-1],
    )


def _career(team: Team, player: UUID) -> Iterator[tuple[Match | None, list[str]]]:
    matches = {
        each.uuid: each for each in team.matches.select_related("round", "home", "away", "competition")
    }
    for match, lines in story.career(map(BOOKS.decode, live_entries(team)), player).items():
        yield matches.get(match) if match else None, lines
