from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from league.core.admin import KeptAdmin, ReadOnlyAdmin
from league.dreadball.models import (
    Ability,
    Advancement,
    MatchSheet,
    Player,
    Position,
    Roster,
    TableFace,
    TeamType,
)
from league.dreadball.models.content import ROLE_CHOICES
from rules.dreadball.advancement import CHOICES
from rules.dreadball.content import STATS

M = TypeVar("M", bound=Model)


class ContentForm(forms.ModelForm[Any]):
    """Keeps each league's game data to itself."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
                field.queryset = self.offered(field.queryset)
                if field.queryset.model in (Ability, TeamType):
                    field.label_from_instance = lambda obj: f"{obj} ({obj.competition})"  # type: ignore[method-assign]

    def offered(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        if rows.model not in (Ability, TeamType):
            return rows
        rows = rows.select_related("competition")
        if self.instance.pk:
            return rows.filter(competition=getattr(self.instance, "team_type", self.instance).competition)
        return rows

    def clean(self) -> dict[str, Any]:
        data = super().clean() or {}
        named = [data.get(name) for name in ("team_type", "ability", "replaces")] + [
            *data.get("abilities", [])
        ]
        leagues = {row.competition for row in named if row} | {data.get("competition")}
        if len(leagues - {None}) > 1:
            raise forms.ValidationError("Everything here must belong to the same league.")
        return data


class AbilityForm(ContentForm):
    roles = forms.MultipleChoiceField(choices=ROLE_CHOICES, widget=forms.CheckboxSelectMultiple)

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        if key in (*STATS, *CHOICES):
            raise forms.ValidationError("The advancement tables use that key for a stat or a choice.")
        return key

    def clean_replaces(self) -> Ability | None:
        replaces: Ability | None = self.cleaned_data["replaces"]
        if replaces == self.instance:
            raise forms.ValidationError("An ability cannot replace itself.")
        return replaces


class ContentAdmin(KeptAdmin[M]):
    """A player keeps the figures that he was bought with, so editing these never touches a book."""

    form = ContentForm
    fixed: list[str] = []

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        # Disabled, not read-only, so that the constraints which name them are still checked.
        for name in self.fixed if obj else []:
            form.base_fields[name].disabled = True
        return form


@admin.register(TeamType)
class TeamTypeAdmin(ContentAdmin[TeamType]):
    fixed = ["competition"]
    list_display = ["name", "competition", "cards", "dice"]
    list_filter = ["competition"]
    search_fields = ["name"]


@admin.register(Position)
class PositionAdmin(ContentAdmin[Position]):
    fixed = ["team_type", "key"]
    list_display = ["__str__", "team_type__competition", "role", "cost", "starts_with", "limit"]
    list_filter = ["team_type__competition", "role"]
    list_select_related = ["team_type__competition"]
    search_fields = ["name", "team_type__name"]


@admin.register(Ability)
class AbilityAdmin(ContentAdmin[Ability]):
    form = AbilityForm
    fixed = ["competition", "key"]
    list_display = ["name", "competition", "summary"]
    list_filter = ["competition"]
    search_fields = ["name", "summary"]


@admin.register(TableFace)
class TableFaceAdmin(ContentAdmin[TableFace]):
    fixed = ["competition", "table", "face"]
    list_display = ["__str__", "competition", "ability", "other"]
    list_filter = ["competition", "table"]
    list_select_related = ["competition", "ability"]
    search_fields = ["ability__name", "other"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Roster)
class RosterAdmin(ReadOnlyAdmin[Roster]):
    list_display = ["team", "team_type", "cash", "cards", "dice"]
    list_filter = ["team__competition"]
    search_fields = ["team__name"]


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin[Player]):
    list_display = ["__str__", "roster", "role", "rank", "xp", "value", "status"]
    list_filter = ["roster__team__competition", "role", "status"]
    search_fields = ["name", "roster__team__name"]


@admin.register(Advancement)
class AdvancementAdmin(ReadOnlyAdmin[Advancement]):
    list_display = ["name", "player", "rank", "table", "face"]
    list_filter = ["player__roster__team__competition", "table"]
    search_fields = ["name", "player__name"]


@admin.register(MatchSheet)
class MatchSheetAdmin(ReadOnlyAdmin[MatchSheet]):
    list_filter = ["match__competition"]
    list_select_related = ["match__home", "match__away"]
    search_fields = ["match__home__name", "match__away__name"]
