"""A score card's boxes, the same on paper and on the page where it is typed in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from league.dreadball.queries.matches import MatchFacts, counts_both_scores
from league.season.models import Match
from rules import words
from rules.dreadball.report import LineUp, Member
from rules.dreadball.result import outranked_dice
from rules.dreadball.sequence import rank_cost
from rules.dreadball.team import Team
from rules.results import SIDES, Side, other

FIRST_HIRE = 21
MOST_TIMES = 5
# Of injuries, which have the most.
MOST_ROWS = 6 * MOST_TIMES


@dataclass(frozen=True)
class Box:
    name: str
    heading: str
    label: str
    is_long: bool = False


@dataclass(frozen=True, eq=False)
class CardPart:
    """A part that `is_listed` has rows that are all alike, of which any number are used."""

    title: str
    hint: str
    rows: list[list[Box]]
    across: int = 1
    is_listed: bool = False


def _single(title: str, hint: str, whose: str, prefix: str, **boxes: str) -> CardPart:
    row = [Box(prefix + name, heading, f"{whose}{heading}", name in LONG) for name, heading in boxes.items()]
    return CardPart(title, hint, [row])


def _listed(
    title: str, hint: str, called: str, prefix: str, count: int, across: int = 1, **boxes: str
) -> CardPart:
    rows = [
        [
            Box(f"{prefix}{n}-{name}", heading, f"{called} {n}: {heading}", name in LONG)
            for name, heading in boxes.items()
        ]
        for n in range(1, count + 1)
    ]
    return CardPart(title, hint, rows, across, is_listed=True)


LONG = ("sat_out", "faces", "choice", "what", "name")


@cache
def match_parts(times: int = 1, *, both_scores: bool = False, has_steps: bool = True) -> list[CardPart]:
    """`times` multiplies the rows, for a match that overran its card."""
    return [
        _single(
            "Result",
            "Winner: H, A or D for a draw. Skip both it and the margin only if you list every strike. "
            "Ending: S sudden death, C conceded, T stopped early, N nobody left to throw."
            + " Loser scored: their strike points, where the table counts them."
            * both_scores,
            "",
            "",
            winner="Winner",
            margin="Margin",
            **({"loser_score": "Loser scored"} if both_scores else {}),
            ending="Ending",
            **({"home_fans": "Home fans", "away_fans": "Away fans"} if has_steps else {}),
            sat_out="Who sat out",
        ),
        _listed(
            "Strikes",
            f"{'Those of 3 or 4 at least' if has_steps else 'Any that you noted'}, "
            "in order from left to right. Who is H or A and a number, such as H6.",
            "Strike",
            "strike",
            15,
            5,
            who="Who",
            points="Points",
        ),
        _listed(
            "Injuries",
            "Of 3 or more hits. 4 or more kills.",
            "Injury",
            "injury",
            6 * times,
            3,
            who="Who",
            by="By whom",
            hits="Hits",
        ),
    ]


@cache
def team_parts(side: Side, times: int = 1) -> list[CardPart]:
    whose, prefix = f"{side.capitalize()}: ", f"{side}-"
    return [
        _single("Man of the Match", "Shirt number.", whose, prefix, award="Man of the Match"),
        _listed(
            "Advancement",
            "Table S, J, G or C. A roll of - passes.",
            f"{whose}Rank",
            f"{prefix}rank",
            3 * times,
            who="Number",
            table="Table",
            roll="Roll",
            choice="Choice, if any",
        ),
        _single("Revenue", "", whose, prefix, faces="Dice", total="Or total"),
        _listed(
            "The dead",
            "R to revive, S to sell.",
            f"{whose}Dead",
            f"{prefix}dead",
            2 * times,
            who="Number",
            roll="Roll",
            fate="R or S",
        ),
        _listed(
            "Buying",
            "A position, card, die, staff or release.",
            f"{whose}Purchase",
            f"{prefix}buy",
            3 * times,
            what="What",
            name="Name or number",
        ),
    ]


def numbered(line_up: LineUp) -> dict[int, Member]:
    """A hire has no shirt, so the card gives each a number that no player has."""
    own = {each.number: each for each in line_up.members if not each.hired}
    first = max(FIRST_HIRE, *(number + 1 for number in own), 0)
    return own | dict(enumerate((each for each in line_up.members if each.hired), start=first))


@dataclass(frozen=True)
class Half:
    """One team's. `members` has each one's number, and their XP out of what the next rank costs."""

    side: Side
    heading: str
    members: Sequence[tuple[int, Member, str]]
    parts: list[CardPart]


@dataclass(frozen=True)
class Card:
    parts: list[CardPart]
    halves: list[Half]

    @property
    def labels(self) -> dict[str, str]:
        """Each box's, in the order of the card."""
        parts = [*self.parts, *(part for half in self.halves for part in half.parts)]
        return {box.name: box.label for part in parts for row in part.rows for box in row}


def blank_card(*, has_steps: bool = True) -> Card:
    """It does for any league, or without steps for any event."""
    halves = [Half(side, side.capitalize(), [], team_parts(side) if has_steps else []) for side in SIDES]
    return Card(match_parts(both_scores=True, has_steps=has_steps), halves)


def card_of(match: Match, facts: MatchFacts, teams: Mapping[int, Team], times: int = 1) -> Card:
    """`teams` are as they stand, by id."""
    if not match.competition.plays.has_steps:
        return _without_steps(match, facts, times)
    halves = [
        Half(
            side,
            f"{_heading(facts, side, match.is_friendly)}, {now.cash}mc cash",
            [
                (number, each, _xp(each, now, facts))
                for number, each in numbered(facts.line_ups[side]).items()
            ],
            team_parts(side, times),
        )
        for side, now in ((side, teams[team.pk]) for side, team in match.teams.items())
    ]
    return Card(match_parts(times, both_scores=counts_both_scores(match)), halves)


def _without_steps(match: Match, facts: MatchFacts, times: int) -> Card:
    halves = [
        Half(
            side,
            f"{side[0].upper()}: {line_up.team}",
            [(n, each, "") for n, each in numbered(line_up).items()],
            [],
        )
        for side, line_up in facts.line_ups.items()
    ]
    return Card(match_parts(times, both_scores=counts_both_scores(match), has_steps=False), halves)


def _xp(member: Member, team: Team, facts: MatchFacts) -> str:
    if (player := team.players.get(member.id)) is None:
        return ""
    return f"{player.xp}/{rank_cost(player.rank + 1, xp_per_rank=facts.settings.xp_per_rank)} XP"


def _heading(facts: MatchFacts, side: Side, is_friendly: bool) -> str:
    ours, theirs = facts.line_ups[side], facts.line_ups[other(side)]
    more = outranked_dice(
        ranking=ours.ranking,
        opponent_ranking=theirs.ranking,
        settings=facts.settings,
        is_friendly=is_friendly,
    )
    owed = f", +{words.count(more, 'revenue die', 'revenue dice')}" if more else ""
    return f"{side[0].upper()}: {ours.team}, {ours.ranking}mc{owed}"
