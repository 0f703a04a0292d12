from django.contrib import admin
from django.urls import include, path

from league.config import api
from league.core.views import errors

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls()),
    path("", include("league.core.urls")),
    path("", include("league.season.urls")),
    path("", include("league.dreadball.urls")),
    path("", include("league.grind.urls")),
    path("campaigns/<slug:slug>/", include("campaigns.urls")),
]

handler400 = errors.bad_request
handler500 = errors.server_error
