from typing import Any, cast
from uuid import uuid4

from django.db import models

from campaigns.models.armies import Army
from league.core.journal.scoresheets import taps_of
from league.core.journal.stored_json import from_json
from league.core.models import Competition, Entrant
from league.core.models.options import RowOptions
from rules import words
from rules.grunt import army as rules
from rules.grunt import report as reports
from rules.grunt.battle_events import headline
from rules.grunt.handicap import Force, Handicap, handicap, weaker_side
from rules.grunt.settings import Settings
from rules.match_story import Headline
from rules.results import Side, Verdict

# The bulky columns, which a list of battles does without.
KEPT_COLUMNS = ("kept_forces", "kept_settings", "kept_report", "kept_log", "kept_kills")


class BattleManager(models.Manager["Battle"]):
    def get_queryset(self) -> models.QuerySet["Battle"]:
        """Few pages want the kept log, and every tap in a reopened battle would pay for its length."""
        return super().get_queryset().defer("kept_log")


class Battle(RowOptions, models.Model):
    """A challenger is at home. Until it is set up, even a turn's battle has the status of a challenge."""

    class Status(models.TextChoices):
        CHALLENGE = "challenge"
        SET_UP = "set-up"
        OVER = "over"
        WITHDRAWN = "withdrawn"

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="battles")
    uuid = models.UUIDField(default=uuid4, unique=True)
    home = models.ForeignKey(Army, models.PROTECT, related_name="+")
    away = models.ForeignKey(Army, models.PROTECT, related_name="+")
    turn = models.ForeignKey(
        "campaigns.Turn",
        models.PROTECT,
        related_name="+",
        null=True,
        blank=True,
        help_text="A challenge has none.",
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.CHALLENGE)
    version = models.PositiveIntegerField(
        default=0, help_text="Counts its changes, so none overwrites another."
    )

    home_worth = models.PositiveIntegerField(default=0)
    away_worth = models.PositiveIntegerField(default=0)
    kept_forces = models.JSONField("forces", null=True, blank=True)
    kept_settings = models.JSONField("settings", null=True, blank=True)
    ranks_agreed = models.BooleanField(default=False, help_text="The handicap may be taken as higher ranks.")
    territory = models.CharField(max_length=5, blank=True, choices=[("first", "first"), ("last", "last")])

    has_begun = models.BooleanField(default=False, help_text="It has had a tap or a report, even if undone.")
    kept_log = models.JSONField("log", default=list, help_text="As it was when the report was saved.")
    kept_kills = models.JSONField(
        "kills",
        null=True,
        blank=True,
        help_text="Who fell to whom in that log, so that no page has to play it.",
    )
    kept_report = models.JSONField("report", null=True, blank=True)
    ending = models.CharField(max_length=10, blank=True)
    winner = models.CharField(max_length=4, blank=True, choices=[("home", "home"), ("away", "away")])
    fought_at = models.DateTimeField(null=True, blank=True)
    is_dismissed = models.BooleanField(
        default=False, help_text="It was withdrawn, and is to stay unreported."
    )
    home_agrees = models.BooleanField(default=False)
    away_agrees = models.BooleanField(default=False)
    home_note = models.TextField(blank=True)
    away_note = models.TextField(blank=True)

    objects = BattleManager()

    ignored_by_undo = ("home_note", "away_note", "is_dismissed", "turn_id")
    agreement_fields = ("home_agrees", "away_agrees")

    class Meta:
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=~models.Q(home=models.F("away")), name="two_armies")]

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    def get_absolute_url(self) -> str:
        return self.url("battle")

    def url(self, route: str) -> str:
        return self.competition.url(route, self.pk)

    @classmethod
    def of(cls, army: Army) -> models.QuerySet["Battle"]:
        return cls.objects.filter(models.Q(home=army) | models.Q(away=army))

    @property
    def armies(self) -> dict[Side, Army]:
        return {"home": self.home, "away": self.away}

    @property
    def worths(self) -> dict[Side, int]:
        """Until it is set up, today's."""
        if self.is_waiting:
            return {side: army.worth for side, army in self.armies.items()}
        return {"home": self.home_worth, "away": self.away_worth}

    @property
    def settings(self) -> Settings:
        return Settings.of(self.kept_settings or self.competition.settings)

    @property
    def forces(self) -> dict[Side, Force]:
        return from_json(self.kept_forces or {}, dict[Side, Force])

    @property
    def weaker(self) -> Army | None:
        """The army that gets the handicap, unless the two are worth the same."""
        return self.armies[side] if (side := weaker_side(self.worths)) else None

    @property
    def handicap(self) -> Handicap:
        ranks: list[rules.Unit] = [
            unit for force in self.forces.values() for unit in force.extras if not unit.is_grunt
        ]
        return handicap(self.worths, ranks=ranks, settings=self.settings)

    @property
    def report(self) -> reports.Report | None:
        return from_json(self.kept_report, reports.Report) if self.kept_report else None

    @property
    def reopened_report(self) -> reports.Report | None:
        """It is the draft for as long as the log is the one that it came from."""
        return self.report if self.kept_report and self.kept_log == self.log else None

    @property
    def log(self) -> list[Any]:
        return taps_of(self.uuid)

    @property
    def is_waiting(self) -> bool:
        """To be set up."""
        return self.status == self.Status.CHALLENGE

    @property
    def is_set_up(self) -> bool:
        """And not yet reported."""
        return self.status == self.Status.SET_UP

    @property
    def is_unfought(self) -> bool:
        """One whose report is reopened or withdrawn has been fought."""
        return self.fought_at is None

    @property
    def pair(self) -> frozenset[int | None]:
        return frozenset((self.home_id, self.away_id))

    @property
    def conquered(self) -> Army | None:
        """The army whose castle was taken."""
        if self.is_over and self.ending == reports.CASTLE:
            return self.away if self.winner == "home" else self.home
        return None

    @property
    def armies_out(self) -> list[Army]:
        """A correction can put an army out after it has been given a battle."""
        return [army for army in self.armies.values() if army.is_out]

    @property
    def is_over(self) -> bool:
        return self.status == self.Status.OVER

    @property
    def is_withdrawn(self) -> bool:
        return self.status == self.Status.WITHDRAWN

    def agrees(self, army: Entrant) -> bool:
        return self.home_agrees if self.side_of(army) == "home" else self.away_agrees

    @property
    def told(self) -> str:
        if not self.is_over:
            return str(self)
        return reports.tell(
            self.ending, self._winner, {side: army.name for side, army in self.armies.items()}
        )

    @property
    def headline(self) -> Headline:
        return headline(self.ending, self._winner) if self.is_over else Headline()

    @property
    def summary(self) -> str:
        report = self.report
        return f"{self.told}, in {words.count(report.turns, 'turn')}." if report else self.told

    @property
    def setting_up(self) -> str:
        return f"Set up {self}, worth {self.home_worth} and {self.away_worth}."

    @property
    def _winner(self) -> Side | None:
        return cast(Side | None, self.winner or None)

    def verdict(self, side: Side) -> Verdict:
        return "drawn" if not self.winner else "won" if self.winner == side else "lost"

    def side_of(self, army: Entrant) -> Side:
        return "home" if self.home_id == army.pk else "away"

    def opponent_of(self, army: Entrant) -> Army:
        return self.away if self.home_id == army.pk else self.home
