from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from league.core.models import Action, Competition, User


class Import(models.Model):
    """What one import did, so that it can be undone. It stands for as long as its action does."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="imports")
    action = models.OneToOneField(Action, models.PROTECT, related_name="+")
    founded = models.JSONField(help_text="The ids of the teams or armies that it made.")
    openings = models.JSONField(help_text="The ids of its actions that opened a book afresh.")
    concerned = models.JSONField(help_text="The ids of the teams or armies whose play now rests on it.")
    made = models.JSONField(help_text="Each kind of plain row that it added, their ids, and a digest.")
    altered = models.JSONField(encoder=DjangoJSONEncoder, help_text="Plain rows' before and after.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.action)


class Upload(models.Model):
    """A file that is being previewed."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
