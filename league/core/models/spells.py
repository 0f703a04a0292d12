from django.db import models
from django.utils import timezone

from league.core.models.accounts import User
from league.core.models.competitions import Entrant


class Spell(models.Model):
    """The time for which someone used to coach a team, so that its results until then stay theirs."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="spells")
    coach = models.ForeignKey(User, models.PROTECT, related_name="spells")
    since = models.DateTimeField(null=True, blank=True, help_text="Empty unless they claimed it.")
    until = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["until", "id"]
        verbose_name = "former coach"
        verbose_name_plural = "former coaches"

    def __str__(self) -> str:
        return f"{self.coach}, of {self.entrant}"
