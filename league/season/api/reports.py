"""What every league game's report goes through on its way to the game's action."""

from collections.abc import Callable

from league.core.api.errors import Stop, not_found
from league.core.api.reports import Saved
from league.core.journal.write import Caller, NotAllowed
from league.core.models import Action
from league.season import models
from league.season.actions import results
from league.season.api.matches import Match, match_in, show_match
from rules.refusal import Refusal

WHO = "the two coaches and organisers"


class SavedMatch(Saved):
    match: Match


def no_report(match: models.Match) -> Stop:
    return not_found(f"There is no report of {match}.")


def own_match(caller: Caller, match: int) -> models.Match:
    row = match_in(caller, match)
    if not results.may_report(caller, row):
        raise NotAllowed(results.NO_PART)
    return row


def save_report(
    caller: Caller, match: models.Match, save: Callable[[], list[Action]], *, seen: int, is_a_change: bool
) -> SavedMatch:
    """`is_a_change` is whether the report page would make it a correction, coming from an organiser."""
    first_time = caller.already_done()
    try:
        if not first_time:
            if match.is_walkover:
                raise Refusal(f"There is nothing to report: {match.told}.")
            if caller.is_organiser and is_a_change:
                results.require_seen(match, seen)
                raise results.NeedsCorrection(match)
        done = first_time or save()
    except results.NeedsCorrection as refusal:
        raise Stop(409, "needs_correction", str(refusal)) from refusal
    except results.PassesOverScoresheet as refusal:
        raise Stop(409, "scoresheet_in_use", str(refusal)) from refusal
    return SavedMatch(
        done=[each.summary for each in done],
        is_repeat=bool(first_time),
        match=show_match(match_in(caller, match.pk)),
    )
