from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django import forms

from campaigns.actions.handicap import (
    add_higher_rank,
    agree_to_ranks,
    archers_in,
    choose_handicap,
    drop_higher_rank,
)
from campaigns.forms.stats import StatsForm
from campaigns.models import Battle
from league.core.web.params import (
    DoForm,
    FlagField,
)
from league.core.web.stale_parts import Part, parts_of
from rules import words
from rules.refusal import Refusal


class HandicapForm(forms.Form):
    """The types and the territory. Only taking the handicap needs them all."""

    use_required_attribute = False

    def __init__(self, data: Any, *, battle: Battle, is_final: bool) -> None:
        super().__init__(data)
        self.taken = taken = battle.handicap
        self.fields["archer"] = forms.TypedMultipleChoiceField(
            label="Archers among the higher ranks",
            choices=[(unit.id, f"{unit} ({unit.stat_line})") for unit in taken.ranks],
            initial=[unit.id for unit in taken.ranks if unit.is_archer],
            coerce=UUID,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["archers"] = forms.IntegerField(
            label=f"Archers among the {words.count(taken.grunts, 'Grunt')}",
            initial=archers_in(battle),
            min_value=0,
            max_value=taken.grunts,
            required=False,
            error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], f"Give 0 to {taken.grunts}."),
        )
        self.fields["territory"] = forms.ChoiceField(
            label=f"{battle.weaker} pick their territory",
            choices=[("first", "First"), ("last", "Last")],
            initial=battle.territory,
            required=is_final,
            widget=forms.RadioSelect,
            error_messages={"required": "Choose whether to pick your territory first or last."},
        )

    @property
    def parts(self) -> list[Part]:
        ranks = words.listed(f"{unit}, worth {unit.worth}" for unit in self.taken.ranks)
        return [Part("Higher ranks", ranks), *parts_of(self)]

    @property
    def choice(self) -> partial[Any]:
        data = self.cleaned_data
        return partial(
            choose_handicap,
            archers=data["archers"] or 0,
            territory=data["territory"] or self.fields["territory"].initial,
            ranked_archers=data["archer"],
        )


class HandicapButtons(DoForm):
    """`rank` and `by_app` name the rank to add. `archers` comes only from a page that showed the choices."""

    rank = forms.CharField()
    by_app = forms.CharField()
    archers = FlagField()

    def step(self, typed: StatsForm | None) -> Callable[..., object]:
        if typed:
            if not typed.is_valid():
                raise Refusal("Check the dice below.")
            return partial(add_higher_rank, rank=self.get("rank"), faces=typed.faces())
        if rank := self.get("by_app"):
            return partial(add_higher_rank, rank=rank)
        match self.get("do"):
            case "agree":
                return agree_to_ranks
            case "drop":
                return drop_higher_rank
        raise Refusal("There is no such step.")
