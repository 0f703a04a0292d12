"""Forfeits, withdrawals, house teams, and points that an organiser adds or docks."""

from django.db.models import Q

from league.core.journal.action import action
from league.core.journal.write import Write
from league.core.text import clean_note
from league.season.actions import plans
from league.season.actions.dropped_work import OPPONENT_MOVED, Arrangements, tell
from league.season.actions.kick_offs import require_not_under_way
from league.season.actions.pairings import draw, require_draft
from league.season.actions.result_corrections import withdraw_result
from league.season.actions.results import require_reporter, require_seen
from league.season.actions.rounds import cancel_round
from league.season.actions.scoresheets import abandon_scoresheet
from league.season.game import game_of
from league.season.models import FORFEIT, Match, Round, Ruling, Team
from league.season.queries.season import Season, teams_in
from rules import words
from rules.refusal import Refusal

MOST_POINTS = 100


@action("forfeit")
def forfeit(write: Write, *, match: Match, by: list[Team], seen: int) -> None:
    """By one team or both. A coach can forfeit only their own."""
    require_reporter(write, match)
    for team in by:
        write.require_coach(team)
    require_seen(match, seen)
    if match.has_result or match.is_friendly:
        raise Refusal("Only a league match with no result can be forfeited.")
    require_not_under_way(match)
    if not by or not set(by) <= set(match.teams.values()):
        raise Refusal("Say which of the two teams forfeits, or both.")
    game_of(write.competition).rounds.forfeiting(write, match)
    match.has_result, match.ending, match.result_place = True, FORFEIT, write.competition.version
    match.winner = next((side for side, team in match.teams.items() if team not in by), "")
    match.reported_by, match.version = write.user, match.version + 1
    match.save()
    write.record(f"{match.told}.", *match.teams.values(), subject=match.uuid)


@action("withdraw_team")
def withdraw_team(write: Write, *, team: Team, results: str) -> None:
    """Its unplayed league matches are forfeited. `results` says whether its others stay in the table."""
    write.require_organiser()
    if results not in Team.Withdrawal.values:
        raise Refusal("Say whether its results are kept or struck out.")
    for match in Match.objects.of(team).filter(has_result=False).exclude(kick_off_place=None):
        abandon_scoresheet(write, match=match)
    Match.objects.of(team).filter(round=None, has_result=False).delete()
    team.withdrawal = results
    team.save(update_fields=["withdrawal"])
    unplayed = [match for match in Match.objects.of(team).filter(has_result=False) if match.is_published]
    told = forfeit_for_the_withdrawn(write, team)
    summary = " ".join([f"{team} withdrew, with their results {team.get_withdrawal_display()}.", *told])
    _record_the_move(write, summary, team, unplayed)
    follow_the_teams(write)


def _record_the_move(write: Write, summary: str, team: Team, changed: list[Match]) -> None:
    """Its opponents get an action of their own, or the honours would take them to have left or returned."""
    write.record(summary, team)
    if opponents := [each for each in teams_in(changed) if each != team]:
        write.record(summary, *opponents, verb=OPPONENT_MOVED, is_minor=True)


@action("reinstate_team")
def reinstate_team(write: Write, *, team: Team) -> None:
    write.require_organiser()
    if not team.withdrawal:
        raise Refusal(f"{team} have not withdrawn.")
    team.withdrawal = ""
    team.save(update_fields=["withdrawal"])
    forfeits = {match: _why_it_stays(match) for match in Match.objects.of(team).filter(by_withdrawal=True)}
    told = forfeit_for_the_withdrawn(write, team)
    told += [f"The forfeit of {match.in_full} stays, since {why}." for match, why in forfeits.items() if why]
    reopened = [match for match, why in forfeits.items() if not why]
    _record_the_move(
        write,
        " ".join([f"{team} are back in the {write.competition.words.competition}.", *told]),
        team,
        reopened,
    )
    follow_the_teams(write)


def _why_it_stays(forfeited: Match) -> str:
    """Whoever withdraws or comes back. Only a correction changes it then."""
    if forfeited.has_kicked_off:
        return "it has been collected"
    opened_since = forfeited.competition.rounds.filter(
        stage__gt=0, number__gt=forfeited.round_number, published_place__gt=forfeited.result_place
    )
    if opened_since.exists():
        return "a later stage rests on it" if forfeited.stage else "the play-offs were seeded with it"
    return ""


def follow_the_teams(write: Write) -> None:
    """After one has joined or left, the plan and the round that is being paired fit those who are there."""
    game_of(write.competition).format.entrants_changed(write)
    plans.plan_again(write)
    season = Season(write.competition)
    if (round := season.round) is None or not round.is_pairing:
        return
    had = [match for match in season.matches_in(round) if not match.is_early]
    draft = require_draft(write, round)
    has_lapsed, is_round_robin = len(draft.picks) < len(had), round.method == Round.Method.ROUND_ROBIN
    if has_lapsed and round.method == Round.Method.SWISS:
        # Or whoever lost their opponent would have the bye, however high in the table.
        round.matches.filter(early_in=None).delete()
        draw(write, round)
        tell(write, f"{round} was drawn again.", draft.order)
    elif is_round_robin and (draft.picks or season.times_all_have_met < season.cycle):
        draw(write, round)
    if has_lapsed and round.method != Round.Method.SWISS:
        left = teams_in(match for match in had if match not in draft.picks)
        summary = f"A pairing in the draft of {round.in_full} has lapsed."
        tell(write, summary, [team for team in left if not team.withdrawal])
    if write.is_organiser and not round.matches.exists() and (is_round_robin or len(draft.order) < 2):
        _cancel_the_empty(write, round)


def _cancel_the_empty(write: Write, round: Round) -> None:
    if not write.competition.rounds.planned().exists():
        Round.objects.filter(pk=round.pk).update(cycles=0)
    cancel_round(write, round=round)
    plans.plan_again(write)


def has_been_paired(team: Team) -> bool:
    """A fixture that a plan drew, and that nobody has arranged, does not count."""
    planned = Q(round__status=Round.Status.PLANNED, round__method=Round.Method.ROUND_ROBIN)
    return (
        Match.objects.of(team).exclude(planned, starts_at=None, early_asked_by=None, early_in=None).exists()
    )


def take_out_of_the_plan(write: Write, team: Team) -> None:
    """For one that is disbanded."""
    if Match.objects.of(team).delete()[0]:
        before = Arrangements(write)
        plans.plan_again(write)
        before.tell_what_went()


def forfeit_for_the_withdrawn(write: Write, team: Team) -> list[str]:
    """Makes each unplayed match of the team a forfeit by whichever of its two have withdrawn, and says so."""
    told = []
    unplayed = Q(has_result=False) | Q(by_withdrawal=True, kick_off_place=None)
    in_rounds = Match.objects.of(team).filter(unplayed).exclude(round=None)
    for match in in_rounds.exclude(round__published_place=None, early_in=None):
        gone = [each for each in match.teams.values() if each.withdrawal]
        row = Match.objects.filter(pk=match.pk)
        if set(gone) == set(match.teams.values()) - set(match.engaged):
            continue
        if match.has_result:
            if _why_it_stays(match):
                continue
            row.update(by_withdrawal=False)
            withdraw_result(write, match=match, seen=match.version)
        if gone:
            forfeit(write, match=match, by=gone, seen=row.get().version)
            row.update(by_withdrawal=True)
        told.append(f"{row.get().told}." if gone else f"{match} is to be played after all.")
    return told


@action("set_house_team")
def set_house_team(write: Write, *, team: Team, is_house: bool) -> None:
    write.require_organiser()
    if team.is_house != is_house:
        team.is_house = is_house
        team.save(update_fields=["is_house"])
        now = "now a house team, off the table" if is_house else "back on the table"
        write.record(f"{team} are {now}.", team)
        follow_the_teams(write)


@action("rule_on_points")
def rule_on_points(write: Write, *, team: Team, points: int, reason: str) -> None:
    write.require_organiser()
    if not 0 < abs(points) <= MOST_POINTS:
        raise Refusal(f"Give 1 to {MOST_POINTS} points, with a minus to dock them.")
    number = write.competition.rounds.opened().count()
    why = clean_note(reason, "The reason")
    Ruling.objects.create(
        competition=write.competition, team=team, points=points, reason=why, round_number=number
    )
    write.record(
        f"{team} were {'given' if points > 0 else 'docked'} {words.count(abs(points), 'point')}: “{why}”",
        team,
    )


@action("lift_ruling")
def lift_ruling(write: Write, *, ruling: Ruling) -> None:
    write.require_organiser()
    points = words.signed_count(ruling.points, "point")
    write.record(f"Lifted the {points} of {ruling.team}: “{ruling.reason}”", ruling.team)
    ruling.delete()
