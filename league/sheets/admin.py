from django.contrib import admin

from league.core.admin import ReadOnlyAdmin
from league.sheets.models import Import, Upload


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin[Import]):
    list_display = ["action", "competition"]
    list_filter = ["competition"]
    search_fields = ["action__summary"]


@admin.register(Upload)
class UploadAdmin(ReadOnlyAdmin[Upload]):
    list_display = ["name", "competition", "at"]
    list_filter = ["competition"]
    search_fields = ["name"]
