"""A commander's account of a battle goes with their own account, as a coach's write-up does."""

from django.dispatch import receiver

from league.core.accounts.erasure import forgetting_names
from league.core.models import Competition, User


@receiver(forgetting_names)
def forget_notes(*, competition: Competition, user: User, **more: object) -> None:
    written = competition.actions.filter(verb="write_note").order_by("id")
    # A later one replaces an earlier, so each is its last writer's.
    writers = {(battle, army): by for battle, army, by in written.values_list("subject", "entrants", "actor")}
    theirs = {key for key, by in writers.items() if by == user.pk}
    gone = {}
    for battle in competition.battles.filter(uuid__in={subject for subject, _ in theirs}):
        sides = {"home_note": battle.home_id, "away_note": battle.away_id}
        gone[battle.pk] = {field: "" for field, army in sides.items() if (battle.uuid, army) in theirs}
        competition.battles.filter(pk=battle.pk).update(**gone[battle.pk])
    # A correction keeps copies of its battle.
    for correction in competition.corrections.all() if gone else ():
        for row in correction.rows:
            for copy in filter(None, (row["before"], row["after"])):
                if "home_note" in copy:
                    copy.update(gone.get(copy["id"], {}))
        correction.save(update_fields=["rows"])
