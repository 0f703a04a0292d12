import re
import unicodedata
from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models

from league.core.text import NAME_LIMIT


def fold_username(typed: str) -> str:
    """Phones capitalise the first letter, so case does not count. SQLite would ignore it only from A to Z."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", typed).casefold())


class UserManager(auth.UserManager["User"]):
    def called(self, username: str) -> models.QuerySet["User"]:
        return self.filter(folded_username=fold_username(username)).order_by("namesake")

    def get_by_natural_key(self, username: str | None) -> "User":
        if not (found := list(self.called(username or ""))):
            raise self.model.DoesNotExist
        return next((each for each in found if each.username == username), found[0])


class User(auth.AbstractUser):
    first_name = last_name = None  # type: ignore[assignment]
    folded_username = models.TextField(editable=False)
    # Release 0.1.0 let usernames fold alike. Each after the first is numbered, and typed exactly.
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)
    name = models.CharField(max_length=NAME_LIMIT, blank=True, help_text="Shown to other coaches.")
    former_names = models.JSONField(default=list, editable=False)
    # Their ids, which the admin's log still holds beside the account's name.
    former_memberships = models.JSONField(default=list, editable=False)
    may_create_leagues = models.BooleanField(default=False)
    reset_mailed_at = models.DateTimeField(null=True, editable=False)
    reset_mails = models.PositiveSmallIntegerField(default=0, editable=False)
    # When a sign-in link from an organiser was last used, and the address that the account had then.
    let_in_at = models.DateTimeField(null=True, editable=False)
    let_in_email = models.EmailField(blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "account"
        constraints = [models.UniqueConstraint("folded_username", "namesake", name="username_once")]

    def __str__(self) -> str:
        """Never the username, which is half of what signs it in, and may be an e-mail address."""
        return self.name or f"Member {self.pk}"

    def save(self, **options: Any) -> None:
        if self._has_new_username:
            self.folded_username, self.namesake = fold_username(self.username), 0
            if "username" in (fields := options.get("update_fields") or ()):
                options["update_fields"] = [*fields, "folded_username", "namesake"]
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        # A form that has refused the username already leaves none.
        if self.username and self._has_new_username and User.objects.called(self.username).exists():
            raise ValidationError({"username": "That username is taken."})

    @property
    def _has_new_username(self) -> bool:
        return self.folded_username != fold_username(self.username)

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return self.name or self.username

    @cached_property
    def can_create_leagues(self) -> bool:
        return self.is_superuser or self.may_create_leagues or Site.current().anyone_may_create_leagues


def validate_origins(text: str) -> None:
    for each in text.split():
        if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?", each, re.ASCII):
            raise ValidationError(f"“{each}” must look like https://chat.example.org, with no path.")


class Site(models.Model):
    open_sign_up = models.BooleanField(
        "anyone may sign up",
        default=False,
        help_text="Otherwise a new account needs an invitation to a league.",
    )
    anyone_may_create_leagues = models.BooleanField(
        default=False,
        help_text="Otherwise only site admins may, and accounts with “may create leagues” ticked.",
    )
    other_webhook_hosts = models.TextField(
        blank=True,
        validators=[validate_origins],
        help_text="Where organisers may send posts besides Discord. One a line, "
        "such as https://chat.example.org or http://127.0.0.1:9000.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return "Who may sign up, who may create leagues, and where posts may go"

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.get_or_create(id=1)[0]

    @classmethod
    def lock(cls) -> None:
        """Puts in order the writes that have no competition to lock."""
        cls.objects.select_for_update().get_or_create(id=1)
