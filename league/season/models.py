from collections.abc import Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING, cast
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from league.core.models import Competition, Entrant, User
from rules.bracket import stage_name, tie_name
from rules.results import Result, Side
from rules.standings import Carried

if TYPE_CHECKING:
    from league.season.game import LeagueGame

FORFEIT = "forfeit"


def game_of(league: Competition) -> "LeagueGame":
    return cast("LeagueGame", league.plays)


class Team(Entrant):
    """Its game keeps these fields in line with its book, so that league pages need ask the game nothing."""

    class Withdrawal(models.TextChoices):
        KEPT = "kept", "kept"
        STRUCK = "struck", "struck out"

    withdrawal = models.CharField(
        max_length=10, blank=True, choices=Withdrawal, help_text="If it has left, what became of its results."
    )
    is_house = models.BooleanField("house team", default=False)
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

    @property
    def carried(self) -> Carried | None:
        figures = Carried(*(getattr(self, f"carried_{name}") for name in Carried._fields))
        return figures if any(figures) else None

    @property
    def steps_url(self) -> str:
        return game_of(self.competition).steps_url(self)

    @property
    def matches(self) -> models.QuerySet["Match"]:
        return Match.objects.filter(models.Q(home=self.pk) | models.Q(away=self.pk))

    @property
    def next_match(self) -> "Match | None":
        unplayed = self.matches.filter(has_result=False).select_related(
            "round", "home", "away", "competition"
        )
        waiting = [match for match in unplayed.order_by("round_number", "id") if match.is_published]
        return min(waiting, key=lambda match: (not match.has_kicked_off, match.is_friendly), default=None)

    @property
    def engagements(self) -> models.QuerySet["Match"]:
        """Its matches, less those that it forfeited, which its book never hears of."""
        won = models.Q(home=self.pk, winner="home") | models.Q(away=self.pk, winner="away")
        return self.matches.filter(~models.Q(ending=FORFEIT) | won)


class Rounds(models.QuerySet["Round"]):
    def opened(self) -> "Rounds":
        return self.exclude(status=Round.Status.PLANNED)

    def planned(self) -> "Rounds":
        return self.filter(status=Round.Status.PLANNED)


class Round(models.Model):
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
    absent = models.JSONField(default=list, help_text="The ids of the teams that did not come.")
    picking_order = models.JSONField(default=list, help_text="The teams' ids, fixed when the round opens.")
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

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("competition", "number", name="round_number_once")]

    def __str__(self) -> str:
        return stage_name(self.stage) if self.stage else f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return self.url("round")

    def url(self, route: str) -> str:
        return self.competition.url(route, self.number)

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


class ClosingRanking(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="rankings")
    team = models.ForeignKey(Team, models.PROTECT, related_name="closing_rankings")
    ranking = models.PositiveIntegerField()

    belongs_by = "round__competition"

    class Meta:
        constraints = [models.UniqueConstraint("round", "team", name="one_ranking_a_round")]

    def __str__(self) -> str:
        return f"{self.team} after {self.round}"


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


class Match(models.Model):
    """A fixture, and its result once it has one. A bye has no away team, and a friendly no round."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="matches")
    uuid = models.UUIDField(default=uuid4, unique=True)
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="matches")
    round_number = models.PositiveIntegerField(help_text="For a friendly, the round that it was started in.")
    home = models.ForeignKey(Team, models.PROTECT, related_name="+")
    away = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    was_picked = models.BooleanField(default=False, help_text="Whether the home team’s coach chose it.")
    was_forced = models.BooleanField(default=False, help_text="Whether the other picks left no choice.")

    stage = models.PositiveSmallIntegerField(default=0, help_text="Its round’s, in the play-offs.")
    slot = models.PositiveSmallIntegerField(default=0, help_text="Its place in that stage of the bracket.")
    table_number = models.PositiveSmallIntegerField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    time_proposed_by = models.ForeignKey(
        Team,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Until the other team agrees.",
    )
    early_asked_by = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    early_in = models.PositiveIntegerField(
        null=True, blank=True, help_text="The round that it was brought forward to."
    )

    played_on = models.DateField(null=True, blank=True, help_text="Its own day, where a sheet gave one.")

    has_result = models.BooleanField(default=False)
    is_imported = models.BooleanField(
        default=False, help_text="Its result came from a sheet, and counts in the table alone."
    )
    home_score = models.PositiveSmallIntegerField(default=0)
    away_score = models.PositiveSmallIntegerField(default=0)
    winner = models.CharField(max_length=4, blank=True, choices=[("home", "home"), ("away", "away")])
    ending = models.CharField(max_length=20, blank=True)
    result_place = models.PositiveIntegerField(default=0, help_text="When it first had a result.")
    kick_off_place = models.PositiveIntegerField(
        null=True, blank=True, help_text="Where that falls in the books."
    )
    has_details = models.BooleanField(default=False, help_text="Its report has entered the books.")

    version = models.PositiveIntegerField(
        default=0, help_text="Counts its reports, so none overwrites another."
    )
    reported_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    home_agrees = models.BooleanField(default=False)
    away_agrees = models.BooleanField(default=False)
    disputed_by = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    dispute = models.TextField(blank=True)
    by_withdrawal = models.BooleanField(default=False, help_text="It was forfeited because a team withdrew.")
    is_ruled = models.BooleanField(default=False, help_text="An organiser has settled a dispute over it.")

    note = ""
    # What an action that is given a match nearly always needs too.
    read_with = ("round", "home", "away")
    # What withdrawing its result clears.
    of_the_result = (
        *("has_result", "home_score", "away_score", "winner", "ending", "result_place", "kick_off_place"),
        *("reported_by", "home_agrees", "away_agrees", "disputed_by", "dispute", "by_withdrawal", "is_ruled"),
        *("has_details", "is_imported"),
    )
    # These may change after a correction without standing in the way of its undoing.
    incidental = ("is_ruled", "starts_at", "time_proposed_by_id", "table_number")
    # These are about one version of the report, so the coaches are asked afresh.
    lapsing = ("home_agrees", "away_agrees", "disputed_by_id", "dispute")

    class Meta:
        verbose_name_plural = "matches"
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=~models.Q(home=models.F("away")), name="two_teams"),
            models.UniqueConstraint("round", "home", name="at_home_once_a_round"),
            models.UniqueConstraint("round", "away", name="away_once_a_round"),
        ]

    def __str__(self) -> str:
        return f"{self.home} v {self.away}" if self.away else f"the bye of {self.home}"

    def get_absolute_url(self) -> str:
        return self.url("match")

    def url(self, route: str) -> str:
        return self.competition.url(route, self.pk)

    @property
    def is_bye(self) -> bool:
        return self.away_id is None

    @property
    def is_forfeit(self) -> bool:
        return self.ending == FORFEIT

    @property
    def is_walkover(self) -> bool:
        """Nothing was played, so there is nothing to report: only something for a winner to collect."""
        return self.is_bye or self.is_forfeit

    @property
    def is_struck_out(self) -> bool:
        return any(team.withdrawal == Team.Withdrawal.STRUCK for team in self.teams.values())

    @property
    def engaged(self) -> list[Team]:
        """Those who kick off: both teams, or a walkover's winner."""
        return [team for side, team in self.teams.items() if not self.is_forfeit or side == self.winner]

    @property
    def is_finished(self) -> bool:
        if self.has_details:
            return True
        if self.is_imported or not game_of(self.competition).has_steps:
            return self.has_result
        return self.is_walkover and (self.has_kicked_off or not self.winner)

    @property
    def is_under_way(self) -> bool:
        """Its scoresheet has been started, and has not yet become its report."""
        return self.has_kicked_off and not self.is_finished

    @property
    def is_friendly(self) -> bool:
        return self.round_id is None

    @property
    def is_published(self) -> bool:
        return self.is_early or self.round is None or self.round.is_published

    @property
    def is_early(self) -> bool:
        return self.early_in is not None

    @property
    def may_be_re_paired(self) -> bool:
        """Nothing has been played or collected, and no coach has given it up."""
        return not self.has_kicked_off and (not self.has_result or self.is_bye or self.by_withdrawal)

    @property
    def is_in_the_table(self) -> bool:
        return not (self.is_friendly or self.stage)

    @property
    def agreed_time(self) -> datetime | None:
        return None if self.time_proposed_by_id else self.starts_at

    @property
    def day(self) -> date | None:
        if self.agreed_time and not self.is_imported:
            return self.agreed_time.astimezone(ZoneInfo(self.competition.time_zone)).date()
        return self.played_on or (self.round.plays_on if self.round else None)

    @property
    def is_overdue(self) -> bool:
        """A time that the two have agreed puts off the deadline."""
        if self.has_result or not (self.round and self.round.deadline) or not self.is_published:
            return False
        return max(self.round.deadline, self.agreed_time or self.round.deadline) < timezone.now()

    @property
    def occasion(self) -> str:
        if self.stage:
            return tie_name(self.stage, self.slot)
        return "Friendly" if self.is_friendly else f"Round {self.round_number}"

    @property
    def in_full(self) -> str:
        if self.stage:
            return f"{self} in the play-offs"
        return f"the friendly {self}" if self.is_friendly else f"{self} in round {self.round_number}"

    @property
    def has_kicked_off(self) -> bool:
        return self.kick_off_place is not None

    @property
    def awaits_details(self) -> bool:
        return self.has_result and not self.is_finished

    @property
    def teams(self) -> dict[Side, Team]:
        return {"home": self.home, "away": self.away} if self.away else {"home": self.home}

    @property
    def result(self) -> Result | None:
        if not self.has_result:
            return None
        return Result(self.home_score, self.away_score, cast(Side | None, self.winner or None), self.ending)

    @property
    def told(self) -> str:
        if self.is_bye:
            return f"{self.home} have a bye"
        if self.is_forfeit:
            winner = next(iter(self.engaged), None)
            return (
                f"{self.opponent_of(winner)} forfeited to {winner}"
                if winner
                else f"{self.home} and {self.away} both forfeited"
            )
        return game_of(self.competition).tell(self) if self.has_result else str(self)

    def agrees(self, side: Side) -> bool:
        return self.home_agrees if side == "home" else self.away_agrees

    def side_of(self, team: Team) -> Side:
        return "home" if self.home_id == team.pk else "away"

    def opponent_of(self, team: Team) -> Team | None:
        return self.away if self.home_id == team.pk else self.home
