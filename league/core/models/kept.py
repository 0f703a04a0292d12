from django.db import models
from django.urls import reverse
from django.utils.http import urlencode

from league.core.game.outline import GameOutline
from league.core.game.registry import INSTALLED
from league.core.models.accounts import User
from league.core.models.competitions import Crested, Entrant
from league.core.text import NAME_LIMIT


class KeptTeamManager(models.Manager["KeptTeam"]):
    def get_queryset(self) -> models.QuerySet["KeptTeam"]:
        return super().get_queryset().defer("crest_data")


class KeptTeam(Crested):
    """A team or an army that belongs to an account, and to no competition. A visitor's is never saved."""

    user = models.ForeignKey(User, models.CASCADE, related_name="kept_teams")
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=NAME_LIMIT)
    colour = models.CharField(max_length=10)
    details = models.JSONField(default=dict, help_text="What was filled in on its game’s builder.")
    entrants = models.ManyToManyField(
        Entrant, blank=True, related_name="kept_teams", help_text="The teams that were made from it."
    )
    crest_data = models.BinaryField(default=b"")
    # Counts its changes, so that no form is saved over a newer one.
    version = models.PositiveIntegerField(default=1)

    objects = KeptTeamManager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name or f"Your {self.plays.words.entrant}"

    def get_absolute_url(self) -> str:
        return reverse("kept-team", args=[self.pk]) if self.pk else self.link

    @property
    def crest_url(self) -> str:
        return reverse("kept-crest", args=[self.pk, self.crest]) if self.crest else ""

    @property
    def initials(self) -> str:
        return Entrant(name=self.name or "?").initials

    @property
    def plays(self) -> GameOutline:
        return INSTALLED[self.game]

    @property
    def typed(self) -> dict[str, str]:
        """As its builder's form would send it."""
        return {"name": self.name, "colour": self.colour, **self.details}

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in self.typed.items() if value})

    @property
    def link(self) -> str:
        """The address that holds all of it but its crest, and opens a copy for anyone."""
        return f"{reverse('build-alone', args=[self.game])}?{self.query}"
