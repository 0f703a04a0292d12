"""Teams as they stand now. Their books decide all of this."""

from django.db import models

from league.core.models import Competition
from league.core.text import NAME_LIMIT
from league.dreadball.models.content import Stats, TeamType
from league.season.models import Match, Team
from rules.dreadball.team import ACTIVE, DEAD, ON_ROSTER, RELEASED, SOLD

# A player whose purchase was undone is in no book, but the row stays.
UNDONE = "undone"


class Roster(models.Model):
    team = models.OneToOneField(Team, models.PROTECT, primary_key=True, related_name="roster")
    team_type = models.ForeignKey(
        TeamType,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="rosters",
        help_text="In an event, a team has none until its coach chooses.",
    )
    cash = models.PositiveIntegerField(default=0)
    cards = models.PositiveSmallIntegerField(default=0)
    cards_value = models.PositiveIntegerField(default=0)
    dice = models.PositiveSmallIntegerField(default=0)
    dice_value = models.PositiveIntegerField(default=0)
    staff = models.JSONField(default=list)
    grants = models.JSONField(default=list, help_text="What its last match has left it to do.")

    def __str__(self) -> str:
        return str(self.team)


class Player(Stats):
    roster = models.ForeignKey(Roster, models.PROTECT, related_name="players")
    uuid = models.UUIDField(unique=True)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LIMIT)
    position = models.SlugField()
    position_name = models.CharField(max_length=NAME_LIMIT, blank=True, default="")
    status = models.CharField(max_length=10, choices=[(s, s) for s in (ACTIVE, DEAD, SOLD, RELEASED, UNDONE)])
    abilities = models.JSONField(default=list)
    value = models.PositiveIntegerField()
    rank = models.PositiveSmallIntegerField()
    xp = models.PositiveIntegerField("XP")
    matches = models.PositiveIntegerField()
    strikes = models.PositiveIntegerField()
    injuries = models.PositiveIntegerField()
    kills = models.PositiveIntegerField()
    awards = models.PositiveIntegerField()
    deaths = models.PositiveIntegerField()

    class Meta:
        ordering = ["number", "id"]
        constraints = [
            models.UniqueConstraint(
                "roster", "number", condition=models.Q(status__in=ON_ROSTER), name="shirt_once"
            )
        ]

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"


class Advancement(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="advancements")
    rank = models.PositiveSmallIntegerField()
    table = models.CharField(max_length=10)
    face = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LIMIT)
    ability = models.SlugField(blank=True)
    stat = models.CharField(max_length=10, blank=True)
    replaces = models.SlugField(blank=True)
    armour = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["rank"]
        constraints = [models.UniqueConstraint("player", "rank", name="one_advancement_a_rank")]

    def __str__(self) -> str:
        return self.name


class MatchSheet(models.Model):
    """A match's report, and the line-ups and settings that its kick-off fixed."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="sheet")
    report = models.JSONField(null=True, blank=True)
    line_ups = models.JSONField(null=True, blank=True)
    settings = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.match)


class Exhibition(models.Model):
    """What two coaches agreed for a one-off match. Its budget is its competition's starting cash."""

    competition = models.OneToOneField(
        Competition, models.PROTECT, primary_key=True, related_name="exhibition"
    )
    extra_players = models.BooleanField()

    def __str__(self) -> str:
        return str(self.competition)
