"""A league's arms, settings, steamjacks and reports, in the form that the rules take."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from league.core.journal.scoresheets import taps_of
from league.core.journal.stored_json import from_json
from league.core.models import Competition
from league.core.system.folders import SEEDS
from league.grind.models import LoadOut, MatchReport
from league.grind.models import Steamjack as SteamjackRow
from league.season.models import FORFEIT, Match, Team
from rules.grind import match_story
from rules.grind.report import PERIODS, Goal, Report, Settings
from rules.grind.scoresheet import Scoreboard, Tap
from rules.grind.steamjacks import TEAM, Steamjack
from rules.match_story import MatchStory, both_scores
from rules.results import Result, Side


def read_seeds(name: str) -> dict[str, Any]:
    return tomllib.loads((SEEDS / "grind" / f"{name}.toml").read_text("utf-8"))


def settings_from(values: Mapping[str, Any]) -> Settings:
    return Settings(**{field.name: values[field.name] for field in fields(Settings)})


def settings_of(league: Competition) -> Settings:
    return settings_from(league.settings)


_ROWS = SteamjackRow.objects.select_related("left", "right")


def steamjack_rows(team: Team) -> list[SteamjackRow]:
    return list(_ROWS.filter(team=team))


def bare_load_out() -> list[Steamjack]:
    """With no names of their own, and no arms."""
    return [Steamjack(number=n, name=chassis.name) for n, chassis in enumerate(TEAM, start=1)]


def usual_load_out(team: Team) -> list[Steamjack]:
    return as_usual(steamjack_rows(team))


def as_usual(rows: Iterable[SteamjackRow]) -> list[Steamjack]:
    """A steamjack that carries a retired arm has none until its coach chooses again."""
    steamjacks = []
    for row in rows:
        arms = tuple(arm.in_play for arm in (row.left, row.right) if arm and not arm.is_retired)
        steamjacks.append(Steamjack(number=row.number, name=row.name, arms=arms if len(arms) == 2 else ()))
    return steamjacks


def load_outs(match: Match) -> dict[Side, list[Steamjack]]:
    """Until one is kept with the match, a team's usual one."""
    return load_outs_of([match])[0]


def load_outs_of(matches: Sequence[Match]) -> list[dict[Side, list[Steamjack]]]:
    kept = {(row.match_id, row.team_id): row.steamjacks for row in LoadOut.objects.filter(match__in=matches)}
    teams = [team.pk for match in matches for team in match.teams.values() if (match.pk, team.pk) not in kept]
    usual = defaultdict(list)
    for row in _ROWS.filter(team__in=teams):
        usual[row.team_id].append(row)
    return [
        {
            side: kept.get((match.pk, team.pk)) or as_usual(usual[team.pk])
            for side, team in match.teams.items()
        }
        for match in matches
    ]


# A withdrawn report keeps its row, even if the match is then forfeited or given a score by an import.
STANDING_REPORTS = MatchReport.objects.filter(match__has_result=True, match__is_imported=False).exclude(
    match__ending=FORFEIT
)


def report_of(match: Match) -> Report | None:
    if match.is_imported and not match.is_walkover:
        return Report(
            home_score=match.home_score, away_score=match.away_score, sudden_death=bool(match.ending)
        )
    row = (
        MatchReport.objects.filter(match=match).first()
        if match.has_result and not match.is_walkover
        else None
    )
    return row.report if row else None


def names_in(match: Match) -> dict[Side, str]:
    return {side: team.name for side, team in match.teams.items()}


def board_of(match: Match) -> Scoreboard:
    return Scoreboard(names_in(match), load_outs(match), from_json(taps_of(match.uuid), list[Tap]))


def tell_goals(
    match: Match, goals: Iterable[Goal], steamjacks: Mapping[Side, Sequence[Steamjack]]
) -> list[str]:
    return [
        f"{match.teams[goal.by]} {steamjacks[goal.by][goal.steamjack - 1] if goal.steamjack else ''}".strip()
        + (", own goal" if goal.is_own_goal else "")
        + (f" ({PERIODS[goal.period].lower()})" if goal.period else "")
        for goal in goals
    ]


def story_of(match: Match, report: Report | None, steamjacks: dict[Side, list[Steamjack]]) -> MatchStory:
    log = from_json(taps_of(match.uuid), list[Tap]) if match.has_kicked_off else []
    board = Scoreboard(names_in(match), steamjacks, log)
    if result := match.result:
        report = report or Report(home_score=result.home_score, away_score=result.away_score)
        is_as_tapped = bool(log) and report.goals == board.report().goals
        return MatchStory(
            match_story.headline(result),
            match_story.sentences(result, report, names_in(match), steamjacks),
            match_story.passages(report, steamjacks, is_in_order=is_as_tapped),
        )
    if not match.has_kicked_off:
        return match.bare_story
    return MatchStory(
        both_scores(Result(board.score("home"), board.score("away"), None)),
        passages=match_story.passages(board.report(), steamjacks, is_in_order=True),
        so_far="Not yet reported" if board.is_over else PERIODS[board.period],
    )
