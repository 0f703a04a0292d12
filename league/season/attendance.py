"""Forfeits, withdrawals, house teams, and points that an organiser adds or docks."""

from django.db.models import Q

from league.core.text import clean_note
from league.core.write import Write, action
from league.season.models import FORFEIT, Match, Round, Ruling, Team, game_of
from league.season.results import require_not_under_way, require_reporter, require_seen, withdraw_result
from league.season.scoring import abandon_scoresheet
from rules import words
from rules.refusal import Refusal

MOST_POINTS = 100


@action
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
    game_of(write.competition).forfeiting(write, match)
    match.has_result, match.ending, match.result_place = True, FORFEIT, write.competition.version
    match.winner = next((side for side, team in match.teams.items() if team not in by), "")
    match.reported_by, match.version = write.user, match.version + 1
    match.save()
    write.record(f"{match.told}.", *match.teams.values(), subject=match.uuid)


@action
def withdraw_team(write: Write, *, team: Team, results: str) -> None:
    """Its unplayed league matches are forfeited. `results` says whether its others stay in the table."""
    write.require_organiser()
    if results not in Team.Withdrawal.values:
        raise Refusal("Say whether its results are kept or struck out.")
    for match in team.matches.filter(has_result=False).exclude(kick_off_place=None):
        abandon_scoresheet(write, match=match)
    team.matches.filter(round__status=Round.Status.PAIRING, early_in=None).delete()
    team.matches.filter(round=None, has_result=False).delete()
    team.withdrawal = results
    team.save(update_fields=["withdrawal"])
    told = forfeit_for_the_withdrawn(write, team)
    write.record(
        " ".join([f"{team} withdrew, with their results {team.get_withdrawal_display()}.", *told]), team
    )


@action
def reinstate_team(write: Write, *, team: Team) -> None:
    write.require_organiser()
    if not team.withdrawal:
        raise Refusal(f"{team} have not withdrawn.")
    team.withdrawal = ""
    team.save(update_fields=["withdrawal"])
    told = forfeit_for_the_withdrawn(write, team)
    collected = team.matches.filter(by_withdrawal=True).exclude(kick_off_place=None)
    told += [f"The forfeit of {match.in_full} stays, since it has been collected." for match in collected]
    write.record(" ".join([f"{team} are back in the league.", *told]), team)


def forfeit_for_the_withdrawn(write: Write, team: Team) -> list[str]:
    """Makes each unplayed match of the team a forfeit by whichever of its two have withdrawn, and says so."""
    told = []
    unplayed = Q(has_result=False) | Q(by_withdrawal=True, kick_off_place=None)
    for match in (
        team.matches.filter(unplayed).exclude(round=None).exclude(round__published_place=None, early_in=None)
    ):
        gone, row = (
            [each for each in match.teams.values() if each.withdrawal],
            Match.objects.filter(pk=match.pk),
        )
        if set(gone) == set(match.teams.values()) - set(match.engaged):
            continue
        if match.has_result:
            row.update(by_withdrawal=False)
            withdraw_result(write, match=match, seen=match.version)
        if gone:
            forfeit(write, match=match, by=gone, seen=row.get().version)
            row.update(by_withdrawal=True)
        told.append(f"{row.get().told}." if gone else f"{match} is to be played after all.")
    return told


@action
def set_house_team(write: Write, *, team: Team, is_house: bool) -> None:
    write.require_organiser()
    if team.is_house != is_house:
        team.is_house = is_house
        team.save(update_fields=["is_house"])
        now = "now a house team, off the table" if is_house else "back on the table"
        write.record(f"{team} are {now}.", team)


@action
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


@action
def lift_ruling(write: Write, *, ruling: Ruling) -> None:
    write.require_organiser()
    write.record(
        f"Lifted the {words.signed(ruling.points)} points of {ruling.team}: “{ruling.reason}”", ruling.team
    )
    ruling.delete()
