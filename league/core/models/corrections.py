from django.db import models

from league.core.models.competitions import Competition, Entrant
from league.core.models.journal import Action


class Correction(models.Model):
    """A change to the past, with all that followed from it. Its actions are undone together."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="corrections")
    subject = models.UUIDField(null=True, blank=True, help_text="The match that it belongs to.")
    title = models.TextField()
    reason = models.TextField()
    changes = models.JSONField(default=list, help_text="Each figure that it changed, before and after.")
    knock_ons = models.JSONField(
        default=list, help_text="What became of each later step that no longer held."
    )
    rows = models.JSONField(default=list, help_text="The rows outside the books, before and after.")
    undoes = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="undoings")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.competition.url("correction", self.pk)


class Appeal(models.Model):
    """A coach's request to have something corrected. It is open for as long as that still stands."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="appeals")
    action = models.ForeignKey(Action, models.PROTECT, related_name="appeals")
    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="+")
    reason = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("action", "entrant", name="one_appeal_a_step")]

    def __str__(self) -> str:
        return f"{self.entrant}: {self.action}"
