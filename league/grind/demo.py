"""A made-up season. The chances here only make it lively; they are not the game's odds."""

from collections.abc import Iterator
from random import Random

from league.core.competitions.demo import made_up_coach, made_up_name
from league.core.journal.write import Caller
from league.core.models import COLOURS
from league.grind.actions.matches import report_match
from league.grind.actions.teams import Fitting, found_team, set_load_out
from league.grind.queries import read_seeds
from league.season.actions import rounds as pairing
from league.season.actions.demo import write_up_a_match
from league.season.models import Team
from rules.grind.report import EXTRA_TIME, Goal, Report
from rules.grind.steamjacks import TEAM
from rules.results import SIDES


def play(caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
    league, rng, names = caller.competition, caller.rng, read_seeds("demo")
    arms = list(league.arms.all())
    for n in range(teams):
        name = " ".join(made_up_name(n, names["places"], names["mascots"]))
        found_team(
            caller, name=name, colour=COLOURS[n % len(COLOURS)], is_mine=False, coach_label=made_up_coach(n)
        )
        fittings = [
            Fitting(called, rng.choices([arm for arm in arms if arm.chassis == chassis.name], k=2))
            for called, chassis in zip(rng.sample(names["steamjacks"], len(TEAM)), TEAM, strict=True)
        ]
        set_load_out(caller, team=Team.objects.get(competition=league, name=name), fittings=fittings)
    for number in range(1, rounds + 2):
        pairing.open_round(caller, number=number)
        round = league.rounds.get(number=number)
        pairing.publish_round(caller, round=round)
        if number <= rounds:
            for match in round.matches.exclude(away=None):
                report_match(caller, match=match, report=made_up_report(rng), seen=0)
            if number == rounds:
                write_up_a_match(caller, round)
            yield number


def made_up_report(rng: Random) -> Report:
    def goal(period: int) -> Goal:
        return Goal(
            by=rng.choice(SIDES),
            steamjack=rng.randint(1, len(TEAM)),
            period=period,
            is_own_goal=rng.random() < 0.07,
        )

    def score() -> list[int]:
        return [sum(each.counts_for == side for each in goals) for side in SIDES]

    goals = [goal(period) for period in (1, 2) for _ in range(rng.randint(0, 3))]
    if sudden_death := len(set(score())) == 1:
        goals.append(goal(EXTRA_TIME))
    home, away = score()
    return Report(home_score=home, away_score=away, sudden_death=sudden_death, goals=tuple(goals))
