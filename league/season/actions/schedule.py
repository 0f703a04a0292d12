"""When things are played: a round robin planned ahead, and each round's dates."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils.formats import date_format

from league.core.dates import check_year
from league.core.journal.action import action
from league.core.journal.write import Write
from league.season.actions.dropped_work import tell
from league.season.actions.plans import draw_the_rest, due_after
from league.season.actions.rounds import shut
from league.season.models import Round
from league.season.queries.plans import MOST_PLANNED_TEAMS, most_to_plan
from league.season.queries.season import Season, teams_in
from rules import words
from rules.refusal import Refusal


@action("plan_round_robin")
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
    season = Season(league)
    if season.play_offs:
        raise Refusal("The play-offs have begun, so there are no more league rounds.")
    if season.round and season.round.is_pairing:
        raise Refusal(f"{season.round} is being paired. Publish it or cancel it first.")
    if not season.pools:
        raise Refusal("No division has two teams to pair.")
    if not 2 <= (teams := most_to_plan(season)) <= MOST_PLANNED_TEAMS:
        whose = "the largest division" if season.divisions else "this league"
        raise Refusal(f"A plan takes 2 to {MOST_PLANNED_TEAMS} teams, and {whose} has {teams}.")
    changed = draw_the_rest(season, cycles)
    if not (plan := list(league.rounds.planned())) and not season.planned:
        within = " in its division" * bool(season.divisions)
        raise Refusal(f"Every team has been paired with every other{within} {words.times(cycles)} already.")
    league.rounds.filter(cycles__gt=0).update(cycles=cycles)
    day = first_day
    for round in plan:
        if day and (first_day or not round.plays_on):
            _move(round, day, due_after(day, days_apart, league.time_zone))
        check_year(round.plays_on, round.deadline)
        day = round.plays_on and round.plays_on + timedelta(days=days_apart)
    write.record(
        f"Planned {words.count(len(plan), 'round')} of a {'single' if cycles == 1 else 'double'} round robin."
    )
    if changed and season.planned:
        tell(write, "The planned fixtures have changed.", changed)


@action("drop_plan")
def drop_plan(write: Write) -> None:
    write.require_organiser()
    planned = write.competition.matches.filter(round__status=Round.Status.PLANNED)
    if early := planned.exclude(early_in=None).first():
        raise Refusal(
            f"{words.sentence(early.in_full)[:-1]} has been brought forward, so its round must stay. "
            "Starting the play-offs keeps it, and drops the rest."
        )
    season = Season(write.competition)
    if not (season.planned or season.is_plan_done):
        return
    teams = teams_in(match for round in season.planned for match in season.matches_in(round))
    _clear_plan(write)
    # Or the next change of teams would bring the plan back.
    write.competition.rounds.update(cycles=0)
    write.record("Dropped the planned rounds.")
    if teams:
        tell(write, "The fixtures that were planned will not be played as they stood.", teams)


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


@action("set_dates")
def set_dates(write: Write, *, round: Round, plays_on: date | None, deadline: datetime | None) -> None:
    write.require_organiser()
    league = write.competition
    check_year(plays_on, deadline)
    if plays_on and deadline and deadline.astimezone(ZoneInfo(league.time_zone)).date() < plays_on:
        raise Refusal("The deadline cannot come before the day of play.")
    if (round.plays_on, round.deadline) != (plays_on, deadline):
        _move(round, plays_on, deadline)
        day = f"is on {date_format(plays_on, 'l j F Y')}" if plays_on else "has no date"
        due = f"results are due by {league.tell_time(deadline)}" if deadline else "has no deadline"
        write.record(f"{round} {day}, and {due}.")


def _move(round: Round, plays_on: date | None, deadline: datetime | None) -> None:
    """Its matches go with it, though a sheet gave them a day. Those played keep theirs if others are left."""
    if plays_on and plays_on != round.plays_on:
        unplayed = round.matches.filter(has_result=False).update(played_on=None)
        if round.plays_on and not unplayed:
            round.matches.filter(played_on=round.plays_on).update(played_on=plays_on)
    round.plays_on, round.deadline = plays_on, deadline
    round.save(update_fields=["plays_on", "deadline"])
