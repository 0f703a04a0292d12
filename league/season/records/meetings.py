"""Results between teams, and between types of team."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import cast

from league.core.journal.write import Caller
from league.core.models import Entrant
from league.core.records.head_to_head import VERDICTS, Meeting, head_to_head, tally
from league.core.records.tables import Cell, RecordTable, Row, ranked
from league.season.game import game_of
from league.season.models import Team
from league.season.queries.outcomes import outcomes_of
from league.season.queries.season import Season
from rules import words
from rules.results import other

COUNTS = (
    "Matches of the rounds and the play-offs count. "
    "Friendlies, byes, forfeits, and matches against a team that was struck out do not."
)


def rivalries(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    board = head_to_head(
        _meetings(Season(caller.competition)),
        picked,
        lead=_difference(caller),
        counts=COUNTS,
        when_empty=f"No meetings yet. Each is added when it has a result. {COUNTS}",
    )
    return [board]


def team_types(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    season = Season(caller.competition)
    by_type: dict[str, list[Meeting]] = defaultdict(list)
    for each in _meetings(season):
        ours, theirs = (cast(Team, team).type_name for team in (each.entrant, each.rival))
        if ours != theirs:
            by_type[ours].append(each)
    teams = Counter(
        each.type_name for each in season.teams.values() if each.withdrawal != Team.Withdrawal.STRUCK
    )
    scored = []
    for name, its in by_type.items():
        share = sum(each.verdict == "won" for each in its) / len(its)
        note = f"{words.count(teams[name], 'team')} · {words.count(len(its), 'match', 'matches')}"
        rate = Cell(round(100 * share, 1), shown=f"{share:.0%}")
        scored.append(((share,), Row([Cell(name, note), *tally(its), rate])))
    difference = _difference(caller)
    board = RecordTable(
        key="team-types",
        title="Results by team type",
        explanation="By the share of its matches that each type has won. "
        f"A match between two teams of one type is left out, since it would both win and lose. {COUNTS}",
        when_empty="This fills in once two teams of different types have a result in the league.",
        headings=["Type", *VERDICTS, difference, "Win rate"],
        short=VERDICTS | {difference: "±"},
        leading="Win rate",
        rows=ranked(scored),
    )
    return [board]


def _difference(caller: Caller) -> str:
    return game_of(caller.competition).measure_names["difference"].capitalize()


def _meetings(season: Season) -> Iterator[Meeting]:
    played = [
        match
        for match in season.matches
        if match.has_result and not (match.is_friendly or match.is_walkover or match.is_struck_out)
    ]
    outcomes = outcomes_of(season.league, played)
    for match in played:
        teams, occasion = match.teams, match.occasion
        for side, team in teams.items():
            got = next(outcomes)
            yield Meeting(
                team, teams[other(side)], got.verdict, got.difference, occasion, match.get_absolute_url
            )
