from django.db import models

from league.core.models.accounts import User
from league.core.text import NAME_LIMIT


class Token(models.Model):
    """Lets a script use the API as its owner. Revoking it deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LIMIT)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "personal token"
        ordering = ["id"]
        constraints = [models.UniqueConstraint("user", "name", name="token_name_once")]

    def __str__(self) -> str:
        return self.name
