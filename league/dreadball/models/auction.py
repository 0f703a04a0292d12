"""What happens between the pairings and kick-off. Only the cash that it costs goes in the books."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import models
from django.urls import reverse

from league.core.journal.stored_json import from_json
from league.core.models import Action, Competition, Correction, User
from league.dreadball.models.content import Mvp
from league.season.models import Match, Round, Team
from rules.dreadball.auction import Bid
from rules.dreadball.hires import FreeAgent


class Purse(models.Model):
    """One team's underdog bonus for one match, and the free agents that it rolled."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="purses")
    team = models.ForeignKey(Team, models.PROTECT, related_name="purses")
    ranking = models.PositiveIntegerField(help_text="When the pairings were published.")
    bonus = models.PositiveIntegerField()
    waives = models.BooleanField(default=False, help_text="Its coach will play at once, with no more hires.")
    stays_out = models.BooleanField(
        default=False, help_text="Its opponents went back on playing at once, and its coach has not."
    )
    coach_says_played = models.BooleanField(default=False)
    organiser_says_played = models.BooleanField(default=False)
    was_put_back = models.BooleanField(
        default=False, help_text="Someone other than its coach put it back in the auction."
    )
    is_doubtful = models.BooleanField(
        default=False, help_text="An earlier match lacked its details, or was corrected since."
    )
    rolls = models.JSONField("free agents", default=list)

    # The team's, which `Market` reads with it.
    cash: int

    class Meta:
        constraints = [models.UniqueConstraint("match", "team", name="one_purse_a_match")]

    def __str__(self) -> str:
        return f"{self.team}: {self.bonus}mc"

    @property
    def is_said_played(self) -> bool:
        return self.coach_says_played or self.organiser_says_played

    @property
    def free_agents(self) -> list[FreeAgent]:
        return from_json(self.rolls, list[FreeAgent]) if self.rolls else []


class Auction(models.Model):
    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="auction")
    deadline = models.DateTimeField(null=True, blank=True, db_index=True)
    missed_deadline = models.DateTimeField(
        null=True, blank=True, help_text="It passed while the site was off."
    )

    def __str__(self) -> str:
        return f"The auction of round {self.round.number}"


class Lot(models.Model):
    competition = models.ForeignKey(Competition, models.PROTECT, related_name="lots")
    auction = models.ForeignKey(Auction, models.CASCADE, related_name="lots")
    mvp = models.ForeignKey(Mvp, models.PROTECT, related_name="lots")
    order = models.PositiveSmallIntegerField()
    opening = models.PositiveIntegerField()
    first_bidder = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    last_hirer = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    open_bids = models.JSONField(default=list, help_text="Lowest first.")
    matched_bids = models.JSONField(
        default=list, blank=True, help_text="Those that were dropped when the first bidder matched them."
    )
    was_revealed = models.BooleanField(
        default=False, help_text="It has closed before, so how it went has been seen."
    )

    closed_by = models.ForeignKey(Action, models.PROTECT, null=True, blank=True, related_name="+")
    buyer = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    from_bonus = models.PositiveIntegerField(default=0)
    from_cash = models.PositiveIntegerField(default=0)
    hire = models.JSONField(null=True, blank=True)
    account = models.JSONField(default=list, help_text="The sentences that explain how it went.")
    carried = models.PositiveIntegerField(
        null=True, blank=True, help_text="The next opening price, if that is over the list price."
    )

    class Meta:
        ordering = ["order", "id"]
        constraints = [models.UniqueConstraint("auction", "mvp", name="one_lot_a_round")]

    def __str__(self) -> str:
        return self.mvp.name

    def get_absolute_url(self) -> str:
        return f"{reverse('auction', args=[self.competition.slug, self.auction.round.number])}?lot={self.pk}"

    @property
    def is_open(self) -> bool:
        return self.closed_by_id is None

    @property
    def price(self) -> int:
        return self.from_bonus + self.from_cash

    @property
    def bids(self) -> list[Bid]:
        return [Bid(**each) for each in self.open_bids]

    def keep_bids(self, bids: Iterable[Bid]) -> None:
        self.open_bids = [asdict(each) for each in sorted(bids, key=lambda bid: bid.amount)]
        self.save(update_fields=["open_bids"])


class StruckBid(models.Model):
    """An open bid that a correction struck out, kept in case that is undone."""

    lot = models.ForeignKey(Lot, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.PROTECT, related_name="+")
    amount = models.PositiveIntegerField()
    correction = models.ForeignKey(Correction, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.team}: {self.amount}mc for {self.lot}"


class Reopening(models.Model):
    """Who opened a closed lot again. It outlasts the lot, which goes if the pairings are taken back."""

    mvp = models.ForeignKey(Mvp, models.PROTECT, related_name="+")
    round_number = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    team = models.ForeignKey(
        Team, models.PROTECT, null=True, blank=True, related_name="+", help_text="One that they coached then."
    )
    open_bid = models.PositiveIntegerField(default=0, help_text="The most that it had bid openly, or paid.")

    def __str__(self) -> str:
        return f"{self.mvp} in round {self.round_number}"


class ImportedLot(models.Model):
    """A lot that was closed elsewhere. It sets later opening prices, and charges nobody."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="imported_lots")
    round_number = models.PositiveIntegerField()
    mvp = models.ForeignKey(Mvp, models.PROTECT, related_name="+")
    buyer = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    opening = models.PositiveIntegerField()
    price = models.PositiveIntegerField(null=True, blank=True, help_text="Empty if unsold.")
    carried = models.PositiveIntegerField(
        null=True, blank=True, help_text="The next opening price, if that is over the list price."
    )

    class Meta:
        ordering = ["round_number", "id"]
        constraints = [models.UniqueConstraint("mvp", "round_number", name="one_imported_lot_a_round")]

    def __str__(self) -> str:
        return f"{self.mvp} in round {self.round_number}"


class SecretBid(models.Model):
    """It names a round by number, since it can be left before that round is opened."""

    team = models.ForeignKey(Team, models.PROTECT, related_name="secret_bids")
    mvp = models.ForeignKey(Mvp, models.PROTECT, related_name="+")
    round_number = models.PositiveIntegerField()
    maximum = models.PositiveIntegerField()
    # Its coach then, or with none the organiser who left it. It counts only while they speak for the team.
    readable_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "sealed bid"
        constraints = [models.UniqueConstraint("team", "mvp", "round_number", name="one_maximum_a_lot")]

    def __str__(self) -> str:
        return f"{self.team} for {self.mvp}"
