from django.urls import path

from league.sheets import views

of_the_sheets = [
    path("data/", views.data, name="data"),
    path("data/import/", views.upload, name="import"),
    path("data/import/<int:id>/", views.check, name="check-import"),
    path("data/import/undo/", views.undo, name="undo-import"),
    path("<slug:sheet>.<slug:format>", views.export, name="export"),
]
