"""What someone has asked to be e-mailed about, and what waits to be sent to them."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from league.core.models.accounts import User
from league.core.models.competitions import Membership


class Topic(models.TextChoices):
    PICK = "pick", "It is my turn to pick an opponent"
    REPORT = "report", "A report needs checking"
    CHALLENGE = "challenge", "I am challenged, or asked to agree a time"
    OUTBID = "outbid", "I am outbid"
    DEADLINE = "deadline", "A deadline of mine is less than a day away"
    PLACE = "place", "A waiting list gives me a place"


class Mailbox(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="mailbox")
    topics = models.JSONField(default=list, blank=True)

    confirmed = models.EmailField(blank=True, help_text="The address that they have shown to be theirs.")
    asked = models.EmailField(blank=True, help_text="The last address that was asked to confirm.")
    asked_at = models.DateTimeField(null=True, blank=True)
    times_asked = models.PositiveSmallIntegerField(default=0, help_text="Since one was last confirmed.")
    ask_at = models.DateTimeField(null=True, blank=True, help_text="When to ask the address to confirm.")
    is_warning_due = models.BooleanField(default=False, help_text="An organiser’s sign-in link was used.")

    not_before = models.DateTimeField(
        default=timezone.now, help_text="Until then, one server is sending, or the last try has failed."
    )
    tries = models.PositiveSmallIntegerField(default=0)
    has_failed = models.BooleanField(default=False, help_text="The last e-mail could not be sent.")
    last_sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "mailboxes"

    def __str__(self) -> str:
        return f"The e-mails of {self.user}"

    @property
    def is_confirmed(self) -> bool:
        return bool(self.confirmed) and self.confirmed == self.user.email

    @property
    def is_asking_later(self) -> bool:
        return self.ask_at is not None and self.ask_at > timezone.now() + timedelta(minutes=1)

    @property
    def is_in_doubt(self) -> bool:
        """The address was asked and has not answered, so it may be a stranger's."""
        return bool(self.asked) and self.asked == self.user.email and not self.is_confirmed


class Notice(models.Model):
    """One thing to tell a member. It holds no words, since they are written as it is sent.

    It stays for as long as the thing is true, so that nothing is told twice.
    """

    member = models.ForeignKey(Membership, models.CASCADE, related_name="notices")
    topic = models.CharField(max_length=10, choices=Topic)
    key = models.CharField(max_length=100)
    subject = models.UUIDField(null=True, blank=True, help_text="The match that it is about.")
    send_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Empty once it is sent, or if it need not be."
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("member", "key", name="told_once")]

    def __str__(self) -> str:
        return self.get_topic_display()
