"""Game data. Each league has its own copy, and a change applies to players bought from then on."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.core.models import Competition
from league.core.text import NAME_LIMIT
from rules.dreadball.advancement import CHOICES
from rules.dreadball.content import ROLES, STATS, TABLES

ON_A_DIE = [MinValueValidator(1), MaxValueValidator(6)]
ROLE_CHOICES = [(role, role) for role in ROLES]


class Ability(models.Model):
    competition = models.ForeignKey(Competition, models.PROTECT, related_name="abilities")
    key = models.SlugField(help_text="How the books name it, so it never changes.")
    name = models.CharField(max_length=NAME_LIMIT)
    summary = models.CharField(max_length=300, blank=True)
    roles = models.JSONField(default=list)
    replaces = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    armour = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=ON_A_DIE, help_text="If it sets that."
    )

    class Meta:
        verbose_name_plural = "abilities"
        ordering = ["name"]
        constraints = [models.UniqueConstraint("competition", "key", name="ability_key_once")]

    def __str__(self) -> str:
        return self.name


class TeamType(models.Model):
    competition = models.ForeignKey(Competition, models.PROTECT, related_name="team_types")
    name = models.CharField(max_length=NAME_LIMIT)
    cards = models.PositiveSmallIntegerField()
    dice = models.PositiveSmallIntegerField("coaching dice")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("competition", "name", name="team_type_once")]

    def __str__(self) -> str:
        return self.name


class Stats(models.Model):
    """A stat of 4 means 4+."""

    role = models.CharField(max_length=10, choices=ROLE_CHOICES)
    move = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    speed = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    skill = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    armour = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    cost = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True


class Position(Stats):
    team_type = models.ForeignKey(TeamType, models.PROTECT, related_name="positions")
    key = models.SlugField(help_text="How the books name it, so it never changes.")
    name = models.CharField(max_length=NAME_LIMIT)
    starts_with = models.PositiveSmallIntegerField()
    limit = models.PositiveSmallIntegerField()
    abilities = models.ManyToManyField(Ability, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint("team_type", "key", name="position_key_once"),
            models.CheckConstraint(
                condition=models.Q(starts_with__lte=models.F("limit")),
                name="starts_within_limit",
                violation_error_message="A team cannot start with more of a position than its limit.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.team_type} {self.name}"


class TableFace(models.Model):
    """What one face of the die gives on one advancement table."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="table_faces")
    table = models.CharField(max_length=10, choices=[(table, table) for table in TABLES])
    face = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    ability = models.ForeignKey(Ability, models.PROTECT, null=True, blank=True, related_name="+")
    other = models.CharField(
        "stat or choice",
        max_length=10,
        blank=True,
        choices={stat: stat.capitalize() for stat in STATS} | CHOICES,
    )

    class Meta:
        verbose_name = "advancement table face"
        ordering = ["table", "face"]
        constraints = [
            models.UniqueConstraint("competition", "table", "face", name="face_once"),
            models.CheckConstraint(
                condition=models.Q(ability=None) ^ models.Q(other=""),
                name="face_gives_one_thing",
                violation_error_message="A face gives either an ability, or a stat or choice.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table} table, {self.face}"
