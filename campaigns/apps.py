from django.apps import AppConfig

from league.core.games import GAMES


class CampaignsConfig(AppConfig):
    name = "campaigns"
    verbose_name = "Grunt campaigns"

    def ready(self) -> None:
        from campaigns.game import Grunt

        GAMES[Grunt.key] = Grunt()
