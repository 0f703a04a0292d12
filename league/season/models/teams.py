from django.db import models

from league.core.models import Entrant
from league.season.models.divisions import Division
from rules.standings import Carried


class Team(Entrant):
    """Its game keeps these fields in line with its book, so that league pages need ask the game nothing."""

    class Withdrawal(models.TextChoices):
        KEPT = "kept", "kept"
        STRUCK = "struck", "struck out"

    withdrawal = models.CharField(
        max_length=10, blank=True, choices=Withdrawal, help_text="If it has left, what became of its results."
    )
    is_house = models.BooleanField("house team", default=False)
    division = models.ForeignKey(Division, models.SET_NULL, null=True, blank=True, related_name="teams")
    type_name = models.CharField("type", max_length=80, blank=True)
    ranking = models.PositiveIntegerField(default=0)
    due = models.CharField(max_length=80, blank=True, help_text="The post-match step that it must take next.")
    spare_cash = models.PositiveIntegerField(
        default=0, help_text="What it may spend before its next kick-off."
    )
    # What it brings from a season begun elsewhere.
    carried_points = models.IntegerField(default=0)
    carried_difference = models.IntegerField(default=0)
    carried_won = models.PositiveIntegerField(default=0)
    carried_drawn = models.PositiveIntegerField(default=0)
    carried_lost = models.PositiveIntegerField(default=0)
    previous = models.OneToOneField(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="next",
        help_text="The same team, last season.",
    )

    # `Season` reads these with the team, so that a page asks for awards or rulings only where there are some.
    has_awards = has_rulings = False

    @property
    def division_name(self) -> str:
        """As it was typed, for sheets."""
        return self.division.name if self.division else ""

    @property
    def carried(self) -> Carried | None:
        figures = (
            self.carried_points,
            self.carried_difference,
            self.carried_won,
            self.carried_drawn,
            self.carried_lost,
        )
        return Carried(*figures) if any(figures) else None

    @property
    def steps_url(self) -> str:
        return self.url(self.competition.plays.steps_route)
