"""How any game's match or battle is shown to others. It says only what was recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.results import Result, Side


@dataclass(frozen=True)
class Headline:
    """`score` is the game's own, home first, or else “by 3”, “Won”, “Draw”, “Bye” or “v”.

    `tag` says how it ended, if that was unusual. `home` and `away` go beside the names in a list.
    `by` follows “won” or “lost”, for the home side and then the away side.
    """

    score: str = "v"
    tag: str = ""
    winner: Side | None = None
    home: str = ""
    away: str = ""
    by: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Event:
    """`when` is its rush or turn, where that is known, and `figure` what came of it."""

    side: Side
    text: str
    figure: str = ""
    note: str = ""
    when: str = ""
    is_grave: bool = False


@dataclass(frozen=True)
class Passage:
    """Events under one heading. `unit` names what their `when` counts."""

    heading: str
    events: Sequence[Event]
    is_in_order: bool = False
    unit: str = ""


@dataclass(frozen=True)
class MatchStory:
    """`so_far` is how far a match in play has got, such as “Rush 7 of 14”."""

    headline: Headline
    sentences: Sequence[str] = ()
    passages: Sequence[Passage] = ()
    so_far: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def both_scores(result: Result, tag: str = "") -> Headline:
    home, away = str(result.home_score), str(result.away_score)
    return Headline(f"{home}–{away}", tag, result.winner, home, away, (f"{home}–{away}", f"{away}–{home}"))


def margin_only(result: Result, tag: str = "") -> Headline:
    if result.winner is None or not result.margin:
        return winner_only(result.winner, tag)
    margin = f"by {result.margin}"
    return replace(_beside(result.winner, margin, tag), by=(margin, margin))


def winner_only(winner: Side | None, tag: str = "") -> Headline:
    return _beside(winner, "Won", tag) if winner else Headline("Draw", tag, None, "Drew", "Drew")


def _beside(winner: Side, score: str, tag: str) -> Headline:
    return Headline(score, tag, winner, score * (winner == "home"), score * (winner == "away"))


def worst_deficit(scored: Sequence[tuple[Side, int]], side: Side) -> int:
    """The furthest that a side was ever behind, given everything scored, in order."""
    lead = worst = 0
    for scorer, points in scored:
        lead += points if scorer == side else -points
        worst = max(worst, -lead)
    return worst
