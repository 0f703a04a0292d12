from datetime import date, datetime
from typing import Any, Protocol, cast
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from league.core.models import Competition, User
from league.core.models.options import RowOptions
from league.season.models.rounds import Round
from league.season.models.teams import Team
from rules.bracket import tie_name
from rules.match_story import Headline, MatchStory, winner_only
from rules.results import FORFEIT, Result, Side


class TellsResults(Protocol):
    """Every league game does. Its own class cannot be imported here, since it imports the models."""

    def tell(self, match: "Match") -> str: ...

    def headline(self, match: "Match", result: Result) -> Headline: ...


class MatchManager(models.Manager["Match"]):
    def of(self, team: Team) -> models.QuerySet["Match"]:
        return self.filter(models.Q(home=team.pk) | models.Q(away=team.pk))

    def engaging(self, *teams: Team) -> models.QuerySet["Match"]:
        """Their matches, less those that they forfeited, which their books never hear of."""
        ids, played = [team.pk for team in teams], ~models.Q(ending=FORFEIT)
        at_home = models.Q(home__in=ids) & (played | models.Q(winner="home"))
        away = models.Q(away__in=ids) & (played | models.Q(winner="away"))
        return self.filter(at_home | away)

    def without_drafts(self) -> models.QuerySet["Match"]:
        """Less the pairings of a round that is still being paired."""
        return self.exclude(round__status=Round.Status.PAIRING, early_in=None)

    def next_for(self, team: Team) -> "Match | None":
        unplayed = (
            self.of(team).filter(has_result=False).select_related("round", "home", "away", "competition")
        )
        waiting = [match for match in unplayed.order_by("round_number", "id") if match.is_published]
        return min(waiting, key=lambda match: (not match.has_kicked_off, match.is_friendly), default=None)


class Match(RowOptions, models.Model):
    """A fixture, and its result once it has one. A bye has no away team, and a friendly no round."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="matches")
    uuid = models.UUIDField(default=uuid4, unique=True)
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="matches")
    round_number = models.PositiveIntegerField(help_text="For a friendly, the round that it was started in.")
    home = models.ForeignKey(Team, models.PROTECT, related_name="+")
    away = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    was_picked = models.BooleanField(default=False, help_text="Whether the home team’s coach chose it.")
    was_forced = models.BooleanField(default=False, help_text="Whether the other picks left no choice.")
    replaces_byes = models.BooleanField(
        default=False, help_text="It is between the odd teams of two divisions."
    )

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
    rules = models.JSONField(
        default=dict, blank=True, help_text="The settings that say what its result was, as on its day."
    )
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
    changed_since_dispute = models.BooleanField(default=False)
    by_withdrawal = models.BooleanField(default=False, help_text="It was forfeited because a team withdrew.")
    is_ruled = models.BooleanField(default=False, help_text="An organiser has settled a dispute over it.")

    objects = MatchManager()

    note = section = ""
    read_with = ("round", "home", "away")
    # What withdrawing its result clears.
    of_the_result = (
        *("has_result", "home_score", "away_score", "winner", "ending", "result_place", "kick_off_place"),
        *("reported_by", "home_agrees", "away_agrees", "disputed_by", "dispute", "by_withdrawal", "is_ruled"),
        *("has_details", "is_imported", "rules", "changed_since_dispute"),
    )
    ignored_by_undo = (
        "is_ruled",
        "starts_at",
        "time_proposed_by_id",
        "table_number",
        "rules",
        "replaces_byes",
    )
    agreement_fields = ("home_agrees", "away_agrees", "disputed_by_id", "dispute", "changed_since_dispute")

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

    def share_competition(self, league: Competition) -> None:
        """Gives it, its round and its teams the league that has been read already."""
        for row in (self, self.round, self.home, self.away):
            if row:
                row.competition = league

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
    def walkover_points(self) -> int:
        return int(self.competition.settings["points_bye" if self.is_bye else "points_forfeit"])

    @property
    def settings(self) -> dict[str, Any]:
        """Those that its result is scored by: today's points, and the rules of its own day."""
        return dict(self.competition.settings | self.rules)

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
        if self.is_imported or not self.competition.plays.has_steps:
            return self.has_result
        return self.is_walkover and (self.has_kicked_off or not self.winner)

    @property
    def is_fully_reported(self) -> bool:
        """Where details are optional, a match is finished before it has them."""
        if self.competition.plays.has_optional_details and not self.is_walkover:
            return self.has_details
        return self.is_finished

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
    def is_in_a_closed_round(self) -> bool:
        return self.round is not None and self.round.status == Round.Status.CLOSED

    @property
    def is_early(self) -> bool:
        return self.early_in is not None

    @property
    def may_be_re_paired(self) -> bool:
        """Nothing has been played or collected, and no coach has given it up."""
        return not self.has_kicked_off and (not self.has_result or self.is_bye or self.by_withdrawal)

    @property
    def is_in_the_table(self) -> bool:
        return not (self.is_friendly or self.stage) and self.competition.is_listed

    @property
    def agreed_time(self) -> datetime | None:
        return None if self.time_proposed_by_id else self.starts_at

    @property
    def day(self) -> date | None:
        if self.agreed_time and not self.is_imported:
            return self.agreed_time.astimezone(ZoneInfo(self.competition.time_zone)).date()
        return self.played_on or (self.round.plays_on if self.round else None)

    @property
    def due_by(self) -> datetime | None:
        """A time that the two have agreed puts off the deadline."""
        deadline = self.round.deadline if self.round else None
        return max(deadline, self.agreed_time or deadline) if deadline else None

    @property
    def is_put_off(self) -> bool:
        return self.round is not None and self.due_by != self.round.deadline

    @property
    def is_overdue(self) -> bool:
        if self.has_result or (due_by := self.due_by) is None:
            return False
        return self.is_published and due_by < timezone.now()

    @property
    def occasion(self) -> str:
        if not self.competition.is_listed:
            return "One-off match"
        if self.stage:
            return tie_name(self.stage, self.slot)
        return "Friendly" if self.is_friendly else f"Round {self.round_number}"

    @property
    def in_full(self) -> str:
        if not self.competition.is_listed:
            return str(self)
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
    def winning_team(self) -> Team | None:
        return next((team for side, team in self.teams.items() if side == self.winner), None)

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
            if winner := self.winning_team:
                return f"{self.opponent_of(winner)} forfeited to {winner}"
            return f"{self.home} and {self.away} both forfeited"
        return cast(TellsResults, self.competition.plays).tell(self) if self.has_result else str(self)

    @property
    def headline(self) -> Headline:
        if self.is_bye:
            return Headline("Bye", home="Bye")
        if (result := self.result) is None:
            return Headline()
        if self.is_forfeit:
            return winner_only(result.winner, "Forfeit") if result.winner else Headline("–", "Both forfeited")
        return cast(TellsResults, self.competition.plays).headline(self, result)

    @property
    def bare_story(self) -> MatchStory:
        """All that can be said without reading its report."""
        return MatchStory(self.headline, [f"{self.told}."] if self.has_result else [])

    def drop_dispute(self) -> None:
        self.dispute, self.disputed_by, self.changed_since_dispute = "", None, False

    def agrees(self, side: Side) -> bool:
        return self.home_agrees if side == "home" else self.away_agrees

    def side_of(self, team: Team) -> Side:
        return "home" if self.home_id == team.pk else "away"

    def opponent_of(self, team: Team) -> Team | None:
        return self.away if self.home_id == team.pk else self.home
