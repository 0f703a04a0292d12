"""What the table is worked out from, besides the results."""

from django.db import models

from league.core.models import Competition
from league.core.models.options import RowOptions
from league.season.models.divisions import NAME_LENGTH, Division
from league.season.models.rounds import Round
from league.season.models.teams import Team


class ClosingRanking(RowOptions, models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="rankings")
    team = models.ForeignKey(Team, models.PROTECT, related_name="closing_rankings")
    ranking = models.PositiveIntegerField()
    place = models.PositiveIntegerField(
        default=0, help_text="Where in the books the round closed. With 0, no correction moves the ranking."
    )
    # Copied, since the division may be gone by the time that this round's table is looked at.
    division_name = models.CharField("division", max_length=NAME_LENGTH, blank=True)
    division_level = models.PositiveSmallIntegerField(default=0)

    competition_lookup = "round__competition"
    ignored_by_undo = ("place", "division_name", "division_level")

    class Meta:
        constraints = [models.UniqueConstraint("round", "team", name="one_ranking_a_round")]

    def __str__(self) -> str:
        return f"{self.team} after {self.round}"

    @classmethod
    def of(cls, round: Round, team: Team, *, place: int) -> "ClosingRanking":
        kept = cls(round=round, team=team, ranking=team.ranking, place=place)
        if team.division:
            kept.division_name, kept.division_level = team.division.name, team.division.level
        return kept

    @property
    def division(self) -> Division | None:
        return Division(name=self.division_name, level=self.division_level) if self.division_level else None


class Ruling(models.Model):
    """Points that an organiser has added or docked."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="rulings")
    team = models.ForeignKey(Team, models.PROTECT, related_name="rulings")
    points = models.IntegerField()
    reason = models.TextField()
    round_number = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.team}: {self.points:+}"
