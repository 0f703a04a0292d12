from django.contrib import admin

from league.core.admin import ReadOnlyAdmin
from league.season.models import ClosingRanking, Match, PlayOffs, Round, Ruling, Team


@admin.register(Team)
class TeamAdmin(ReadOnlyAdmin[Team]):
    list_display = ["name", "competition", "type_name", "ranking", "due"]
    list_filter = ["competition", "type_name", "is_disbanded"]
    search_fields = ["name", "coach__username", "coach_label"]


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    list_display = ["__str__", "competition", "status"]
    list_filter = ["competition", "status"]
    search_fields = ["competition__name"]


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin[Match]):
    list_display = ["__str__", "competition", "round", "has_result", "home_score", "away_score"]
    list_filter = ["competition", "has_result"]
    list_select_related = ["competition", "round", "home", "away"]
    search_fields = ["home__name", "away__name"]


@admin.register(ClosingRanking)
class ClosingRankingAdmin(ReadOnlyAdmin[ClosingRanking]):
    list_display = ["team", "round", "ranking"]
    list_filter = ["round__competition"]
    search_fields = ["team__name"]


@admin.register(Ruling)
class RulingAdmin(ReadOnlyAdmin[Ruling]):
    list_display = ["team", "points", "reason"]
    list_filter = ["competition"]
    search_fields = ["team__name", "reason"]


@admin.register(PlayOffs)
class PlayOffsAdmin(ReadOnlyAdmin[PlayOffs]):
    list_display = ["competition", "third_place"]
    search_fields = ["competition__name"]
