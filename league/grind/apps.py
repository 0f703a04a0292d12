from django.apps import AppConfig

from league.core.games import GAMES


class GrindConfig(AppConfig):
    name = "league.grind"
    verbose_name = "Grind"

    def ready(self) -> None:
        from league.grind.game import Grind
        from league.grind.sheets import SHEETS as ours
        from league.sheets.sheet import SHEETS

        GAMES[Grind.key], SHEETS[Grind.key] = Grind(), ours
