"""Keeping a match's scoresheet. It tells its own taps, so the history leaves them out."""

from league.core import scoresheets
from league.core.history import KICK_OFF
from league.core.mending import bring_into_line
from league.core.write import Write, action
from league.season import results
from league.season.models import Match, game_of
from rules.refusal import Refusal


@action
def start_scoresheet(write: Write, *, match: Match) -> None:
    results.require_reporter(write, match)
    if match.has_result:
        raise Refusal(f"This match has a result already: {match.told}.")
    if not match.has_kicked_off:
        game_of(write.competition).scorer.kick_off(write, match)
        scoresheets.in_hand(write, match.uuid)
        write.record(f"Started the scoresheet of {match}.", subject=match.uuid)


@action
def record_tap(write: Write, *, match: Match, tap: object) -> None:
    _require_under_way(write, match)
    scoresheets.in_hand(write, match.uuid)
    told = game_of(write.competition).scorer.board(match).play(tap)
    scoresheets.add_tap(write, match.uuid, tap)
    write.record(told, subject=match.uuid, is_minor=True)


@action
def undo_tap(write: Write, *, match: Match) -> None:
    _require_under_way(write, match)
    story = game_of(write.competition).scorer.board(match).story
    scoresheets.drop_tap(write, match.uuid)
    write.record(f"Undid this: {story[-1]}", subject=match.uuid, is_minor=True)


@action
def pass_scoresheet(write: Write, *, match: Match, take: bool) -> None:
    _require_under_way(write, match)
    scoresheets.pass_on(write, match.uuid, take=take)


@action
def finish_scoresheet(write: Write, *, match: Match) -> None:
    _require_under_way(write, match)
    scoresheets.in_hand(write, match.uuid)
    scorer = game_of(write.competition).scorer
    scorer.finish(write, match, scorer.board(match))


@action
def abandon_scoresheet(write: Write, *, match: Match) -> None:
    """As if it had not kicked off."""
    _require_under_way(write, match)
    if match.has_result:
        raise Refusal(f"This match has a result, which an organiser can withdraw: {match.told}.")
    write.require(
        write.is_organiser or not scoresheets.taps_of(match.uuid),
        "Play has been recorded, so only an organiser can abandon this scoresheet.",
    )
    kick_off = write.competition.actions.filter(subject=match.uuid, verb=KICK_OFF, is_live=True)
    summary = f"Abandoned the scoresheet of {match}, which is to be played."
    write.record(summary, *match.teams.values(), subject=match.uuid, voiding=kick_off)
    write.competition.scoresheets.filter(subject=match.uuid).delete()
    match.kick_off_place = None
    match.save(update_fields=["kick_off_place"])
    for team in match.teams.values():
        bring_into_line(write, team)


def _require_under_way(write: Write, match: Match) -> None:
    results.require_reporter(write, match)
    if match.is_finished:
        raise Refusal(f"This match is reported already: {match.told}.")
    if not match.is_under_way:
        raise Refusal("This match’s scoresheet has not been started, or was abandoned.")
