"""When things are played: a round robin planned ahead, and each round's dates."""

from datetime import date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from django.utils.formats import date_format

from league.core.write import Write, action
from league.season.draft import to_pair
from league.season.models import Match, Round
from league.season.pairings import fixture
from league.season.rounds import shut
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
    check_year(first_day)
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


def check_year(*days: date | None) -> None:
    for day in days:
        if day and day.year not in YEARS:
            raise Refusal(f"The year {day.year} looks like a slip. Give all four digits.")


@action
def set_dates(write: Write, *, round: Round, plays_on: date | None, deadline: datetime | None) -> None:
    write.require_organiser()
    league = write.competition
    check_year(plays_on, deadline)
    if plays_on and deadline and deadline.astimezone(ZoneInfo(league.time_zone)).date() < plays_on:
        raise Refusal("The deadline cannot come before the day of play.")
    if (round.plays_on, round.deadline) != (plays_on, deadline):
        round.plays_on, round.deadline = plays_on, deadline
        round.save()
        day = f"is on {date_format(plays_on, 'l j F Y')}" if plays_on else "has no date"
        due = f"results are due by {league.tell_time(deadline)}" if deadline else "has no deadline"
        write.record(f"{round} {day}, and {due}.")
