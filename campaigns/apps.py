from django.apps import AppConfig

from league.core.games import GAMES


class CampaignsConfig(AppConfig):
    name = "campaigns"
    verbose_name = "Grunt campaigns"

    def ready(self) -> None:
        from campaigns.game import Grunt
        from campaigns.sheets import SHEETS as ours
        from league.sheets.sheet import SHEETS

        GAMES[Grunt.key], SHEETS[Grunt.key] = Grunt(), ours
