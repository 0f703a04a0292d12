"""What one row of a results sheet says, before it is held against the league."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from league.season.models import FORFEIT, Team
from league.sheets.files.cells import plain
from league.sheets.importing import Importing
from league.sheets.names import Names, quoted
from league.sheets.rows import Row, within
from rules.refusal import Refusal
from rules.results import SIDES, Result, Side

LEAGUE, FRIENDLY, BYE, PLAY_OFF = "league", "friendly", "bye", "play-off"
KINDS = Names(
    "kind of match",
    [
        *((each, each) for each in (LEAGUE, FRIENDLY, FORFEIT, BYE, PLAY_OFF)),
        *((each, PLAY_OFF) for each in ("playoff", "play off", "play-offs", "playoffs")),
        *((each, FORFEIT) for each in ("forfeited", "walkover")),
    ],
)
ROUND = r"(round|rnd|rd|r|week|wk|match ?day|md)\.? ?"
NOT_PLAYED = re.compile(r"p|pp|p ?- ?p|postponed|w/?o|walkover|ff|forfeit")
NOBODY = "nobody"
NO_WINNER = {NOBODY, "neither", "none", "draw", "drawn", "tie", "tied"}
MOST_SCORED, MOST_ROUNDS = 99, 20_000
# The ending of a result as a sheet tells it, before the game has its say.
SUDDEN_DEATH, CONCEDED = "sudden-death", "conceded"


@dataclass(eq=False)
class Line:
    """A bye has no away team, and a fixture no result."""

    row: Row
    kind: str
    home: Team
    away: Team | None
    number: int | None
    day: date | None
    result: Result | None

    @property
    def is_in_the_table(self) -> bool:
        return self.kind not in (FRIENDLY, PLAY_OFF)

    @property
    def pair(self) -> frozenset[int]:
        return frozenset(team.pk for team in self.teams)

    @property
    def teams(self) -> list[Team]:
        return [self.home, self.away] if self.away else [self.home]


def scored_by(home: int, away: int) -> Side | None:
    return None if home == away else "home" if home > away else "away"


def read_lines(
    importing: Importing, rows: Sequence[Row], check: Callable[[Row, Result], Result]
) -> list[Line]:
    """`check` gives the result as its game keeps it, or refuses."""
    teams, days, lines = importing.entrants(Team), importing.days(rows, "date"), []
    for row in rows:
        kind, is_marked = row.one_of("kind", KINDS), row.flag(PLAY_OFF)
        if is_marked and kind not in (None, PLAY_OFF, FORFEIT):
            row.fault(PLAY_OFF, f"A match of the kind {kind} cannot be in the play-offs.")
        is_play_off = is_marked or kind == PLAY_OFF
        kind = kind or (PLAY_OFF if is_marked else LEAGUE)
        is_unnumbered = is_play_off and not row.text("round").isdecimal()
        number = None if is_unnumbered else row.read("round", round_number)
        sides = [side for side in SIDES if not _is_bye(row, side, kind, teams)]
        playing = [importing.entrant(row, side, teams) for side in sides or ["home"]]
        if len(sides) == 1 and kind in (LEAGUE, BYE):
            kind = BYE
        elif kind == BYE or len(sides) == 1:
            row.fault("away", "A bye has one team, and any other match has two.")
        if len(playing) == 2 and playing[0] and playing[0] == playing[1]:
            row.fault("away", f"{playing[0]} cannot play themselves.")
        if kind == BYE:
            result: Result | None = Result(0, 0, "home")
            if any(row.text(f"{side} score") not in ("", "0") for side in SIDES):
                importing.notes.append("A bye has no score, so any that was given is not counted.")
        else:
            result = _result(importing, row, kind, playing, teams, check)
        if row.is_sound and playing[0]:
            away = playing[1] if len(playing) == 2 else None
            lines.append(
                Line(row, PLAY_OFF if is_play_off else kind, playing[0], away, number, days.get(row), result)
            )
    return lines


def round_number(text: str) -> int:
    if re.search("(?i)final|play-?off", text):
        raise Refusal(f"For {quoted(text)}, give the kind as play-off, in a column headed “kind”.")
    return within(re.sub(rf"(?i)^{ROUND}(?=\d)", "", text), 1, MOST_ROUNDS)


def _is_bye(row: Row, side: str, kind: str, teams: Names[Team]) -> bool:
    text = plain(row.text(side))
    if not text:
        return kind == BYE
    return text.strip("()") == BYE and text not in teams.known


def _scores(row: Row) -> tuple[int, int] | None:
    for column in ("score", "home score", "away score"):
        if NOT_PLAYED.fullmatch(plain(row.text(column))):
            row.fault(
                column,
                "For a match still to play, leave the score empty. For a forfeit, "
                "give the kind and the winner.",
            )
            return None
    if (text := row.text("score")) and plain(text) not in ("v", "vs"):
        with row.checking("score"):
            if not (both := re.fullmatch(r"(\d+) ?[-:] ?(\d+)", plain(text))):
                raise Refusal(f"A score looks like 3-1, home first, and {quoted(text)} does not.")
            if row.text("home score") or row.text("away score"):
                raise Refusal("Give the score here or in a column for each side, and not both.")
            return within(both[1], 0, MOST_SCORED), within(both[2], 0, MOST_SCORED)
        return None
    home, away = (row.whole(f"{side} score", 0, MOST_SCORED) for side in SIDES)
    given = [side for side in SIDES if row.text(f"{side} score")]
    if len(given) == 1:
        row.fault(
            "away score" if given == ["home"] else "home score",
            "This is empty, but the other side has a score.",
        )
    return None if home is None or away is None else (home, away)


def _winner(row: Row, playing: Sequence[Team | None], teams: Names[Team]) -> Side | None:
    text = plain(row.text("winner"))
    if not text or not all(playing):
        return None
    if text not in teams.known and text in (*SIDES, *NO_WINNER):
        return next((side for side in SIDES if side == text), None)
    if (team := row.one_of("winner", teams)) and team not in playing:
        row.fault("winner", f"{team} are not in this match.")
    return next((side for side, each in zip(SIDES, playing, strict=False) if team and each == team), None)


def _result(
    importing: Importing,
    row: Row,
    kind: str,
    playing: Sequence[Team | None],
    teams: Names[Team],
    check: Callable[[Row, Result], Result],
) -> Result | None:
    scores, winner, margin = _scores(row), _winner(row, playing, teams), row.whole("margin", 0, MOST_SCORED)
    ending = CONCEDED if row.flag("conceded") else SUDDEN_DEATH if row.flag("sudden death") else ""
    is_named = bool(row.text("winner"))
    if not row.is_sound:
        return None
    if scores:
        by_scores = scored_by(*scores)
        if by_scores and is_named and winner != by_scores:
            row.fault(
                "winner", f"The score is {scores[0]}–{scores[1]}, so {playing[SIDES.index(by_scores)]} won."
            )
        if margin not in (None, abs(scores[0] - scores[1])):
            row.fault("margin", f"The score is {scores[0]}–{scores[1]}, which is not a margin of {margin}.")
        winner = by_scores or winner
    elif margin and not winner:
        row.fault("winner", f"Say who won by {margin}.")
    elif winner and margin is None and kind != FORFEIT and ending != CONCEDED:
        row.fault(
            "margin" if "margin" in row.cells else "home score",
            "Say what the score was, and not only who won.",
        )
    elif margin is not None or is_named:
        scores = ((margin or 0) * (winner == "home"), (margin or 0) * (winner == "away"))
    if kind == FORFEIT:
        if not winner and not is_named:
            row.fault("winner", f"Say who won the forfeit, or “{NOBODY}” if both gave it up.")
        if scores and any(scores):
            importing.notes.append("A forfeit has no score, so any that was given only tells who won.")
        return Result(0, 0, winner, FORFEIT)
    if scores is None:
        if ending and row.is_sound:
            row.fault("home score", "This says how the match ended, but not what its score was.")
        return None
    if kind == PLAY_OFF and winner is None:
        row.fault("winner", "A play-off match cannot be drawn.")
    with row.checking(next((each for each in ("home score", "score", "margin") if row.text(each)), "winner")):
        return check(row, Result(*scores, winner, ending))
    return None
