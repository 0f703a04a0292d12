"""An account's kept teams. They are in no competition, so these are not actions."""

from uuid import uuid4

from django.db import transaction
from django.db.models import F

from league.core.models import KeptTeam, User
from rules.refusal import Refusal

MOST_KEPT = 30


@transaction.atomic
def keep(user: User, team: KeptTeam) -> KeptTeam:
    """The same team sent twice is kept once."""
    # Locked, or two requests could each find room for one more.
    theirs = list(User.objects.select_for_update().get(pk=user.pk).kept_teams.all())
    if same := next((each for each in theirs if (each.game, each.typed) == (team.game, team.typed)), None):
        return same
    if len(theirs) >= MOST_KEPT:
        raise Refusal(
            f"{team} could not be kept, because an account keeps {MOST_KEPT} teams and armies at most. "
            "Delete one from My teams first."
        )
    team.user = user
    team.save()
    return team


def change(kept: KeptTeam, to: KeptTeam, *, seen: int) -> None:
    """`seen` is the version that the form was filled from."""
    unchanged = KeptTeam.objects.filter(pk=kept.pk, version=seen)
    if to.typed != kept.typed and not unchanged.update(
        name=to.name, colour=to.colour, details=to.details, version=F("version") + 1
    ):
        raise Refusal(
            f"Nothing was saved, because {kept} were changed on another page while you had this one open. "
            "Save again to put what is here in its place."
        )


def set_crest(kept: KeptTeam, data: bytes) -> None:
    """`data` is what `as_crest` made, or is empty to take the crest away."""
    KeptTeam.objects.filter(pk=kept.pk).update(crest=uuid4() if data else None, crest_data=data)
