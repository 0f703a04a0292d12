from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.forms.models import ModelChoiceIterator

from league.core.competitions.forms import Explained, NewEntrantForm
from league.core.journal.write import Caller
from league.core.models import COLOURS, Competition
from league.core.web.fields import NameField
from league.core.web.params import NumberField, ParamsForm
from league.core.web.stale_parts import Part
from league.dreadball.models import TeamType
from league.dreadball.models.content import SEASONS
from league.dreadball.queries.content import types_on_offer
from league.dreadball.queries.designs import types_lacking
from rules import words
from rules.dreadball.content import count_of
from rules.dreadball.entries import Shirt
from rules.dreadball.starters import WORTH
from rules.dreadball.team import Player

OWN, OTHER = "This league’s own", "Something else"
TO_CHECK, TO_TYPE = (
    "You check its figures against the book next.",
    "You type in its figures from the book next.",
)


def heading_of(pack: str) -> str:
    return f"{SEASONS[pack]}, from community data" if pack in SEASONS else "Season 1, from the rulebook"


def tell_starters(row: TeamType) -> str:
    has = [count_of(each.starts_with, each.name) for each in row.starters]
    has += [words.count(row.cards, "card"), words.count(row.dice, "coaching die", "coaching dice")]
    has += [f"1 {each.name.lower()}" for each in row.staff.all()]
    return ", ".join(has) + ("" if row.worth == WORTH else f". Worth {row.worth}mc")


@dataclass(frozen=True)
class ToBeTyped:
    """A team type that the league does not have yet. With no name, we have not heard of it either."""

    name: str
    pack: str | None
    detail: str

    @property
    def value(self) -> str:
        return f"new:{self.name}"


class BySeason(ModelChoiceIterator):
    """A league that has nothing from the later seasons needs no headings."""

    def __iter__(self) -> Iterator[Any]:
        groups: dict[str, list[Any]] = {heading_of(pack): [] for pack in ("", *SEASONS)} | {
            OWN: [],
            OTHER: [],
        }
        rows = list(self.queryset)
        for row in rows:
            groups[heading_of(row.pack) if row.as_printed or row.season else OWN].append(self.choice(row))
        for each in cast(TeamTypeField, self.field).to_be_typed:
            choice = each.value, Explained(each.name or "Mine isn’t here", each.detail)
            groups[OTHER if each.pack is None else heading_of(each.pack)].append(choice)
        if any(row.season for row in rows):
            yield from ((heading, its) for heading, its in groups.items() if its)
        else:
            yield from (choice for its in groups.values() for choice in its)


class TeamTypeSelect(forms.RadioSelect):
    template_name = "dreadball/content/type_choices.html"


class TeamTypeField(forms.ModelChoiceField[TeamType]):
    iterator, widget = BySeason, TeamTypeSelect
    to_be_typed: Sequence[ToBeTyped] = ()

    def label_from_instance(self, obj: TeamType) -> Explained:  # type: ignore[override]
        return Explained(obj.name, tell_starters(obj))

    def offer_to_type_in(self, league: Competition) -> None:
        """Choosing one of those gives a `ToBeTyped`."""
        self.to_be_typed = [
            ToBeTyped(each.team_type.name, each.pack, TO_CHECK if each.doubtful else TO_TYPE)
            for each in types_lacking(league)
        ] + [ToBeTyped("", None, "Type in another team type.")]

    def to_python(self, value: Any) -> Any:
        return next((each for each in self.to_be_typed if each.value == value), None) or super().to_python(
            value
        )


class FoundForm(NewEntrantForm):
    team_type = TeamTypeField(None, empty_label=None)
    field_order = ["name", "team_type", "colour", "is_mine", "coach_label"]

    def __init__(self, data: Any, *, caller: Caller, for_another: bool) -> None:
        super().__init__(data, caller=caller, for_another=for_another)
        field = cast(TeamTypeField, self.fields["team_type"])
        field.queryset = types_on_offer(caller.competition)
        field.offer_to_type_in(caller.competition)


class FoundingSoFar(ParamsForm):
    """What was typed in `FoundForm`, carried in the address while its team type is typed in."""

    name = NameField()
    colour = forms.ChoiceField(choices=[(each, each) for each in COLOURS])
    is_mine = forms.ChoiceField(choices=[(each, each) for each in ("True", "False")])
    coach_label = NameField()
    team_type = NumberField()

    def typed(self) -> dict[str, Any]:
        return {name: value for name in self.fields if (value := self.get(name))}


class ShirtsForm(forms.Form):
    def __init__(self, data: Any, *, players: list[Player]) -> None:
        super().__init__(data)
        # A player who was bought after the page was loaded keeps the same name and number.
        self.players = [each for each in players if data is None or f"name-{each.id}" in data]
        for each in self.players:
            self.fields[f"number-{each.id}"] = forms.IntegerField(
                label=f"Number of {each}", initial=each.number
            )
            self.fields[f"name-{each.id}"] = NameField(
                label=f"Name of {each}",
                required=False,
                initial="" if each.name == each.plays_as else each.name,
                widget=forms.TextInput({"placeholder": each.plays_as}),
            )

    @property
    def rows(self) -> list[tuple[Player, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"number-{each.id}"], self[f"name-{each.id}"]) for each in self.players]

    def parts(self) -> list[Part]:
        return [Part(f"A {each.plays_as}", str(each), boxes) for each, *boxes in self.rows]

    def shirts(self) -> list[Shirt]:
        data = self.cleaned_data
        return [
            Shirt(
                player=each.id,
                number=data[f"number-{each.id}"],
                name=data[f"name-{each.id}"] or each.plays_as,
            )
            for each in self.players
        ]
