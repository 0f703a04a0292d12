from django.contrib import admin

from league.core.admin import FixedAdmin, ReadOnlyAdmin
from league.grind.models import Arm, LoadOut, MatchReport, Steamjack


@admin.register(Arm)
class ArmAdmin(FixedAdmin[Arm]):
    list_display = ["name", "competition", "chassis", "type", "action_dice", "boost_dice"]
    list_filter = ["competition", "chassis"]
    search_fields = ["name"]
    readonly_fields = ["competition", "name", "chassis"]


@admin.register(Steamjack)
class SteamjackAdmin(ReadOnlyAdmin[Steamjack]):
    list_display = ["__str__", "team", "left", "right"]
    list_filter = ["team__competition"]
    search_fields = ["name", "team__name"]


@admin.register(LoadOut, MatchReport)
class OfAMatchAdmin(ReadOnlyAdmin[LoadOut]):
    list_filter = ["match__competition"]
    search_fields = ["match__home__name", "match__away__name"]
