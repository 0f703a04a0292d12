from django.apps import AppConfig


class SeasonConfig(AppConfig):
    name = "league.season"
    verbose_name = "Leagues"
