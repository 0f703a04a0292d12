from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from league.core.admin.reading import Links, ReadOnlyAdmin, by_coach, history_of, pages_of
from league.core.admin.writing import ActingAdmin, again
from league.core.journal.write import Caller
from league.dreadball.actions import content
from league.dreadball.forms.content import content_form
from league.dreadball.models import (
    Ability,
    Advancement,
    Auction,
    Content,
    Exhibition,
    FreeAgentFace,
    ImportedLot,
    Lot,
    MatchSheet,
    Mvp,
    Player,
    Position,
    Proposal,
    Purse,
    Reopening,
    Roster,
    SecretBid,
    Staff,
    StruckBid,
    TableFace,
    TeamType,
)
from league.dreadball.queries.content import tables_of
from league.season.admin import OfAMatchAdmin
from league.season.models import Round

C = TypeVar("C", bound=Content)


class ContentAdmin(ActingAdmin[C]):
    added_to = ("dreadball",)
    list_filter = ["competition"]
    search_fields = ["name"]

    def get_fields(self, request: HttpRequest, obj: C | None = None) -> list[Any]:
        if obj:
            return [*self.model.editable, "is_retired", *self.readonly_fields]
        return ["competition", *(["team_type"] if self.model is Position else []), *self.model.editable]

    def organisers_fields(self, row: C) -> dict[str, forms.Field]:
        fields = content_form(None, row).fields
        if isinstance(row, Position) and not row.pk:
            fields["team_type"] = forms.ModelChoiceField(row.competition.team_types.all())
        return fields

    def add(self, caller: Caller, values: dict[str, Any]) -> None:
        content.add_content(caller, kind=self.model, values=values, team_type=values.get("team_type"))

    def change(self, caller: Caller, row: C, form: "forms.ModelForm[C]") -> None:
        if form.changed_data != ["is_retired"]:
            content.edit_content(caller, row=row, values=form.cleaned_data)
            caller = again(caller)
        content.retire_content(caller, row=row, retired=form.cleaned_data["is_retired"])

    def links(self, row: C) -> Links:
        return {"The league’s team types, MVPs and tables": row.competition.url("content")}


@admin.register(TeamType)
class TeamTypeAdmin(ContentAdmin[TeamType]):
    list_display = ["name", "competition", "cards", "dice"]


@admin.register(Position)
class PositionAdmin(ContentAdmin[Position]):
    list_display = ["__str__", "competition", "role", "cost", "starts_with", "limit"]
    list_filter = ["competition", "role"]
    search_fields = ["name", "team_type__name"]
    readonly_fields = ["team_type", *ContentAdmin.readonly_fields]


@admin.register(Ability)
class AbilityAdmin(ContentAdmin[Ability]):
    list_display = ["name", "competition", "summary"]
    search_fields = ["name", "summary"]


@admin.register(Mvp)
class MvpAdmin(ContentAdmin[Mvp]):
    list_display = ["name", "competition", "role", "cost", "is_on_offer", "is_retired"]
    list_filter = ["competition", "role"]
    readonly_fields = ["is_on_offer", "order", *ContentAdmin.readonly_fields]

    def links(self, row: Mvp) -> Links:
        return {"Who is on offer, and in what order": row.competition.url("on-offer")} | super().links(row)


@admin.register(Staff)
class StaffAdmin(ContentAdmin[Staff]):
    list_display = ["name", "competition", "cost", "limit"]


@admin.register(Proposal)
class ProposalAdmin(ReadOnlyAdmin[Proposal]):
    list_display = ["name", "competition", "coach", "status"]
    list_select_related = ["competition", "coach"]
    list_filter = ["competition", "status"]
    search_fields = ["name"]

    def links(self, row: Proposal) -> Links:
        return {"Approve or decline it": row.get_absolute_url()}


@admin.register(TableFace)
class TableFaceAdmin(ActingAdmin[TableFace]):
    list_display = ["__str__", "competition", "ability", "other"]
    list_filter = ["competition", "table"]
    list_select_related = ["competition", "ability"]
    search_fields = ["ability__name", "other"]
    readonly_fields = ["table", "face", *ActingAdmin.readonly_fields]

    def organisers_fields(self, row: TableFace) -> dict[str, forms.Field]:
        offered = row.competition.abilities.filter(is_retired=False)
        return {"ability": forms.ModelChoiceField(offered, required=False)}

    def change(self, caller: Caller, row: TableFace, form: "forms.ModelForm[TableFace]") -> None:
        faces = list(tables_of(caller.competition).faces[row.table])
        faces[row.face - 1] = row.ability.key if row.ability else row.other
        content.set_advancement_table(caller, table=row.table, faces=faces)

    def links(self, row: TableFace) -> Links:
        return {"The whole table": row.competition.url("edit-table", row.table.lower())}


@admin.register(FreeAgentFace)
class FreeAgentFaceAdmin(ActingAdmin[FreeAgentFace]):
    list_display = ["__str__", "competition", "position"]
    list_filter = ["competition"]
    search_fields = ["position__name"]
    readonly_fields = ["face", *ActingAdmin.readonly_fields]

    def organisers_fields(self, row: FreeAgentFace) -> dict[str, forms.Field]:
        offered = row.competition.positions.filter(is_retired=False).select_related("team_type")
        return {"position": forms.ModelChoiceField(offered)}

    def change(self, caller: Caller, row: FreeAgentFace, form: "forms.ModelForm[FreeAgentFace]") -> None:
        faces = caller.competition.free_agent_faces.select_related("position__team_type")
        positions = [row.position if each == row else each.position for each in faces]
        content.set_free_agent_table(caller, positions=positions)

    def links(self, row: FreeAgentFace) -> Links:
        return {"The whole table": row.competition.url("edit-table", "free-agent")}


admin.site.register(MatchSheet, OfAMatchAdmin)


@admin.register(Roster)
class RosterAdmin(ReadOnlyAdmin[Roster]):
    belongs_to = "team__competition"
    list_display = ["team", "team_type", "cash", "cards", "dice"]
    list_filter = ["team__competition"]
    list_select_related = ["team__competition", "team_type"]
    search_fields = ["team__name", *by_coach("team__")]

    def links(self, row: Roster) -> Links:
        return pages_of(row.team, {}) | history_of(row.team)


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin[Player]):
    belongs_to = "roster__team__competition"
    list_display = ["__str__", "roster", "role", "rank", "xp", "value", "status"]
    list_filter = ["roster__team__competition", "role", "status"]
    search_fields = ["name", "roster__team__name", *by_coach("roster__team__")]

    def links(self, row: Player) -> Links:
        return pages_of(row.roster.team, {"Names and numbers": "rename-players"})


@admin.register(Advancement)
class AdvancementAdmin(ReadOnlyAdmin[Advancement]):
    belongs_to = "player__roster__team__competition"
    list_display = ["name", "player", "rank", "table", "face"]
    list_filter = ["player__roster__team__competition", "table"]
    search_fields = ["name", "player__name"]

    def links(self, row: Advancement) -> Links:
        return history_of(row.player.roster.team)


@admin.register(Purse)
class PurseAdmin(ReadOnlyAdmin[Purse]):
    belongs_to = "match__competition"
    list_display = ["team", "match", "bonus", "waives"]
    list_select_related = ["team", "match__competition", "match__home", "match__away"]
    list_filter = ["team__competition"]
    search_fields = ["team__name"]

    def links(self, row: Purse) -> Links:
        return {"Line-ups and bonuses": row.match.url("line-ups")}


@admin.register(Auction)
class AuctionAdmin(ReadOnlyAdmin[Auction]):
    belongs_to = "round__competition"
    list_display = ["__str__", "round__competition", "deadline"]
    list_filter = ["round__competition"]
    search_fields = ["round__competition__name"]

    def links(self, row: Auction) -> Links:
        return {"Open the auction": row.round.url("auction")}


@admin.register(Lot)
class LotAdmin(ReadOnlyAdmin[Lot]):
    list_display = ["mvp", "auction", "opening", "buyer", "price"]
    list_select_related = ["competition", "mvp", "auction__round", "buyer"]
    list_filter = ["competition"]
    search_fields = ["mvp__name", "buyer__name"]

    def links(self, row: Lot) -> Links:
        return {"Open the lot": row.get_absolute_url()}


@admin.register(ImportedLot)
class ImportedLotAdmin(ReadOnlyAdmin[ImportedLot]):
    list_display = ["mvp", "competition", "round_number", "buyer", "price"]
    list_select_related = ["competition", "mvp", "buyer"]
    list_filter = ["competition"]
    search_fields = ["mvp__name"]

    def links(self, row: ImportedLot) -> Links:
        return {"Undo the import": row.competition.url("data")}


@admin.register(Exhibition)
class ExhibitionAdmin(ReadOnlyAdmin[Exhibition]):
    list_display = ["competition", "extra_players"]
    list_filter = ["extra_players"]
    search_fields = ["competition__name"]

    def links(self, row: Exhibition) -> Links:
        return {"Open its sheet": row.competition.get_absolute_url()}


@admin.register(StruckBid)
class StruckBidAdmin(ReadOnlyAdmin[StruckBid]):
    belongs_to = "lot__competition"
    list_display = ["lot", "team", "amount", "correction"]
    list_filter = ["lot__competition"]
    search_fields = ["team__name"]

    def links(self, row: StruckBid) -> Links:
        return {
            "Undo the correction": row.correction.get_absolute_url(),
            "Bid again": row.lot.get_absolute_url(),
        }


@admin.register(Reopening)
class ReopeningAdmin(ReadOnlyAdmin[Reopening]):
    belongs_to = "mvp__competition"
    list_display = ["mvp", "round_number", "by", "team", "open_bid"]
    list_select_related = ["mvp__competition", "by", "team"]
    list_filter = ["mvp__competition"]
    search_fields = ["mvp__name"]

    def links(self, row: Reopening) -> Links:
        return {"Open the auction": row.mvp.competition.url("auction-now")}


@admin.register(SecretBid)
class SecretBidAdmin(ReadOnlyAdmin[SecretBid]):
    """Site admins play too, so they see no amount, and who left one only once its round has closed."""

    belongs_to = "team__competition"
    exclude = ["maximum"]
    list_display = ["team", "mvp", "round_number"]
    list_filter = ["team__competition"]
    search_fields = ["team__name", "mvp__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SecretBid]:
        its = Round.objects.filter(competition=OuterRef("team__competition"), number=OuterRef("round_number"))
        return super().get_queryset(request).filter(Exists(its.filter(status=Round.Status.CLOSED)))

    def links(self, row: SecretBid) -> Links:
        return {"Open the auction": row.team.competition.url("auction", row.round_number)}
