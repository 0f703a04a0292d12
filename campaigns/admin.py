from django.contrib import admin

from campaigns.models import Army, Battle, BattleCard, Border, Chapter, Checkpoint, Turn, Unit
from league.core.admin.competitions import EntrantAdmin
from league.core.admin.reading import Links, ReadOnlyAdmin, by_coach, history_of, pages_of
from league.core.admin.records import PLAYED, OfAScoresheetAdmin

PLAYED.append(Battle)


@admin.register(Army)
class ArmyAdmin(EntrantAdmin):
    list_display = ["name", "kingdom", "competition", "coach_name", "worth", "money", "battles"]
    list_filter = ["competition", "is_conquered", "is_disbanded"]
    search_fields = ["name", "kingdom", *by_coach()]
    pages = EntrantAdmin.pages | {"Name the kingdom": "name-kingdom"}


@admin.register(Unit)
class UnitAdmin(ReadOnlyAdmin[Unit]):
    belongs_to = "army__competition"
    list_display = ["name", "army", "rank", "attack", "defense", "hit_points", "level"]
    list_filter = ["army__competition", "rank", "is_archer"]
    search_fields = ["name", "figure", "army__name", *by_coach("army__")]

    def links(self, row: Unit) -> Links:
        return pages_of(row.army, {"Names and figures": "describe"}) | history_of(row.army)


@admin.register(Battle)
class BattleAdmin(ReadOnlyAdmin[Battle]):
    list_display = ["__str__", "competition", "status", "ending"]
    list_filter = ["competition", "status"]
    list_select_related = ["competition", "home", "away"]
    search_fields = ["home__name", "away__name"]

    def links(self, row: Battle) -> Links:
        return {"Open the battle": row.get_absolute_url()}


@admin.register(Checkpoint)
class CheckpointAdmin(OfAScoresheetAdmin):
    list_display = ["scoresheet", "tap"]
    list_select_related = ["scoresheet__competition", "tap"]

    def links_to(self, played: Battle) -> Links:
        return {"Open the scoresheet": played.url("field")}


@admin.register(BattleCard)
class BattleCardAdmin(ReadOnlyAdmin[BattleCard]):
    list_display = ["name", "competition", "copies", "effect", "amount"]
    list_filter = ["competition", "effect"]
    search_fields = ["name", "text"]

    def links(self, row: BattleCard) -> Links:
        return {"Change the card": row.competition.url("card", row.pk)}


@admin.register(Turn)
class TurnAdmin(ReadOnlyAdmin[Turn]):
    list_display = ["__str__", "competition", "day"]
    list_filter = ["competition"]
    search_fields = ["competition__name"]

    def links(self, row: Turn) -> Links:
        return {"Open the campaign": row.competition.get_absolute_url()}


@admin.register(Border)
class BorderAdmin(ReadOnlyAdmin[Border]):
    belongs_to = "turn__competition"
    list_display = ["__str__", "turn", "was_unfought"]
    list_filter = ["turn__competition"]
    list_select_related = ["turn__competition", "home", "away"]
    search_fields = ["home__name", "away__name"]

    def links(self, row: Border) -> Links:
        return {"Open the campaign": row.turn.competition.get_absolute_url()}


@admin.register(Chapter)
class ChapterAdmin(ReadOnlyAdmin[Chapter]):
    list_display = ["title", "competition", "turn_number"]
    list_filter = ["competition"]
    search_fields = ["title", "text"]

    def links(self, row: Chapter) -> Links:
        return {"Change the chapter": row.competition.url("chapter", row.pk)}
