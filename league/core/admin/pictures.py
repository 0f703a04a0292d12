from django.contrib import admin

from league.core.admin.reading import Links, ReadOnlyAdmin
from league.core.models import Picture


@admin.register(Picture)
class PictureAdmin(ReadOnlyAdmin[Picture]):
    list_display = ["__str__", "competition", "entrant", "added_by"]
    list_filter = ["competition", "is_crest"]
    list_select_related = ["competition", "entrant", "added_by"]
    search_fields = ["caption", "entrant__name", "added_by__username"]
    exclude = ["data"]

    def links(self, row: Picture) -> Links:
        return {"See or remove it": row.competition.url("pictures")}
