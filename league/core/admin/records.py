"""What a competition records, and what Django does."""

from collections.abc import Collection
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.urls import reverse

from league.core.admin.reading import Links, ReadOnlyAdmin, history_of
from league.core.corrections.past_steps import may_be_appealed
from league.core.models import (
    Action,
    Announcement,
    Appeal,
    AppRoll,
    Correction,
    Entry,
    Post,
    Scoresheet,
    Spell,
    Tap,
    Webhook,
)

# The models that a scoresheet can be kept for, which the games add to.
PLAYED: list[Any] = []


def _correcting(done: Action) -> Links:
    competition = done.competition
    if may_be_appealed(competition, done) and not done.is_minor:
        return {"Correct it": competition.url("past-step", done.pk)}
    return {"Open the history": competition.url("history")}


def _posting(webhook: Webhook) -> Links:
    return {"Discord": webhook.competition.url("discord")}


@admin.register(Action)
class ActionAdmin(ReadOnlyAdmin[Action]):
    list_display = ["at", "competition", "actor", "summary", "is_live"]
    list_filter = ["competition", "is_live", "verb"]
    list_select_related = ["competition", "actor"]
    search_fields = ["summary", "actor__username"]
    exclude = ["person", "person_at", "before_write_off"]
    ordering = ["-id"]

    def links(self, row: Action) -> Links:
        return _correcting(row)


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin[Entry]):
    belongs_to = "action__competition"
    list_display = ["id", "entrant", "kind", "action"]
    list_filter = ["entrant__competition", "action__is_live", "kind"]
    search_fields = ["entrant__name", "action__summary"]

    def links(self, row: Entry) -> Links:
        return _correcting(row.action)


@admin.register(Correction)
class CorrectionAdmin(ReadOnlyAdmin[Correction]):
    list_display = ["title", "competition", "reason"]
    list_filter = ["competition"]
    search_fields = ["title", "reason"]

    def links(self, row: Correction) -> Links:
        return {"Open or undo it": row.get_absolute_url()}


@admin.register(Appeal)
class AppealAdmin(ReadOnlyAdmin[Appeal]):
    list_display = ["entrant", "action", "reason"]
    list_filter = ["competition"]
    search_fields = ["entrant__name", "reason"]

    def links(self, row: Appeal) -> Links:
        return {"Settle it from the to-do list": row.competition.url("desk")}


@admin.register(AppRoll)
class AppRollAdmin(ReadOnlyAdmin[AppRoll]):
    belongs_to = "entrant__competition"
    list_display = ["entrant", "purpose", "table", "faces"]
    list_filter = ["entrant__competition", "purpose"]
    search_fields = ["entrant__name"]

    def links(self, row: AppRoll) -> Links:
        return history_of(row.entrant)


class OfAScoresheetAdmin(ReadOnlyAdmin[Any]):
    """A scoresheet names its match or battle by UUID, so a list reads those with no join."""

    belongs_to = "scoresheet__competition"
    list_select_related = ["scoresheet__competition"]
    search_fields = ["scoresheet__competition__name"]

    def sheet_of(self, row: Any) -> Scoresheet:
        return cast(Scoresheet, row.scoresheet)

    def find_played(self, rows: Collection[Any]) -> None:
        subjects = {self.sheet_of(row).subject for row in rows}
        kinds = (kind.objects.select_related("competition", "home", "away") for kind in PLAYED)
        found = {each.uuid: each for kind in kinds for each in kind.filter(uuid__in=subjects)}
        for row in rows:
            row.played = found.get(self.sheet_of(row).subject)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listed = super().get_changelist_instance(request)
        self.find_played(listed.result_list)
        return listed

    def links(self, row: Any) -> Links:
        if not hasattr(row, "played"):
            self.find_played([row])
        return self.links_to(row.played) if row.played else {}

    def links_to(self, played: Any) -> Links:
        return {f"Open {played}": played.get_absolute_url()}


@admin.register(Scoresheet)
class ScoresheetAdmin(OfAScoresheetAdmin):
    belongs_to = "competition"
    list_select_related = ["competition", "recorder"]
    list_display = ["subject", "competition", "recorder"]
    list_filter = ["competition"]
    search_fields = ["competition__name"]

    def sheet_of(self, row: Scoresheet) -> Scoresheet:
        return row


@admin.register(Tap)
class TapAdmin(OfAScoresheetAdmin):
    list_display = ["scoresheet", "number"]
    list_filter = ["scoresheet__competition"]


@admin.register(Webhook)
class WebhookAdmin(ReadOnlyAdmin[Webhook]):
    list_display = ["competition", "hint", "last_sent_at", "stopped_because"]
    exclude = ["address"]
    search_fields = ["competition__name"]

    def links(self, row: Webhook) -> Links:
        return _posting(row)


@admin.register(Post)
class PostAdmin(ReadOnlyAdmin[Post]):
    belongs_to = "webhook__competition"
    list_display = ["title", "webhook", "made_at", "has_failed", "trouble"]
    list_filter = ["has_failed", "webhook__competition"]
    list_select_related = ["webhook__competition"]
    search_fields = ["title", "content"]

    def links(self, row: Post) -> Links:
        return _posting(row.webhook)


@admin.register(Announcement)
class AnnouncementAdmin(ReadOnlyAdmin[Announcement]):
    belongs_to = "webhook__competition"
    list_display = ["__str__", "webhook"]
    list_filter = ["webhook__competition"]
    list_select_related = ["webhook__competition"]
    search_fields = ["told"]

    def links(self, row: Announcement) -> Links:
        return _posting(row.webhook)


@admin.register(LogEntry)
class LogEntryAdmin(ReadOnlyAdmin[LogEntry]):
    list_display = ["action_time", "user", "object_repr", "action_flag"]
    list_filter = ["action_flag"]
    list_select_related = ["user", "content_type"]
    search_fields = ["object_repr", "user__username"]

    def links_that_open(self, row: LogEntry) -> Links:
        url = None if row.is_deletion() else row.get_admin_url()
        return {"Open what was changed": url} if url else {"Open the admin": reverse("admin:index")}


class DjangosOwnAdmin(ReadOnlyAdmin[Any]):
    def links_that_open(self, row: Any) -> Links:
        return {}


@admin.register(Permission)
class PermissionAdmin(DjangosOwnAdmin):
    list_filter = ["content_type__app_label"]
    list_select_related = ["content_type"]
    search_fields = ["name"]


@admin.register(ContentType)
class ContentTypeAdmin(DjangosOwnAdmin):
    list_filter = ["app_label"]
    search_fields = ["model"]
    ordering = ["app_label", "model"]


@admin.register(Spell)
class SpellAdmin(ReadOnlyAdmin[Spell]):
    belongs_to = "entrant__competition"
    list_display = ["coach", "entrant", "until"]
    list_select_related = ["coach", "entrant__competition"]
    search_fields = ["entrant__name", "coach__username"]

    def links(self, row: Spell) -> Links:
        return history_of(row.entrant)
