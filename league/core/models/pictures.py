"""Crests and photographs. They are in the database, so that every server and every backup has them."""

from uuid import uuid4

from django.db import models
from django.urls import reverse

from league.core.models.accounts import User
from league.core.models.competitions import Competition, Entrant

CAPTION_LIMIT = 200


class PictureManager(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        """Only what serves, draws or copies a picture wants its bytes."""
        return super().get_queryset().defer("data")


class Picture(models.Model):
    """It never changes, so a browser can keep it. A new crest is a new row, with a new address."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="pictures")
    uuid = models.UUIDField(default=uuid4, unique=True)
    is_crest = models.BooleanField(default=False)
    entrant = models.ForeignKey(
        Entrant,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="pictures",
        help_text="None for the competition’s own crest, or a match’s photograph.",
    )
    subject = models.CharField(
        max_length=36, blank=True, db_index=True, help_text="The key of the player or match that it shows."
    )
    caption = models.CharField(max_length=CAPTION_LIMIT, blank=True)
    added_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="pictures")
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    data = models.BinaryField(help_text="WebP, as `league.core.pictures.encoding` wrote it.")

    objects = PictureManager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"The crest of {self.entrant or self.competition}" if self.is_crest else self.caption

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.uuid])
