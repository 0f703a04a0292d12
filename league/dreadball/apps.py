from django.apps import AppConfig

from league.core.games import GAMES


class DreadBallConfig(AppConfig):
    name = "league.dreadball"
    verbose_name = "DreadBall"

    def ready(self) -> None:
        from league.dreadball.game import DreadBall

        GAMES[DreadBall.key] = DreadBall()
