from campaigns.access import require_running
from campaigns.models import Army, Battle, Ending
from league.core.write import Write, action
from rules.refusal import Refusal


@action
def end_campaign(write: Write, *, winner: Army) -> None:
    write.require_organiser()
    require_running(write)
    battles = write.competition.battles
    if battle := battles.filter(status=Battle.Status.SET_UP).first():
        raise Refusal(f"{battle} is still being fought. Report it or call it off first.")
    if winner.is_disbanded:
        raise Refusal(f"{winner} are disbanded.")
    battles.filter(status=Battle.Status.CHALLENGE).delete()
    Ending.objects.create(competition=write.competition, winner=winner)
    write.record(f"The campaign ended, and {winner} won it.", winner)


@action
def reopen_campaign(write: Write) -> None:
    write.require_organiser()
    if Ending.objects.filter(competition=write.competition).delete()[0]:
        write.record("Reopened the campaign.")
