from django.contrib import admin
from django.http import HttpRequest

from league.core.models import KeptTeam


@admin.register(KeptTeam)
class KeptTeamAdmin(admin.ModelAdmin[KeptTeam]):
    """Only its owner builds or changes one. A site admin can read it, and delete it."""

    list_display = ["name", "game", "user"]
    list_filter = ["game"]
    list_select_related = ["user"]
    search_fields = ["name", "user__username", "user__name"]
    fields = ["name", "user", "game", "colour", "details", "entrants"]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: KeptTeam | None = None) -> bool:
        return False
