"""Which competitions someone may read, for whatever lists or counts across them."""

from django.db.models import Q, QuerySet

from league.core.game.interface import GAMES
from league.core.models import Competition, Membership, User


def readable_by(user: User | None, noun: str = "") -> QuerySet[Competition]:
    """`noun` is league or campaign. An unlisted one has only the pages that its link leads to."""
    games = [key for key, game in GAMES.items() if noun in ("", game.words.competition)]
    listed = Competition.objects.filter(is_listed=True, game__in=games)
    if user is None:
        return listed.filter(is_public=True)
    joined = Membership.objects.filter(user=user).values("competition")
    return listed if user.is_superuser else listed.filter(Q(is_public=True) | Q(pk__in=joined))
