from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar

from django.db import models

from league.core.models import Competition
from league.season.models.clocks import Timed
from league.season.models.teams import Team
from rules.bracket import stage_name


class Rounds(models.QuerySet["Round"]):
    def opened(self) -> "Rounds":
        return self.exclude(status=Round.Status.PLANNED)

    def planned(self) -> "Rounds":
        return self.filter(status=Round.Status.PLANNED)


class Round(Timed):
    class Status(models.TextChoices):
        PLANNED = "planned"
        PAIRING = "pairing"
        PUBLISHED = "published"
        CLOSED = "closed"

    class Method(models.TextChoices):
        PICKS = "picks", "Lowest picks first"
        ROUND_ROBIN = "round_robin", "Round robin"
        SWISS = "swiss", "Swiss"
        CLUB_NIGHT = "club_night", "Club night"
        BY_HAND = "by_hand", "By hand"

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PAIRING)
    method = models.CharField(max_length=20, choices=Method, default=Method.PICKS)
    is_across = models.BooleanField(default=False, help_text="Teams are to meet those of other divisions.")
    absent = models.JSONField(default=list, help_text="The ids of the teams that did not come.")
    picking_order = models.JSONField(default=list, help_text="The teams' ids, fixed when the round opens.")
    pick_deadlines = models.JSONField(
        default=dict, blank=True, help_text="By team id, when each pick that has a time limit runs out."
    )
    published_place = models.PositiveIntegerField(
        null=True, blank=True, help_text="Where that falls in the books."
    )

    cycles = models.PositiveSmallIntegerField(
        default=0, help_text="If it was planned: 1 for a single round robin, or 2."
    )
    stage = models.PositiveSmallIntegerField(
        default=0, help_text="In the play-offs, how many teams it has room for."
    )
    is_imported = models.BooleanField(default=False, help_text="Its matches came from a sheet.")
    plays_on = models.DateField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, help_text="When its results are due.")

    objects = Rounds.as_manager()
    resting: Sequence[Team] = ()
    # An import made before a field existed kept a digest without it.
    ignored_by_undo: ClassVar[tuple[str, ...]] = (*Timed.ignored_by_undo, "is_across", "pick_deadlines")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("competition", "number", name="round_number_once")]

    def __str__(self) -> str:
        return stage_name(self.stage) if self.stage else f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return self.url("round")

    def url(self, route: str) -> str:
        return self.competition.url(route, self.number)

    def pick_deadline(self, team: Team) -> datetime | None:
        limit = self.pick_deadlines.get(str(team.pk))
        return datetime.fromisoformat(limit["at"]) if limit else None

    @cached_property
    def shown(self) -> dict[type, Any]:
        """What the game has read about this round for one page, by its class, so that it is read once."""
        return {}

    @property
    def was_planned(self) -> bool:
        return self.cycles > 0

    @property
    def is_planned(self) -> bool:
        return self.status == self.Status.PLANNED

    @property
    def is_published(self) -> bool:
        return self.published_place is not None

    @property
    def is_being_played(self) -> bool:
        return self.status == self.Status.PUBLISHED

    @property
    def in_full(self) -> str:
        return f"the {str(self).lower()}" if self.stage else f"round {self.number}"

    @property
    def is_pairing(self) -> bool:
        return self.status == self.Status.PAIRING


class PlayOffs(models.Model):
    competition = models.OneToOneField(Competition, models.PROTECT, primary_key=True, related_name="+")
    seeds = models.JSONField(help_text="The teams' ids, best first.")
    third_place = models.BooleanField()

    class Meta:
        verbose_name = verbose_name_plural = "play-offs"

    def __str__(self) -> str:
        return f"The play-offs of {self.competition}"
