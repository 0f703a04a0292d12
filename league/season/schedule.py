"""When things are played: a round robin planned ahead, dates, agreed times and playing early."""

from datetime import date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format

from league.core.write import Write, action
from league.season.draft import to_pair
from league.season.models import Match, Round, Team, game_of
from league.season.pairings import fixture
from league.season.results import require_a_part_in, require_not_under_way, speaks_for
from league.season.rounds import require_ready, shut
from league.season.season import Season, teams_in
from rules import fixtures, words
from rules.refusal import Refusal

MOST_PLANNED_TEAMS, MOST_PLANNED_ROUNDS = 40, 100
YEARS = range(2000, 2200)


@action
def plan_round_robin(
    write: Write, *, cycles: int, first_day: date | None = None, days_apart: int = 7
) -> None:
    """Draws every round that a single or a double round robin still needs, in place of any earlier plan."""
    write.require_organiser()
    league = write.competition
    if cycles not in (1, 2):
        raise Refusal("A round robin is single or double.")
    if not 1 <= days_apart <= 365:
        raise Refusal("Rounds are 1 to 365 days apart.")
    _check_year(first_day)
    dates = {each.number: (each.plays_on, each.deadline) for each in league.rounds.planned()}
    _clear_plan(write)
    season = Season(league)
    if season.play_offs:
        raise Refusal("The play-offs have begun, so there are no more league rounds.")
    if season.round and season.round.is_pairing:
        raise Refusal(f"{season.round} is being paired. Publish it or cancel it first.")
    teams = sorted(team.pk for team in to_pair(season, Round()))
    if not 2 <= len(teams) <= MOST_PLANNED_TEAMS:
        raise Refusal(f"A plan takes 2 to {MOST_PLANNED_TEAMS} teams, and this league has {len(teams)}.")
    taken = [{team.pk for team in teams_in(season.matches_in(each))} for each in season.planned]
    drawn = fixtures.schedule(
        teams, season.record, cycles=cycles, rounds_played=len(season.rounds), taken=taken
    )
    if not (plan := list(islice(drawn, MOST_PLANNED_ROUNDS))):
        raise Refusal(f"Every team has been paired with every other {words.times(cycles)} already.")
    day = first_day
    for ahead, pairs in enumerate(plan):
        number = len(season.rounds) + 1 + ahead
        round = season.planned[ahead] if ahead < len(taken) else Round(competition=league, number=number)
        round.status, round.method, round.cycles = Round.Status.PLANNED, Round.Method.ROUND_ROBIN, cycles
        resting = set(teams).difference(*pairs, *taken[ahead : ahead + 1])
        round.absent = sorted(resting) if len(resting) > 1 else []
        round.plays_on, round.deadline = dates.get(number, (None, None))
        if day and (first_day or not round.plays_on):
            round.plays_on = day
            last_day = round.plays_on + timedelta(days=days_apart - 1)
            round.deadline = datetime.combine(last_day, time(23, 59), ZoneInfo(league.time_zone))
        day = round.plays_on and round.plays_on + timedelta(days=days_apart)
        round.save()
        Match.objects.bulk_create(
            fixture(round, season.teams[home], season.teams[away]) for home, away in pairs
        )
    write.record(
        f"Planned {words.count(len(plan), 'round')} of a {'single' if cycles == 1 else 'double'} round robin."
    )


@action
def drop_plan(write: Write) -> None:
    write.require_organiser()
    if (
        early := write.competition.matches.filter(round__status=Round.Status.PLANNED)
        .exclude(early_in=None)
        .first()
    ):
        raise Refusal(
            f"{words.sentence(early.in_full)[:-1]} has been brought forward, so its round must stay. "
            "Starting the play-offs keeps it, and drops the rest."
        )
    if write.competition.rounds.planned().exists():
        _clear_plan(write)
        write.record("Dropped the planned rounds.")


def _clear_plan(write: Write) -> None:
    """A match that has been brought forward stays, and so do the rounds up to its own."""
    planned = write.competition.matches.filter(round__status=Round.Status.PLANNED)
    planned.filter(early_in=None).delete()
    last_kept = max(planned.values_list("round_number", flat=True), default=0)
    write.competition.rounds.planned().filter(number__gt=last_kept).delete()


def cut_plan_short(write: Write) -> None:
    """Once the present round is closed. What was brought forward stays, in closed rounds of its own."""
    _clear_plan(write)
    league = write.competition
    league.rounds.planned().filter(matches=None).delete()
    for round in league.rounds.planned():
        round.number, round.published_place = league.rounds.opened().count() + 1, league.version
        round.matches.update(round_number=round.number)
        shut(write, round)


def _check_year(*days: date | None) -> None:
    for day in days:
        if day and day.year not in YEARS:
            raise Refusal(f"The year {day.year} looks like a slip. Give all four digits.")


@action
def set_dates(write: Write, *, round: Round, plays_on: date | None, deadline: datetime | None) -> None:
    write.require_organiser()
    league = write.competition
    _check_year(plays_on, deadline)
    if plays_on and deadline and deadline.astimezone(ZoneInfo(league.time_zone)).date() < plays_on:
        raise Refusal("The deadline cannot come before the day of play.")
    if (round.plays_on, round.deadline) != (plays_on, deadline):
        round.plays_on, round.deadline = plays_on, deadline
        round.save()
        day = f"is on {date_format(plays_on, 'l j F Y')}" if plays_on else "has no date"
        due = f"results are due by {league.tell_time(deadline)}" if deadline else "has no deadline"
        write.record(f"{round} {day}, and {due}.")


def _speaking_for(write: Write, match: Match) -> list[Team]:
    """An organiser who coaches one of the teams speaks as its coach."""
    require_a_part_in(write, match)
    if match.has_result:
        raise Refusal(f"That is settled already: {match.told}.")
    require_not_under_way(match)
    teams = list(match.teams.values())
    return [team for team in teams if speaks_for(write, team)] if any(map(write.coaches, teams)) else teams


@action
def propose_time(write: Write, *, match: Match, starts_at: datetime | None) -> None:
    """Proposing the time that the other coach proposed agrees it. None clears it."""
    mine, league = _speaking_for(write, match), write.competition
    _check_year(starts_at)
    if starts_at and starts_at < timezone.now():
        raise Refusal(f"{league.tell_time(starts_at)} has passed already.")
    is_same = starts_at == match.starts_at
    is_agreed = len(mine) > 1 or starts_at is None or (is_same and match.time_proposed_by not in mine)
    if is_same and match.time_proposed_by == (None if is_agreed else mine[0]):
        return
    match.starts_at, match.time_proposed_by = starts_at, None if is_agreed else mine[0]
    match.save(update_fields=["starts_at", "time_proposed_by"])
    if starts_at is None:
        summary = f"{match} no longer has a time."
    elif is_agreed:
        summary = f"{match} is agreed for {league.tell_time(starts_at)}."
    else:
        summary = f"{mine[0]} proposed {league.tell_time(starts_at)} for {match}."
    write.record(summary, *match.teams.values(), subject=match.uuid)


@action
def agree_to_time(write: Write, *, match: Match, starts_at: datetime | None) -> None:
    _speaking_for(write, match)
    if starts_at is None or starts_at != match.starts_at:
        raise Refusal("That time is no longer the one proposed. See what is now.")
    propose_time(write, match=match, starts_at=starts_at)


@action
def play_early(write: Write, *, match: Match) -> None:
    """Once both coaches have asked, it can be reported. It still counts in its own round."""
    mine, teams = _speaking_for(write, match), list(match.teams.values())
    if match.round is None or not match.round.is_planned or match.is_early:
        raise Refusal("Only a fixture in a planned round can be brought forward.")
    if gone := [team for team in teams if team.withdrawal]:
        raise Refusal(f"{words.listed(gone)} have withdrawn.")
    if len(mine) == 1 and match.early_asked_by in (None, mine[0]):
        match.early_asked_by = mine[0]
        summary = f"{mine[0]} asked to play {match.in_full} early."
    else:
        require_ready(teams)
        match.early_asked_by, match.early_in = None, write.competition.rounds.opened().count()
        game_of(write.competition).matches_made(write, [match])
        summary = words.sentence(f"{match.in_full} is to be played early")
    match.save(update_fields=["early_asked_by", "early_in"])
    write.record(summary, *teams, subject=match.uuid)


@action
def put_back(write: Write, *, match: Match) -> None:
    """Declines to play early, or thinks better of it."""
    _speaking_for(write, match)
    if match.round is None or match.round.is_published or not (match.is_early or match.early_asked_by):
        raise Refusal("This match is in its own round.")
    if match.is_early:
        game_of(write.competition).matches_dropped(write, [match])
    match.early_asked_by = match.early_in = None
    match.save(update_fields=["early_asked_by", "early_in"])
    write.record(
        words.sentence(f"{match.in_full} stays in its own round"), *match.teams.values(), subject=match.uuid
    )
