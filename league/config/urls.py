from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("league.core.urls")),
    path("", include("league.season.urls")),
    path("", include("league.dreadball.urls")),
    path("", include("league.grind.urls")),
    path("campaigns/<slug:slug>/", include("campaigns.urls")),
]
