from dataclasses import replace
from datetime import datetime
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils.formats import date_format

from league.core.game.outline import GameOutline, Words
from league.core.game.registry import INSTALLED
from league.core.models.accounts import User
from league.core.text import NAME_LIMIT


class Places(models.Model):
    """How many of a table's teams go where. Each division has its own, and a league with none uses these."""

    qualifying = models.PositiveSmallIntegerField("teams that qualify for the play-offs", default=0)
    going_up = models.PositiveSmallIntegerField("teams that go up", default=0)
    going_down = models.PositiveSmallIntegerField("teams that go down", default=0)

    class Meta:
        abstract = True

    @property
    def places(self) -> dict[str, int]:
        return {"qualifying": self.qualifying, "going_up": self.going_up, "going_down": self.going_down}


class Crested(models.Model):
    # Its `Picture`'s UUID. That is all that the address needs, so no page makes a query for a crest.
    crest = models.UUIDField(null=True, blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def crest_url(self) -> str:
        return reverse("picture", args=[self.crest]) if self.crest else ""


class Competition(Places, Crested):
    """A league or a campaign."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=NAME_LIMIT)
    game = models.CharField(max_length=20)
    is_public = models.BooleanField("public to read", default=True)
    is_listed = models.BooleanField(
        default=True, help_text="False for a one-off match, found only by its link."
    )
    is_event = models.BooleanField("one-day event", default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_demo = models.BooleanField("demo", default=False)
    opponents_may_act = models.BooleanField(
        "any coach may take the opponent’s post-match steps", default=False
    )
    # A full copy, so that a new release's defaults never change a running league.
    settings = models.JSONField()
    # Counts the actions. It gives each its place in the books, and tells an open page that it is out of date.
    version = models.PositiveIntegerField(default=0)
    champion = models.ForeignKey(
        "Entrant",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Once it has one, it is frozen.",
    )
    previous = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="next")
    season = models.PositiveSmallIntegerField(default=1)
    # So that the pages of one that has none need not look for them.
    has_photographs = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url(self.plays.home_route if self.is_listed else self.plays.unlisted_home_route)

    def url(self, route: str, *more: object) -> str:
        """Leagues and campaigns share routes by name, each under its own address."""
        namespace = self.plays.namespace
        return reverse(f"{namespace}:{route}" if namespace else route, args=[self.slug, *more])

    def answers_on(self, route: str) -> bool:
        game = self.plays
        return route not in game.closed_routes and (self.is_listed or route in game.unlisted_routes)

    @property
    def has_ended(self) -> bool:
        return self.champion_id is not None

    @property
    def words(self) -> Words:
        called = self.plays.words
        if not self.is_listed:
            return replace(called, competition="one-off", season="one-off")
        return replace(called, competition="event", season="event") if self.is_event else called

    def tell_time(self, moment: datetime) -> str:
        return date_format(moment.astimezone(ZoneInfo(self.time_zone)), "l j F Y, H:i T")

    @property
    def plays(self) -> GameOutline:
        """Python code that needs more than the outline calls `game_of`."""
        game = INSTALLED[self.game]
        if self.is_event:
            return game.for_events
        return game if self.is_listed else game.for_one_offs


class Membership(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("competition", "user", name="a_member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.competition}"


# Each is a class in the stylesheet.
COLOURS = ("blue", "rust", "moss", "plum", "red", "teal", "gold", "pink", "navy", "brown", "slate", "black")


class Entrant(Crested):
    """A team or an army: whatever has a coach and a book."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="entrants")
    uuid = models.UUIDField(default=uuid4, unique=True)
    slug = models.SlugField()
    name = models.CharField(max_length=NAME_LIMIT)
    colour = models.CharField(max_length=10)
    own_initials = models.CharField(max_length=3, blank=True, help_text="In place of those of its name.")
    motto = models.CharField(max_length=NAME_LIMIT, blank=True)
    story = models.TextField(blank=True, help_text="In Markdown.")
    coach = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="entrants")
    coach_label = models.CharField(
        max_length=NAME_LIMIT, blank=True, help_text="For a coach with no account."
    )
    opponent_may_act = models.BooleanField(default=False)
    is_disbanded = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint("competition", "slug", name="entrant_slug_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        competition = self.competition
        return (
            self.url(competition.plays.entrant_route)
            if competition.is_listed
            else competition.get_absolute_url()
        )

    def url(self, route: str, *more: object) -> str:
        return self.competition.url(route, self.slug, *more)

    @property
    def coach_url(self) -> str:
        """Empty for a coach with no account, and in a one-off match, which their page leaves out."""
        return reverse("coach", args=[self.coach_id]) if self.coach_id and self.competition.is_listed else ""

    @property
    def coach_name(self) -> str:
        return str(self.coach or self.coach_label)

    @property
    def initials(self) -> str:
        if self.own_initials:
            return self.own_initials
        parts = [word for word in self.name.split() if word[0].isalnum()] or [self.name]
        return (parts[0][:2] if len(parts) == 1 else parts[0][0] + parts[-1][0]).upper()


class Link(models.Model):
    """A secret address that lets its holder in."""

    class Purpose(models.TextChoices):
        SET_UP = "set-up"
        SIGN_IN = "sign-in"
        INVITATION = "invitation"
        ORGANISER = "organiser"
        CLAIM = "claim"
        RESET = "reset"
        CALENDAR = "calendar"
        # A sign-in link that an organiser made for a member.
        MEMBER = "member"

    purpose = models.CharField(max_length=10, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    # With the site's secret key, this gives a league's link or a calendar's again. The database alone cannot.
    nonce = models.CharField(max_length=32, blank=True)
    expires_at = models.DateTimeField()
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    competition = models.ForeignKey(Competition, models.CASCADE, null=True, blank=True, related_name="links")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="+")
    made_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        if self.purpose == self.Purpose.MEMBER:
            return "sign-in link for a member"
        if self.entrant:
            return f"claim link for {self.entrant}"
        return f"{self.purpose} link"
