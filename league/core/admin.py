"""The admin, for site admins alone. What a book decides is read-only here."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from league.core import accounts, actions, address
from league.core.forms import NameField
from league.core.models import (
    Action,
    Announcement,
    Appeal,
    AppRoll,
    Competition,
    Correction,
    Entrant,
    Entry,
    Membership,
    Post,
    Scoresheet,
    Site,
    Tap,
    Token,
    User,
    Webhook,
)
from league.core.responses import refusals
from league.core.routes import caller_of

M = TypeVar("M", bound=models.Model)

admin.site.site_header = admin.site.site_title = "Touchline admin"
admin.site.index_title = "Accounts, game data and records"
# Anyone who can edit accounts can make themselves a site admin, so there is no lesser kind of staff.
admin.site.has_permission = lambda request: request.user.is_active and request.user.is_superuser  # type: ignore[method-assign]
admin.site.password_change = lambda request: redirect("password")  # type: ignore[method-assign,assignment,misc]


class KeptAdmin(admin.ModelAdmin[M]):
    """For rows that others rest on, which are never deleted."""

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class FixedAdmin(KeptAdmin[M]):
    """For rows that only an action makes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class ReadOnlyAdmin(FixedAdmin[M]):
    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        accounts.end_ways_in(self.user)
        saved: User = super().save(commit)
        return saved


@admin.register(User)
class UserAdmin(auth.UserAdmin[User]):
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
    actions = ["issue_sign_in_link"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        accounts.note_former_name(obj)
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            accounts.set_email(obj, obj.email)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """So that the last admin cannot shut themselves out."""
        return [*self.readonly_fields, *(["is_active", "is_superuser"] if obj == request.user else [])]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user

    @admin.action(description="Issue a one-time sign-in link")
    def issue_sign_in_link(self, request: HttpRequest, users: models.QuerySet[User]) -> None:
        for user in users:
            with refusals(request):
                url = address.site_url(request) + accounts.sign_in_link(user)
                messages.success(
                    request, format_html("For {}, once and within a day: <code>{}</code>", user, url)
                )


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin[Token]):
    list_display = ["name", "user", "created_at", "last_used_at"]
    exclude = ["digest"]
    search_fields = ["name", "user__username"]


@admin.register(Site)
class SiteAdmin(FixedAdmin[Site]):
    list_display = ["__str__", "open_sign_up", "anyone_may_create_leagues"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        Site.current()
        return super().changelist_view(request, extra_context)


class CompetitionForm(forms.ModelForm[Competition]):
    name = NameField()
    time_zone = forms.ChoiceField(choices=lambda: [(name, name) for name in actions.time_zones()])


@admin.register(Competition)
class CompetitionAdmin(FixedAdmin[Competition]):
    form = CompetitionForm
    list_display = ["name", "slug", "game", "is_public", "is_demo", "created_at"]
    list_filter = ["game", "is_public", "is_demo"]
    search_fields = ["name", "slug"]
    readonly_fields = [
        "slug",
        "game",
        "is_listed",
        "is_demo",
        "settings",
        "version",
        "champion",
        "previous",
        "season",
    ]

    def save_model(self, request: HttpRequest, obj: Competition, form: Any, change: bool) -> None:
        actions.edit_competition(caller_of(request, obj), **form.cleaned_data)


@admin.register(Membership)
class MembershipAdmin(admin.ModelAdmin[Membership]):
    list_display = ["user", "competition", "is_organiser"]
    list_filter = ["is_organiser", "competition"]
    search_fields = ["user__username", "user__name", "competition__name"]


@admin.register(Entrant)
class EntrantAdmin(ReadOnlyAdmin[Entrant]):
    list_display = ["name", "competition", "coach", "coach_label"]
    list_filter = ["competition", "is_disbanded"]
    list_select_related = ["competition", "coach"]
    search_fields = ["name", "coach__username", "coach__name", "coach_label"]


@admin.register(Action)
class ActionAdmin(ReadOnlyAdmin[Action]):
    list_display = ["at", "competition", "actor", "summary", "is_live"]
    list_filter = ["competition", "is_live", "verb"]
    list_select_related = ["competition", "actor"]
    search_fields = ["summary", "actor__username"]
    ordering = ["-id"]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin[Entry]):
    list_display = ["id", "entrant", "kind", "action"]
    list_filter = ["entrant__competition", "action__is_live", "kind"]
    search_fields = ["entrant__name", "action__summary"]


@admin.register(Correction)
class CorrectionAdmin(ReadOnlyAdmin[Correction]):
    list_display = ["title", "competition", "reason"]
    list_filter = ["competition"]
    search_fields = ["title", "reason"]


@admin.register(Appeal)
class AppealAdmin(ReadOnlyAdmin[Appeal]):
    list_display = ["entrant", "action", "reason"]
    list_filter = ["competition"]
    search_fields = ["entrant__name", "reason"]


@admin.register(AppRoll)
class AppRollAdmin(ReadOnlyAdmin[AppRoll]):
    list_display = ["entrant", "purpose", "table", "faces"]
    list_filter = ["entrant__competition", "purpose"]
    search_fields = ["entrant__name"]


@admin.register(Scoresheet)
class ScoresheetAdmin(ReadOnlyAdmin[Scoresheet]):
    list_display = ["subject", "competition", "recorder"]
    list_filter = ["competition"]
    search_fields = ["competition__name"]


@admin.register(Tap)
class TapAdmin(ReadOnlyAdmin[Tap]):
    list_display = ["scoresheet", "number"]
    list_filter = ["scoresheet__competition"]
    list_select_related = ["scoresheet__competition"]
    search_fields = ["scoresheet__competition__name"]


@admin.register(Webhook)
class WebhookAdmin(ReadOnlyAdmin[Webhook]):
    list_display = ["competition", "hint", "last_sent_at", "stopped_because"]
    exclude = ["address"]
    search_fields = ["competition__name"]


@admin.register(Post)
class PostAdmin(ReadOnlyAdmin[Post]):
    list_display = ["title", "webhook", "made_at", "has_failed", "trouble"]
    list_filter = ["has_failed", "webhook__competition"]
    list_select_related = ["webhook__competition"]
    search_fields = ["title", "content"]


@admin.register(Announcement)
class AnnouncementAdmin(ReadOnlyAdmin[Announcement]):
    list_display = ["__str__", "webhook"]
    list_filter = ["webhook__competition"]
    list_select_related = ["webhook__competition"]
    search_fields = ["told"]


@admin.register(LogEntry)
class LogEntryAdmin(ReadOnlyAdmin[LogEntry]):
    list_display = ["action_time", "user", "object_repr", "action_flag"]
    list_filter = ["action_flag"]
    search_fields = ["object_repr", "user__username"]


@admin.register(Permission)
class PermissionAdmin(ReadOnlyAdmin[Permission]):
    list_filter = ["content_type__app_label"]
    list_select_related = ["content_type"]
    search_fields = ["name"]


@admin.register(ContentType)
class ContentTypeAdmin(ReadOnlyAdmin[ContentType]):
    list_filter = ["app_label"]
    search_fields = ["model"]
    ordering = ["app_label", "model"]
