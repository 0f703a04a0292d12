"""Awards as they are worked out and shown, and the ways of working one out that games share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from league.season.models import Award, Match, Team
from rules import words

K = TypeVar("K")
TOP_SCORER = "Top scorer"
COUNTED = "Play-offs count, and friendlies do not."


@dataclass(frozen=True)
class Prize:
    """An award with all who share it. `how` says how it was worked out, or why nobody has won it."""

    title: str
    winners: Sequence[Award]
    how: str = ""

    @classmethod
    def won_by(cls, title: str, how: str, winners: Iterable[tuple[Team, str, str]]) -> "Prize":
        """Each winner is a team, its player if the award is a player's, and the figure that won it."""
        rows = [
            Award(title=title, how=how, team=team, player=player, note=figure)
            for team, player, figure in winners
        ]
        return cls(title, sorted(rows, key=lambda row: (row.team.name, row.player)), how)

    @property
    def told(self) -> str:
        winners = (f"{each.winner} ({each.note})" if each.note else each.winner for each in self.winners)
        return f"{self.title}: {words.listed(winners)}"


def may_win(team: Team) -> bool:
    return not team.is_house and team.withdrawal != Team.Withdrawal.STRUCK


def best(scores: Mapping[K, int] | Mapping[K, tuple[int, int]]) -> list[K]:
    """All who are level at the top. Nobody wins with nothing."""
    most = max(scores.values(), default=0)
    return [each for each, score in scores.items() if score == most and score not in (0, (0, 0))]


def top_scorer(
    played: Sequence[Match],
    named: Iterable[tuple[Match, Team, object, str, int]],
    *,
    unit: str,
    by_margins: bool = False,
) -> Prize:
    """`named` has each score with a scorer: its match, the scorer's team, key and name, and its worth.

    A few reports with names among many with none would crown whoever troubled to type them in. So would a
    few full scores among bare margins, so `by_margins` counts every result as its margin.
    """
    scores, with_names = Counter[tuple[Team, object, str]](), set()
    for match, team, player, name, worth in named:
        with_names.add(match.pk)
        if may_win(team):
            scores[team, player, name] += worth
    scoring = [match for match in played if match.home_score or match.away_score]
    of = len(with_names | {match.pk for match in scoring})
    found = f"Scorers were named in {len(with_names)} of {words.count(of, 'match', 'matches')}"
    if scores and 2 * len(with_names) >= of:
        how = f"The most {unit}s scored for one team. {found}. {COUNTED}"
        return Prize.won_by(
            TOP_SCORER, how, ((key[0], key[2], words.count(scores[key], unit)) for key in best(scores))
        )
    totals = Counter[Team]()
    for match in scoring:
        both = match.home_score, match.away_score
        for team, score in zip(match.teams.values(), both, strict=True):
            totals[team] += (score - min(both) * by_margins) * may_win(team)
    if not (teams := best(totals)):
        return Prize(TOP_SCORER, [], "Nobody has scored yet.")
    best_team, more = f"that scored the most {unit}s", ""
    if by_margins:
        best_team = "whose winning margins add up to most, since some results give only a margin"
        more = " in winning margins"
    how = f"{found}, which is too few, so it goes to the team {best_team}. {COUNTED}"
    return Prize.won_by(
        TOP_SCORER, how, ((team, "", words.count(totals[team], unit) + more) for team in teams)
    )
