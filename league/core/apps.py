from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "league.core"
    verbose_name = "People and competitions"
