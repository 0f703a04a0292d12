"""Game data. Each league has its own copy, and a change applies to those bought or hired later."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.core.models import Competition
from league.core.text import NAME_LIMIT
from rules import words
from rules.dreadball.advancement import CHOICES
from rules.dreadball.content import ROLES, STATS, TABLES

ON_A_DIE = [MinValueValidator(1), MaxValueValidator(6)]
A_FEW, A_PRICE = [MaxValueValidator(30)], [MaxValueValidator(1000)]
ROLE_CHOICES = [(role, role) for role in ROLES]
STAT_FIELDS = ("role", "move", *STATS, "armour")
LOYALTIES = ("only_for", "never_for")
# The later seasons, by the `pack` of what comes from them.
SEASONS = {f"season-{number}": f"Season {number}" for number in range(2, 7)}


class Content(models.Model):
    """Something that an organiser can add, edit and retire."""

    # The fields that an organiser edits.
    editable: ClassVar[tuple[str, ...]]

    competition = models.ForeignKey(Competition, models.PROTECT)
    name = models.CharField(max_length=NAME_LIMIT)
    is_retired = models.BooleanField(default=False)
    pack = models.CharField(max_length=20, blank=True, editable=False)
    as_printed = models.JSONField(null=True, editable=False, help_text="Its facts as seeded, if it was.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def season(self) -> str:
        return SEASONS.get(self.pack, "")

    @property
    def printed_name(self) -> str:
        """The name that it was seeded with, which an organiser may have changed since."""
        return str((self.as_printed or {}).get("name", self.name))

    @classmethod
    def label_of(cls, name: str) -> str:
        return str(getattr(cls._meta.get_field(name), "verbose_name", name))

    def facts(self, links: Mapping[str, Iterable["Content"]] | None = None) -> dict[str, str]:
        """Each editable field in words, by its label. A row that is not saved yet is given its `links`."""
        return {self.label_of(name): self.fact(name, (links or {}).get(name)) for name in self.editable}

    def fact(self, name: str, linked: Iterable["Content"] | None = None) -> str:
        value: Any = getattr(self, name) if linked is None else sorted(map(str, linked))
        if isinstance(value, models.Manager):
            value = sorted(map(str, value.all()))
        text = words.listed(value) if isinstance(value, list) else "" if value is None else str(value)
        return text or "none"

    @property
    def printed_otherwise(self) -> list[str]:
        """What the book says, where this league differs."""
        now = self.facts()
        return [f"{label} {was}" for label, was in (self.as_printed or {}).items() if now.get(label) != was]

    def namesakes(self) -> models.QuerySet[Any]:
        """The rows whose names it may not share."""
        return type(self)._default_manager.filter(competition=self.competition).exclude(pk=self.pk)


class Ability(Content):
    editable = ("name", "summary", "roles", "replaces", "armour")

    key = models.SlugField(help_text="How the books name it, so it never changes.")
    summary = models.CharField("what it does", max_length=300, blank=True)
    roles = models.JSONField(default=list)
    replaces = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="A player who rolls that ability again gains this one in its place.",
    )
    armour = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=ON_A_DIE, help_text="If it sets the armour: 3 means 3+."
    )

    class Meta:
        verbose_name_plural = default_related_name = "abilities"
        ordering = ["name"]
        constraints = [models.UniqueConstraint("competition", "key", name="ability_key_once")]

    @property
    def is_known_by_name_only(self) -> bool:
        return list(self.as_printed or ()) == ["name"]

    def clean(self) -> None:
        if self.replaces and self.replaces == self:
            raise ValidationError("An ability cannot replace itself.")
        if not self.roles or not set(self.roles) <= set(ROLES):
            raise ValidationError(f"An ability is for one or more of {words.listed(ROLES)}.")
        if self.key in (*STATS, *CHOICES):
            raise ValidationError("The advancement tables use that word for a stat or a choice.")


class TeamType(Content):
    editable = ("name", "adjective", "cards", "dice", "staff", "event_cash")

    adjective = models.CharField(
        max_length=NAME_LIMIT,
        blank=True,
        help_text="For free agents, as in “a Human Jack”. By default, the name.",
    )
    cards = models.PositiveSmallIntegerField("starting cards", validators=A_FEW)
    dice = models.PositiveSmallIntegerField("starting coaching dice", validators=A_FEW)
    staff: "models.ManyToManyField[Staff, Any]" = models.ManyToManyField(
        "Staff",
        blank=True,
        related_name="+",
        verbose_name="starting staff",
        help_text="It has them even where staff are not for sale.",
    )
    event_cash = models.PositiveSmallIntegerField(
        "budget in a one-day event",
        null=True,
        blank=True,
        validators=A_PRICE,
        help_text="In mc. Leave it empty for the same as every other team.",
    )
    is_placeholder = models.BooleanField(
        default=False,
        editable=False,
        help_text="Only a name for MVPs’ loyalties, until the league has a team type of that name.",
    )

    class Meta:
        default_related_name = "team_types"
        ordering = ["id"]
        constraints = [models.UniqueConstraint("competition", "name", name="team_type_once")]

    @property
    def starters(self) -> list["Position"]:
        return [each for each in self.positions.all() if each.starts_with and not each.is_retired]

    @property
    def size(self) -> int:
        return sum(each.starts_with for each in self.starters)

    @property
    def worth(self) -> int:
        prices = self.competition.settings
        kit: int = self.cards * prices["card_price"] + self.dice * prices["die_price"]
        kit += sum(each.cost for each in self.staff.all())
        return kit + sum(each.cost * each.starts_with for each in self.starters)

    def namesakes(self) -> models.QuerySet[Any]:
        return super().namesakes().filter(is_placeholder=False)


class Stats(models.Model):
    """A stat of 4 means 4+."""

    role = models.CharField(max_length=10, choices=ROLE_CHOICES)
    move = models.PositiveSmallIntegerField(validators=A_FEW)
    strength = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    speed = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    skill = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    armour = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    cost = models.PositiveSmallIntegerField(validators=A_PRICE)

    class Meta:
        abstract = True


class Position(Content, Stats):
    editable = ("name", *STAT_FIELDS, "cost", "starts_with", "limit", "abilities")

    team_type = models.ForeignKey(TeamType, models.PROTECT)
    key = models.SlugField(help_text="How the books name it, so it never changes.")
    starts_with = models.PositiveSmallIntegerField("number in a starter roster", validators=A_FEW)
    limit = models.PositiveSmallIntegerField(validators=A_FEW, help_text="Usually twice the starting number.")
    abilities = models.ManyToManyField(Ability, blank=True, related_name="+")

    class Meta:
        default_related_name = "positions"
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
        return f"{self.team_type.adjective or self.team_type} {self.name}"

    def namesakes(self) -> models.QuerySet[Any]:
        return super().namesakes().filter(team_type=self.team_type)


class Mvp(Content, Stats):
    editable = ("name", *STAT_FIELDS, "cost", "abilities", "only_for", "never_for")

    cost = models.PositiveSmallIntegerField("list price", validators=[MinValueValidator(1), *A_PRICE])
    abilities = models.ManyToManyField(Ability, blank=True, related_name="+")
    only_for = models.ManyToManyField(
        TeamType, blank=True, related_name="+", verbose_name="plays only for", help_text="Tick none for any."
    )
    never_for = models.ManyToManyField(TeamType, blank=True, related_name="+", verbose_name="never plays for")
    is_on_offer = models.BooleanField(default=True)
    order = models.PositiveSmallIntegerField("place in the auction", null=True, blank=True)

    class Meta:
        verbose_name = "MVP"
        default_related_name = "mvps"
        ordering = [models.F("order").asc(nulls_last=True), "id"]

    def plays_for(self, team_type_id: int | None) -> bool:
        only, never = ([each.pk for each in types.all()] for types in (self.only_for, self.never_for))
        return team_type_id not in never and (not only or team_type_id in only)

    @property
    def loyalty(self) -> str:
        never = list(self.never_for.all())
        if only := self.only_for.all():
            return words.listed(each for each in only if each not in never) or "nobody"
        return f"any but {words.listed(never)}" if never else "any team"


class Staff(Content):
    editable = ("name", "cost", "limit")

    key = models.SlugField(help_text="How the books name it, so it never changes.")
    cost = models.PositiveSmallIntegerField(validators=A_PRICE)
    limit = models.PositiveSmallIntegerField(validators=A_FEW)

    class Meta:
        verbose_name = "member of staff"
        verbose_name_plural = default_related_name = "staff"
        ordering = ["id"]
        constraints = [models.UniqueConstraint("competition", "key", name="staff_key_once")]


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


class FreeAgentFace(models.Model):
    competition = models.ForeignKey(Competition, models.PROTECT, related_name="free_agent_faces")
    face = models.PositiveSmallIntegerField(validators=ON_A_DIE)
    position = models.ForeignKey(Position, models.PROTECT, related_name="+")

    class Meta:
        verbose_name = "free agent table face"
        ordering = ["face"]
        constraints = [models.UniqueConstraint("competition", "face", name="free_agent_face_once")]

    def __str__(self) -> str:
        return f"Free agent table, {self.face}"
