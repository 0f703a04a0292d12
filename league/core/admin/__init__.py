"""The admin, for site admins alone. It changes a competition only through the organiser's own actions."""

from django.contrib import admin
from django.shortcuts import redirect

from league.core.admin import accounts, competitions, kept, news, pictures, records  # noqa: F401

admin.site.site_header = admin.site.site_title = "Touchline admin"
admin.site.index_title = "Accounts, game data and records"
# Anyone who can edit accounts can make themselves a site admin, so there is no lesser kind of staff.
admin.site.has_permission = lambda request: request.user.is_active and request.user.is_superuser  # type: ignore[method-assign]
admin.site.password_change = lambda request: redirect("password")  # type: ignore[method-assign,assignment,misc]
