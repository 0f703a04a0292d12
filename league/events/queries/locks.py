"""When an event's rosters can no longer be changed."""

from django.db.models import Q

from league.core.journal.write import Caller
from league.core.system import steady
from league.events.queries.facts import event_of
from league.season.models import FORFEIT, Match, Team


def why_locked(caller: Caller, team: Team) -> str:
    """Why this person cannot change that roster now. It is empty if they can, and always in a league.

    The deadline and round 1 bind coaches. An organiser can still build a team until it first plays.
    """
    competition = caller.competition
    if not competition.is_event:
        return ""
    if competition.has_ended:
        return "This event has ended, so its rosters are locked."
    if caller.is_organiser:
        return f"{team} have played, so their roster is locked." if _has_played(team) else ""
    if competition.rounds.exclude(published_place=None).exists():
        return "Rosters were locked when round 1 began. Ask an organiser if yours needs a change."
    return why_too_late(caller)


def why_too_late(caller: Caller) -> str:
    """The deadline alone, for a game whose rosters can otherwise change from match to match."""
    competition = caller.competition
    if not competition.is_event or caller.is_organiser:
        return ""
    deadline = event_of(competition).roster_deadline
    if deadline and deadline <= steady.now():
        when = competition.tell_time(deadline)
        return f"Rosters were due by {when}. Ask an organiser if yours needs a change."
    return ""


def _has_played(team: Team) -> bool:
    begun = Q(has_result=True) | Q(kick_off_place__isnull=False)
    return Match.objects.of(team).filter(begun).exclude(away=None).exclude(ending=FORFEIT).exists()
