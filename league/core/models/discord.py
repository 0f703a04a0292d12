"""A competition's Discord webhook, and what waits to be sent to it."""

from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from league.core.models.competitions import Competition


class Webhook(models.Model):
    competition = models.OneToOneField(Competition, models.CASCADE, related_name="webhook")
    # Whoever knows it can post in the channel, so it is never shown, logged or put in an error.
    address = models.TextField()
    stopped_because = models.TextField(blank=True)
    not_before = models.DateTimeField(default=timezone.now, help_text="When its rate limit lifts.")
    claimed_until = models.DateTimeField(default=timezone.now, help_text="Until then, one server sends.")
    last_sent_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"The webhook of {self.competition}"

    @property
    def hint(self) -> str:
        """Enough to tell one from another."""
        parts = urlsplit(self.address)
        return f"{parts.netloc}/…{parts.path[-4:] if len(parts.path) > 40 else ''}"


class Post(models.Model):
    """One message. It is deleted once it has been sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    title = models.TextField()
    content = models.TextField()
    made_at = models.DateTimeField(auto_now_add=True)
    stale_at = models.DateTimeField(null=True, blank=True, help_text="When a reminder comes too late.")
    tries = models.PositiveSmallIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)
    trouble = models.TextField(blank=True, help_text="What went wrong with the last try.")
    has_failed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class Announcement(models.Model):
    """What a channel was last told of one result or deadline, so that only a change is news."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="announcements")
    key = models.CharField(max_length=40)
    gist = models.CharField(max_length=80)
    told = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("webhook", "key", name="announced_once")]

    def __str__(self) -> str:
        return self.told or self.key
