"""What a competition's organisers tell it. All of the text is Markdown."""

from django.db import models
from django.utils import timezone

from league.core.models.competitions import Competition
from league.core.text import NAME_LIMIT

ABOUT_LIMIT, ANSWER_LIMIT = 50_000, 1_000


class About(models.Model):
    """It has no row until an organiser writes something."""

    competition = models.OneToOneField(Competition, models.PROTECT, primary_key=True, related_name="+")
    where = models.TextField(blank=True, max_length=ANSWER_LIMIT)
    when = models.TextField(blank=True, max_length=ANSWER_LIMIT)
    contact = models.TextField("who to ask", blank=True, max_length=ANSWER_LIMIT)
    joining = models.TextField("how to join", blank=True, max_length=ANSWER_LIMIT)
    text = models.TextField("rules pack", blank=True, max_length=ABOUT_LIMIT)

    LIMITS = dict.fromkeys(("where", "when", "contact", "joining"), ANSWER_LIMIT) | {"text": ABOUT_LIMIT}

    class Meta:
        verbose_name = "About page"

    def __str__(self) -> str:
        return f"About {self.competition}"

    def get_absolute_url(self) -> str:
        return self.competition.url("about")

    @classmethod
    def of(cls, competition: Competition) -> "About":
        about = cls.objects.filter(competition=competition).first() or cls()
        about.competition = competition
        return about

    @property
    def parts(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.LIMITS}

    @property
    def summary(self) -> str:
        """For a link in a chat, which is no place for anyone's phone number."""
        return " · ".join(filter(None, (self.where, self.when)))

    @property
    def is_empty(self) -> bool:
        return not any(self.parts.values())


class Article(models.Model):
    """One item of news. The history says who wrote it."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="articles")
    title = models.CharField(max_length=NAME_LIMIT)
    text = models.TextField(blank=True)
    is_pinned = models.BooleanField("pinned", default=False)
    place = models.PositiveIntegerField(help_text="Where it falls among the results.")
    posted_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "news item"
        ordering = ["-is_pinned", "-place"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.url("article")

    def url(self, route: str) -> str:
        return self.competition.url(route, self.pk)
