from typing import Any

from django import forms

from league.core.game.interface import Game
from league.core.models import User
from league.core.one_offs.reading import part_of
from league.core.one_offs.starting import Side
from league.core.web.fields import NameField

WHOSE = {"home": "Your", "away": "Your friend’s"}


class OneOffForm(forms.Form):
    """It is filled in so that it can be sent as it is."""

    def __init__(self, data: Any, *, game: Game, user: User) -> None:
        super().__init__(data)
        self.part, noun = part_of(game), game.words.entrant
        self.kept = {f"kept-{each.pk}": each for each in user.kept_teams.filter(game=game.key)}
        groups = {f"Your kept {game.words.entrants}": [(key, str(each)) for key, each in self.kept.items()]}
        groups |= {heading: [(kind, kind) for kind in its] for heading, its in self.part.kinds().items()}
        choices = [group for group in groups.items() if group[1]]
        for (side, whose), kind in zip(WHOSE.items(), self.part.defaults, strict=True):
            self.fields[f"{side}_type"] = forms.ChoiceField(
                label=f"{whose} {noun}", choices=choices, initial=kind
            )
            self.fields[f"{side}_name"] = NameField(label=f"{whose} {noun}’s name", required=False)

    def halves(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"{side}_type"], self[f"{side}_name"]) for side in WHOSE]

    def terms(self) -> list[forms.BoundField]:
        """Whatever a subclass asks for."""
        return [self[name] for name in self.base_fields]

    def sides(self) -> list[Side]:
        return [self._side(self.cleaned_data[f"{s}_type"], self.cleaned_data[f"{s}_name"]) for s in WHOSE]

    def _side(self, chosen: str, name: str) -> Side:
        if kept := self.kept.get(chosen):
            return Side(self.part.kind_of(kept.details), name or kept.name, kept.colour, kept.pk)
        return Side(chosen, name)
