from typing import Any

from django import forms
from django.contrib import admin

from league.core.admin.reading import Links, ReadOnlyAdmin, by_coach, pages_of
from league.core.admin.writing import ActingAdmin
from league.core.journal.write import Caller
from league.grind.actions.arms import save_arm
from league.grind.forms.arms import arm_form
from league.grind.models import Arm, LoadOut, MatchReport, Steamjack
from league.season.admin import OfAMatchAdmin


@admin.register(Arm)
class ArmAdmin(ActingAdmin[Arm]):
    added_to = ("grind",)
    list_display = ["name", "competition", "chassis", "type", "action_dice", "boost_dice"]
    list_filter = ["competition", "chassis"]
    search_fields = ["name"]

    def organisers_fields(self, row: Arm) -> dict[str, forms.Field]:
        return arm_form(None, row).fields

    def add(self, caller: Caller, values: dict[str, Any]) -> None:
        save_arm(caller, values=values)

    def change(self, caller: Caller, row: Arm, form: "forms.ModelForm[Arm]") -> None:
        save_arm(caller, arm=row, values=form.cleaned_data)

    def links(self, row: Arm) -> Links:
        return {"The league’s arms": row.competition.url("arms")}


@admin.register(Steamjack)
class SteamjackAdmin(ReadOnlyAdmin[Steamjack]):
    belongs_to = "team__competition"
    list_display = ["__str__", "team", "left", "right"]
    list_filter = ["team__competition"]
    list_select_related = ["team__competition", "left", "right"]
    search_fields = ["name", "team__name", *by_coach("team__")]

    def links(self, row: Steamjack) -> Links:
        return pages_of(row.team, {"Change the load-out": "load-out"})


@admin.register(LoadOut)
class LoadOutAdmin(OfAMatchAdmin):
    list_select_related = [*OfAMatchAdmin.list_select_related, "team"]


admin.site.register(MatchReport, OfAMatchAdmin)
