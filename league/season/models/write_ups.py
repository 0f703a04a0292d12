from django.db import models

from league.core.models import Competition, User
from league.season.models.teams import Team


class WriteUp(models.Model):
    """One team's account of a match, in Markdown.

    It names its match by UUID, so that it outlasts one that is removed, which an undo can bring back.
    """

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="write_ups")
    subject = models.UUIDField(help_text="The match.")
    title = models.TextField(help_text="What the match was called, in case it is removed.")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    # It goes with its writer's account.
    author = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    text = models.TextField()
    place = models.PositiveIntegerField(help_text="Where it falls among the news.")

    class Meta:
        verbose_name = "write-up"
        ordering = ["place"]
        constraints = [models.UniqueConstraint("subject", "team", name="one_write_up_a_team")]

    def __str__(self) -> str:
        return f"{self.title}, as {self.team} tell it"
