"""Competitions, their members, and their teams and armies."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from league.core.admin.accounts import coached_by, who_leaves, with_username
from league.core.admin.reading import Links, ReadOnlyAdmin, by_coach, pages_of
from league.core.admin.writing import ActingAdmin, RemovingAdmin, again
from league.core.competitions import creating, members
from league.core.game.interface import GAMES
from league.core.journal.write import Caller
from league.core.models import Competition, Entrant, Membership, User
from league.core.web.access import caller_of
from league.core.web.fields import NameField


@admin.register(Competition)
class CompetitionAdmin(ActingAdmin[Competition]):
    belongs_to = ""
    list_display = ["name", "slug", "game", "is_public", "is_demo", "created_at"]
    list_filter = ["game", "is_event", "is_public", "is_demo"]
    search_fields = ["name", "slug"]
    readonly_fields = [
        "where_to_change_it",
        "slug",
        "game",
        "is_listed",
        "is_event",
        "is_demo",
        "settings",
        "version",
        "champion",
        "previous",
        "season",
    ]
    fields = ["name", "is_public", "time_zone", "opponents_may_act", *readonly_fields]

    def organisers_fields(self, row: Competition) -> dict[str, forms.Field]:
        zones = [(name, name) for name in creating.time_zones()]
        return {"name": NameField(), "time_zone": forms.ChoiceField(choices=zones)}

    def change(self, caller: Caller, row: Competition, form: "forms.ModelForm[Competition]") -> None:
        creating.edit_competition(caller, **form.cleaned_data)

    def links(self, row: Competition) -> Links:
        return {"Change the rules": row.url("change-rules"), "Manage": row.url("organise")}


class AccountField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return with_username(obj)


@admin.register(Membership)
class MembershipAdmin(RemovingAdmin[Membership], ActingAdmin[Membership]):
    list_display = ["account", "competition", "is_organiser"]
    list_filter = ["is_organiser", "competition"]
    search_fields = ["user__username", "user__name", "competition__name"]
    readonly_fields = ["competition", "user", "where_to_change_it"]
    removal = "Remove"
    removal_means = (
        "Their teams or armies stay, for an organiser to run or hand over, but any open and sealed bids "
        "on open lots are withdrawn. So that they cannot come back, the invitation is replaced by a new one, "
        "and any claim link for what they coached is revoked. Removing an organiser revokes every link."
    )

    @property
    def added_to(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(GAMES)

    @admin.display(ordering="user__username")
    def account(self, row: Membership) -> str:
        return with_username(row.user)

    def organisers_fields(self, row: Membership) -> dict[str, forms.Field]:
        others = User.objects.filter(is_active=True).exclude(memberships__competition=row.competition)
        return {} if row.pk else {"user": AccountField(others.order_by("username"), label="Account")}

    def add(self, caller: Caller, values: dict[str, Any]) -> None:
        members.add_member(caller, user_id=values["user"].pk)
        member = caller.competition.memberships.get(user=values["user"])
        members.set_organiser(again(caller), member=member, is_organiser=values["is_organiser"])

    def change(self, caller: Caller, row: Membership, form: "forms.ModelForm[Membership]") -> None:
        members.set_organiser(caller, member=row, **form.cleaned_data)

    def at_stake(self, rows: Sequence[Membership]) -> dict[int, str]:
        coached = coached_by([row.user for row in rows])
        return {
            row.pk: f"{with_username(row.user)}, {'an organiser' if row.is_organiser else 'a member'} "
            f"of {row.competition}"
            + who_leaves(each for each in coached[row.user_id] if each.competition_id == row.competition_id)
            for row in rows
        }

    def why_not_remove(self, request: HttpRequest, rows: Sequence[Membership]) -> str:
        return members.why_not_remove(rows)

    def remove(self, request: HttpRequest, row: Membership) -> None:
        self.log_deletions(request, Membership.objects.filter(pk=row.pk))
        members.remove_member(again(caller_of(request, row.competition)), member=row)

    def links(self, row: Membership) -> Links:
        return {"Invite, or hand over": row.competition.url("organise")}


@admin.register(Entrant)
class EntrantAdmin(ReadOnlyAdmin[Any]):
    list_display = ["name", "competition", "coach", "coach_label"]
    list_filter = ["competition", "is_disbanded"]
    list_select_related = ["competition", "coach"]
    search_fields = ["name", *by_coach()]
    # Its other pages, by the names of their routes.
    pages: Links = {"Rename or disband": "edit-entrant"}

    def links(self, row: Entrant) -> Links:
        handing = {} if row.is_disbanded else {"Hand over": row.competition.url("organise")}
        return pages_of(row, self.pages) | handing
