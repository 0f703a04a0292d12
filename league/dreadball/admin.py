from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from league.core.admin import FixedAdmin, KeptAdmin, ReadOnlyAdmin
from league.dreadball.models import (
    Ability,
    Advancement,
    Auction,
    Exhibition,
    FreeAgentFace,
    ImportedLot,
    Lot,
    MatchSheet,
    Mvp,
    Player,
    Position,
    Purse,
    Roster,
    SecretBid,
    Staff,
    TableFace,
    TeamType,
)
from league.dreadball.models.content import ROLE_CHOICES

M = TypeVar("M", bound=Model)


class ContentForm(forms.ModelForm[Any]):
    """Keeps each league's game data to itself."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
                field.queryset = self.offered(field.queryset)
                if field.queryset.model in (Ability, TeamType, Position):
                    field.label_from_instance = lambda obj: f"{obj} ({obj.competition})"  # type: ignore[method-assign]

    def offered(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        if rows.model not in (Ability, TeamType, Position):
            return rows
        rows = rows.select_related("competition")
        if self.instance.pk:
            return rows.filter(competition=self.instance.competition)
        return rows

    def clean(self) -> dict[str, Any]:
        data = super().clean() or {}
        named = [data.get(name) for name in ("team_type", "position", "ability", "replaces")]
        named += [row for name in ("abilities", "only_for", "never_for") for row in data.get(name, [])]
        leagues = {row.competition for row in named if row} | {data.get("competition")}
        if len(leagues - {None}) > 1:
            raise forms.ValidationError("Everything here must belong to the same league.")
        return data


class AbilityForm(ContentForm):
    roles = forms.MultipleChoiceField(choices=ROLE_CHOICES, widget=forms.CheckboxSelectMultiple)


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
    fixed = ["competition", "team_type", "key"]
    list_display = ["__str__", "competition", "role", "cost", "starts_with", "limit"]
    list_filter = ["competition", "role"]
    list_select_related = ["competition", "team_type"]
    search_fields = ["name", "team_type__name"]


@admin.register(Ability)
class AbilityAdmin(ContentAdmin[Ability]):
    form = AbilityForm
    fixed = ["competition", "key"]
    list_display = ["name", "competition", "summary"]
    list_filter = ["competition"]
    search_fields = ["name", "summary"]


@admin.register(TableFace)
class TableFaceAdmin(ContentAdmin[TableFace], FixedAdmin[TableFace]):
    fixed = ["competition", "table", "face"]
    list_display = ["__str__", "competition", "ability", "other"]
    list_filter = ["competition", "table"]
    list_select_related = ["competition", "ability"]
    search_fields = ["ability__name", "other"]


@admin.register(Roster)
class RosterAdmin(ReadOnlyAdmin[Roster]):
    list_display = ["team", "team_type", "cash", "cards", "dice", "adjust"]
    list_filter = ["team__competition"]
    list_select_related = ["team__competition", "team_type"]
    search_fields = ["team__name"]

    def adjust(self, roster: Roster) -> str:
        return format_html('<a href="{}">Adjust, with a reason</a>', roster.team.url("adjust"))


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


@admin.register(Mvp)
class MvpAdmin(ContentAdmin[Mvp]):
    fixed = ["competition"]
    list_display = ["name", "competition", "role", "cost", "is_on_offer", "is_retired"]
    list_filter = ["competition", "role"]
    search_fields = ["name"]


@admin.register(Staff)
class StaffAdmin(ContentAdmin[Staff]):
    fixed = ["competition", "key"]
    list_display = ["name", "competition", "cost", "limit"]
    list_filter = ["competition"]
    search_fields = ["name"]


@admin.register(FreeAgentFace)
class FreeAgentFaceAdmin(ContentAdmin[FreeAgentFace], FixedAdmin[FreeAgentFace]):
    fixed = ["competition", "face"]
    list_display = ["__str__", "competition", "position"]
    list_filter = ["competition"]
    search_fields = ["position__name"]


@admin.register(Purse)
class PurseAdmin(ReadOnlyAdmin[Purse]):
    list_display = ["team", "match", "bonus", "waives"]
    list_filter = ["team__competition"]
    search_fields = ["team__name"]


@admin.register(Auction)
class AuctionAdmin(ReadOnlyAdmin[Auction]):
    list_display = ["__str__", "round__competition", "deadline"]
    list_filter = ["round__competition"]
    search_fields = ["round__competition__name"]


@admin.register(Lot)
class LotAdmin(ReadOnlyAdmin[Lot]):
    list_display = ["mvp", "auction", "opening", "buyer", "price"]
    list_filter = ["competition"]
    search_fields = ["mvp__name", "buyer__name"]


@admin.register(ImportedLot)
class ImportedLotAdmin(ReadOnlyAdmin[ImportedLot]):
    list_display = ["mvp", "competition", "round_number", "buyer", "price"]
    list_filter = ["competition"]
    search_fields = ["mvp__name"]


@admin.register(SecretBid)
class SecretBidAdmin(ReadOnlyAdmin[SecretBid]):
    list_display = ["team", "mvp", "round_number", "maximum"]
    list_filter = ["team__competition"]
    search_fields = ["team__name", "mvp__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SecretBid]:
        """Site admins play too, so they see only those whose lot has closed."""
        lot = Lot.objects.filter(mvp=OuterRef("mvp"), auction__round__number=OuterRef("round_number"))
        return super().get_queryset(request).filter(Exists(lot.exclude(closed_by=None)))


@admin.register(Exhibition)
class ExhibitionAdmin(ReadOnlyAdmin[Exhibition]):
    list_display = ["competition", "extra_players"]
    list_filter = ["extra_players"]
    search_fields = ["competition__name"]
