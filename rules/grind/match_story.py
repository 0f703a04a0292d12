"""A match's headline, a few sentences about it, and its goals."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules import words
from rules.grind.report import EXTRA_TIME, PERIODS, SUDDEN_DEATH, Goal, Report, by_period, tell
from rules.grind.steamjacks import Steamjack
from rules.match_story import Event, Headline, Passage, both_scores
from rules.results import SIDES, Result, Side, other

LoadOuts = Mapping[Side, Sequence[Steamjack]]


def headline(result: Result) -> Headline:
    return both_scores(result, "Sudden death" * (result.ending == SUDDEN_DEATH))


def sentences(result: Result, report: Report, teams: Mapping[Side, str], load_outs: LoadOuts) -> list[str]:
    return [
        f"{tell(result, teams)}.",
        *_first_period(result, report, teams),
        *_scorers(report, teams, load_outs),
    ]


def _first_period(result: Result, report: Report, teams: Mapping[Side, str]) -> Iterator[str]:
    if not (report.goals and (periods := by_period(report))):
        return
    home, away = periods[PERIODS[1]]
    if home == away:
        yield f"It was {home}–{away} after the first period."
        return
    leader: Side = "home" if home > away else "away"
    if result.winner == other(leader):
        yield f"The winners were {min(home, away)}–{max(home, away)} down after the first period."
    else:
        yield f"{teams[leader]} led {max(home, away)}–{min(home, away)} after the first period."


def _scorers(report: Report, teams: Mapping[Side, str], load_outs: LoadOuts) -> Iterator[str]:
    named = [goal for goal in report.goals if goal.steamjack and not goal.is_own_goal]
    own_goals = Counter(goal.by for goal in report.goals if goal.is_own_goal)
    if named:
        (side, number), most = Counter((goal.by, goal.steamjack) for goal in named).most_common(1)[0]
        name = _name(Goal(by=side, steamjack=number), load_outs)
        # Any goal that was not noted, or has no name, may have been its too.
        is_exact = len(named) + own_goals.total() == report.home_score + report.away_score
        if most > 1:
            yield f"{name} scored {'at least ' * (not is_exact)}{words.times(most)} for {teams[side]}."
    for goal in named:
        if goal.period == EXTRA_TIME:
            yield f"{_name(goal, load_outs)} of {teams[goal.by]} scored the winner."
    for side in filter(own_goals.get, SIDES):
        goals = "an own goal" if own_goals[side] == 1 else f"{own_goals[side]} own goals"
        yield f"{teams[side]} gave away {goals}."


def _name(goal: Goal, load_outs: LoadOuts) -> str:
    """Three can be called Runner."""
    if not goal.steamjack:
        return ""
    steamjack = load_outs[goal.by][goal.steamjack - 1]
    return str(steamjack) if steamjack.name == steamjack.chassis.name else steamjack.name


def passages(report: Report, load_outs: LoadOuts, *, is_in_order: bool) -> list[Passage]:
    """Only a scoresheet gives the order of the goals within a period."""
    score: Counter[Side] = Counter()
    events: dict[int | None, list[Event]] = {period: [] for period in (*PERIODS, None)}
    for goal in report.goals:
        score[goal.counts_for] += 1
        name = _name(goal, load_outs)
        if goal.is_own_goal:
            text = f"Own goal by {name or 'an opponent'}"
        else:
            text = f"{name} scores" if name else "A goal"
        figure = f"{score['home']}–{score['away']}" if is_in_order else ""
        events[goal.period].append(Event(goal.counts_for, text, figure))
    rest = "Other goals" if len(events[None]) < len(report.goals) else "Goals"
    return [Passage(PERIODS.get(at or 0, rest), each, is_in_order) for at, each in events.items() if each]
