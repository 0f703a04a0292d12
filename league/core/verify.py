from django.db import transaction

from league.core.models import Action, Competition


def verify(competition: Competition) -> list[str]:
    """Each way in which what pages show differs from what the journal says."""
    with transaction.atomic():
        competition = Competition.objects.select_for_update().get(pk=competition.pk)
        return [*_wrongly_live(competition), *competition.plays.verify(competition)]


def _wrongly_live(competition: Competition) -> list[str]:
    voiding = Action.voids.through.objects.filter(from_action__competition=competition)
    voided: set[int] = set()
    # An action only voids earlier ones, so the newest first settles each before it is asked about.
    for by, of in voiding.order_by("-from_action_id").values_list("from_action_id", "to_action_id"):
        if by not in voided:
            voided.add(of)
    marked = set(competition.actions.filter(is_live=False).values_list("id", flat=True))
    return [f"action {id} should be {'void' if id in voided else 'live'}" for id in sorted(voided ^ marked)]
