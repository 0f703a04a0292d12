from django.db import models

from league.core.models import Entrant
from league.core.text import NAME_LIMIT
from rules.grunt.settings import RANKS


class Army(Entrant):
    """As it stands now. Its book decides all of this but its kingdom."""

    kingdom = models.CharField(max_length=NAME_LIMIT, blank=True)
    worth = models.PositiveIntegerField(default=0)
    money = models.PositiveIntegerField(default=0)
    battles = models.PositiveIntegerField(default=0)
    renown = models.PositiveIntegerField("worth from battles", default=0)
    kit = models.JSONField(default=dict, help_text="What it has bought for its next battle.")
    grants = models.JSONField(default=list, help_text="What its last battle has left it to do.")
    due = models.CharField(max_length=80, blank=True, help_text="The step that it must take next.")
    in_battle = models.UUIDField(null=True, blank=True)
    is_conquered = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "armies"

    @property
    def kingdom_name(self) -> str:
        """Until it is given a name, a kingdom goes by its army's."""
        return self.kingdom or self.name

    @property
    def is_out(self) -> bool:
        return self.is_conquered and bool(self.competition.settings["conquered_are_out"])


class Unit(models.Model):
    army = models.ForeignKey(Army, models.PROTECT, related_name="units")
    uuid = models.UUIDField(unique=True)
    name = models.CharField(max_length=NAME_LIMIT)
    figure = models.CharField(max_length=NAME_LIMIT, blank=True)
    rank = models.CharField(max_length=10, choices=[(rank, rank) for rank in RANKS])
    is_archer = models.BooleanField()
    attack = models.PositiveIntegerField()
    defense = models.PositiveIntegerField()
    hit_points = models.PositiveIntegerField()
    movement = models.PositiveIntegerField()
    points = models.PositiveIntegerField("victory points")
    level = models.PositiveIntegerField()
    battles = models.PositiveIntegerField()
    kills = models.PositiveIntegerField()
    fell_in = models.UUIDField(null=True, blank=True)
    is_undone = models.BooleanField(
        default=False, help_text="Its recruitment was taken back, so it is in no book."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(rank="Grunt") | models.Q(points=0, level=1), name="grunts_never_improve"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def type(self) -> str:
        return "Archer" if self.is_archer else "Infantry"

    @property
    def worth(self) -> int:
        return self.attack + self.defense + self.hit_points
