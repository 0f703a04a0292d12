"""The pictures that a chat shows beside a link: of a result, a table or a team. Each is a PNG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from league.core.models import Competition, Entrant
from league.core.pictures.canvas import (
    COLOURS,
    GOLD,
    HEIGHT,
    INK,
    ITALIC,
    LINE,
    PAPER,
    PLAIN,
    QUIET,
    WHITE,
    WIDTH,
    Canvas,
)
from league.core.pictures.storing import crest_of
from rules.match_story import Headline

MARGIN, BAR, MOST_ROWS = 56, 104, 6


class Row(NamedTuple):
    position: int
    entrant: Entrant
    figures: Sequence[object]


def of_result(
    competition: Competition, home: Entrant, away: Entrant | None, headline: Headline, *, occasion: str
) -> bytes:
    canvas, middle = Canvas(COLOURS[home.colour]), WIDTH // 2
    sides = {"home": (home, 220)}
    if away:
        sides["away"] = away, WIDTH - 220
        canvas.draw.rectangle((middle + 70, 0, WIDTH, HEIGHT), COLOURS[away.colour])
        canvas.shape(COLOURS[away.colour], (middle - 70, 0), (141, HEIGHT), [(1, 0), (1, 1), (0, 1)])
    _masthead(canvas, competition)
    for side, (entrant, across) in sides.items():
        canvas.crest(entrant, (across, 330), 240, rim=8)
        canvas.write(entrant.name, (across, 535), size=50, width=400, align="m", lines=2)
        if side == headline.winner:
            canvas.draw.rounded_rectangle((across - 84, 136, across + 84, 180), 22, GOLD)
            canvas.write("WINNER", (across, 158), size=28, width=150, colour=INK, align="m")
    canvas.write(occasion.upper(), (middle, 172), size=32, width=480, align="m")
    canvas.draw.rounded_rectangle((middle - 190, 220, middle + 190, 440), 32, INK)
    canvas.write(headline.score, (middle, 305 if headline.tag else 328), size=132, width=340, align="m")
    canvas.write(headline.tag.upper(), (middle, 398), size=34, width=340, colour=GOLD, align="m")
    return canvas.png()


def of_table(competition: Competition, rows: Sequence[Row], *, title: str, headings: Sequence[str]) -> bytes:
    """The top of it. The last of a row's figures stands out."""
    canvas = Canvas(PAPER)
    _masthead(canvas, competition)
    columns = [WIDTH - MARGIN - 140 * n - 30 * bool(n) for n in reversed(range(len(headings)))]
    if not rows:
        none_yet = f"Be the first to bring {competition.words.an_entrant}"
        canvas.write(none_yet, (WIDTH // 2, 360), size=64, width=1000, colour=INK, align="m")
        return canvas.png()
    if len(rows) > MOST_ROWS:
        title += f" · top {MOST_ROWS} of {len(rows)}"
    canvas.write(title.upper(), (MARGIN, 140), size=26, width=columns[0] - 190, colour=QUIET)
    for heading, across in zip(headings, columns, strict=True):
        canvas.write(heading.upper(), (across, 140), size=26, width=130, colour=QUIET, align="r")
    for n, row in enumerate(rows[:MOST_ROWS]):
        down = 208 + 75 * n
        canvas.draw.line((MARGIN, down - 38, WIDTH - MARGIN, down - 38), LINE, 2)
        canvas.write(str(row.position), (MARGIN + 14, down), size=36, width=50, colour=QUIET, align="m")
        canvas.crest(row.entrant, (MARGIN + 84, down), 62)
        canvas.write(row.entrant.name, (MARGIN + 136, down), size=42, width=columns[0] - 300, colour=INK)
        for figure, across in zip(row.figures, columns, strict=True):
            size, colour = (46, INK) if across == columns[-1] else (38, QUIET)
            canvas.write(str(figure), (across, down), size=size, width=130, colour=colour, align="r")
    return canvas.png()


def of_entrant(entrant: Entrant, *, standing: str, figures: Mapping[str, object]) -> bytes:
    canvas, left, foot = Canvas(COLOURS[entrant.colour]), 380, HEIGHT - 140 * bool(figures)
    _masthead(canvas, entrant.competition)
    middle, width = (BAR + foot) // 2, WIDTH - MARGIN - left
    canvas.crest(entrant, (200, middle), 280, rim=9)
    middle += 0 if entrant.motto else 36
    canvas.write(entrant.name, (left, middle - 76), size=84, width=width, lines=1 + (len(entrant.name) > 24))
    canvas.write(
        standing, (left, middle + 14 + 30 * (len(entrant.name) > 24)), size=40, width=width, face=PLAIN
    )
    if entrant.motto:
        canvas.write(f"“{entrant.motto}”", (left, middle + 112), size=40, width=width, face=ITALIC, lines=2)
    canvas.draw.rectangle((0, foot, WIDTH, HEIGHT), WHITE)
    for n, (label, figure) in enumerate(figures.items()):
        across = WIDTH * (2 * n + 1) // (2 * len(figures))
        canvas.write(str(figure), (across, foot + 50), size=58, width=220, colour=INK, align="m")
        canvas.write(label, (across, foot + 106), size=28, width=220, colour=QUIET, face=PLAIN, align="m")
    return canvas.png()


def _masthead(canvas: Canvas, competition: Competition) -> None:
    canvas.draw.rectangle((0, 0, WIDTH, BAR), INK)
    left = MARGIN
    if crest := crest_of(competition):
        canvas.badge(crest, (MARGIN + 34, BAR // 2), 76, ground=COLOURS["slate"])
        left += 88
    canvas.write(competition.name, (left, BAR // 2), size=46, width=WIDTH - left - 290)
    game = competition.plays.name.upper()
    canvas.write(game, (WIDTH - MARGIN, BAR // 2), size=28, width=210, colour=GOLD, align="r")
