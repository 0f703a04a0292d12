from importlib import import_module

from league.core.game import registry


class CampaignsConfig(registry.GameConfig):
    name = "campaigns"
    verbose_name = "Grunt campaigns"
    game = "Grunt"

    def ready(self) -> None:
        super().ready()
        import_module("campaigns.erasure")
