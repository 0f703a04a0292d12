from django.apps import AppConfig

from league.core.games import GAMES


class DreadBallConfig(AppConfig):
    name = "league.dreadball"
    verbose_name = "DreadBall"

    def ready(self) -> None:
        from league.dreadball.game import DreadBall
        from league.dreadball.spreadsheets import SHEETS as ours
        from league.sheets.sheet import SHEETS

        GAMES[DreadBall.key], SHEETS[DreadBall.key] = DreadBall(), ours
