from django.contrib import admin
from django.utils.html import format_html

from campaigns.models import Army, Battle, Unit
from league.core.admin import ReadOnlyAdmin


@admin.register(Army)
class ArmyAdmin(ReadOnlyAdmin[Army]):
    list_display = ["name", "competition", "worth", "money", "battles", "adjust"]
    list_filter = ["competition", "is_conquered", "is_disbanded"]
    search_fields = ["name", "coach__username", "coach_label"]

    def adjust(self, army: Army) -> str:
        return format_html('<a href="{}">Adjust, with a reason</a>', army.url("adjust"))


@admin.register(Unit)
class UnitAdmin(ReadOnlyAdmin[Unit]):
    list_display = ["name", "army", "rank", "attack", "defense", "hit_points", "level"]
    list_filter = ["army__competition", "rank", "is_archer"]
    search_fields = ["name", "figure", "army__name"]


@admin.register(Battle)
class BattleAdmin(ReadOnlyAdmin[Battle]):
    list_display = ["__str__", "competition", "status", "ending"]
    list_filter = ["competition", "status"]
    list_select_related = ["competition", "home", "away"]
    search_fields = ["home__name", "away__name"]
