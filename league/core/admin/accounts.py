"""Accounts, and the site's own settings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.models import Group
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from league.core.accounts import erasure, signing_in
from league.core.admin.reading import Links, ReadOnlyAdmin
from league.core.admin.writing import FreshAdmin, RemovingAdmin
from league.core.models import Entrant, Mailbox, Notice, Site, Token, User
from league.core.system import address
from league.core.web.access import user_of
from league.core.web.fields import NameField
from league.core.web.responses import refusals
from rules import words


def with_username(user: User) -> str:
    return f"{user} ({user.username})"


def coached_by(users: Iterable[User]) -> dict[int | None, list[Entrant]]:
    """By the coach's id."""
    found = defaultdict(list)
    for each in Entrant.objects.filter(coach__in=users, is_disbanded=False).select_related("competition"):
        found[each.coach_id].append(each)
    return found


def who_leaves(coached: Iterable[object]) -> str:
    return f", who leaves {told}." if (told := words.listed(coached)) else "."


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        signing_in.password_changed(self.user)
        saved: User = super().save(commit)
        return saved


@admin.register(User)
class UserAdmin(RemovingAdmin[User], FreshAdmin[User], auth.UserAdmin[User]):
    change_password_form = NewPasswordForm
    list_display = ["username", "name", "may_create_leagues", "is_superuser", "is_active", "last_login"]
    list_filter = ["may_create_leagues", "is_superuser", "is_active", "memberships__competition"]
    search_fields = ["username", "name", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "name", "email", "password"]}),
        ("What they may do", {"fields": ["is_active", "may_create_leagues", "is_superuser"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "name", "usable_password", "password1", "password2"]})]
    actions = ["issue_sign_in_link", "delete_selected"]
    removal = "Delete for good"
    removal_means = (
        "This cannot be undone. The name, username, e-mail address and password are erased, with their "
        "tokens, calendar addresses and uploads. Teams, armies and results stay, for an organiser to run or "
        "hand over, but their open and sealed bids on open lots are withdrawn. "
        "The history says “A former member”."
    )

    def prepare(self, request: HttpRequest, form: "forms.ModelForm[User]") -> None:
        if "name" in form.fields:
            told = "Shown to everyone. With none, they are “Member” and a number."
            form.fields["name"] = NameField(label="Name", required=False, help_text=told)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        signing_in.note_former_name(obj)
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            signing_in.set_email(obj, obj.email)
        if change and "username" in form.changed_data:
            # Deleting the account could no longer find these failed sign-ins.
            signing_in.lift_lockout(form.initial["username"])

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """So that the last admin cannot shut themselves out."""
        return [*self.readonly_fields, *(["is_active", "is_superuser"] if obj == request.user else [])]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return not (obj and erasure.is_deleted(obj))

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user and self.has_change_permission(request, obj)

    def at_stake(self, rows: Sequence[User]) -> dict[int, str]:
        coached = coached_by(rows)
        return {
            row.pk: with_username(row)
            + who_leaves(f"{each} in {each.competition}" for each in coached[row.pk])
            for row in rows
        }

    def why_not_remove(self, request: HttpRequest, rows: Sequence[User]) -> str:
        if request.user in rows:
            return "Delete your own account from its own page, which asks for your password."
        return " ".join(erasure.to_do_first(*rows, by_themself=False))

    def remove(self, request: HttpRequest, row: User) -> None:
        erasure.delete_account(row, by=user_of(request))
        self.log_deletions(request, User.objects.filter(pk=row.pk))

    @admin.action(description="Issue a one-time sign-in link")
    def issue_sign_in_link(self, request: HttpRequest, users: models.QuerySet[User]) -> None:
        for user in users:
            with refusals(request):
                url = address.site_url(request) + signing_in.sign_in_link(user)
                told = render_to_string("admin/sign_in_link.html", {"who": with_username(user), "url": url})
                messages.success(request, told)


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(FreshAdmin[Group], auth.GroupAdmin):
    pass


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin[Token]):
    list_display = ["name", "user", "created_at", "last_used_at"]
    exclude = ["digest"]
    search_fields = ["name", "user__username", "user__name"]

    def links_that_open(self, row: Token) -> Links:
        return {"Switch off its account": reverse("admin:core_user_change", args=[row.user_id])}


@admin.register(Mailbox)
class MailboxAdmin(ReadOnlyAdmin[Mailbox]):
    list_display = ["user", "topics", "last_sent_at", "has_failed"]
    list_filter = ["has_failed"]
    search_fields = ["user__username", "user__name", "user__email"]

    def links_that_open(self, row: Mailbox) -> Links:
        return {"Change its address": reverse("admin:core_user_change", args=[row.user_id])}


@admin.register(Notice)
class NoticeAdmin(ReadOnlyAdmin[Notice]):
    list_display = ["member", "topic", "send_at"]
    list_filter = ["topic", "member__competition"]
    list_select_related = ["member__user", "member__competition"]
    search_fields = ["member__user__username", "member__user__name"]

    def links_that_open(self, row: Notice) -> Links:
        return {"Change its address": reverse("admin:core_user_change", args=[row.member.user_id])}


@admin.register(Site)
class SiteAdmin(FreshAdmin[Site]):
    list_display = ["__str__", "open_sign_up", "anyone_may_create_leagues"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        Site.current()
        return super().changelist_view(request, extra_context)
