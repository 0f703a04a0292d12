from importlib import import_module

from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "league.core"
    verbose_name = "People and competitions"

    def ready(self) -> None:
        # They listen to every action.
        import_module("league.core.mail.outbox")
        import_module("league.core.discord.outbox")
        # It listens for an account that is being deleted.
        import_module("league.core.writing.about")
