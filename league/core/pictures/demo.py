"""The demo's crests and mottos. The crests are drawn here, from the shapes in the seeds."""

import tomllib
from functools import cache
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw

from league.core.competitions.entrants import describe_entrant
from league.core.journal.write import Caller
from league.core.pictures.actions import set_crest
from league.core.pictures.canvas import COLOURS, GOLD, INK, WHITE
from league.core.pictures.encoding import as_crest
from league.core.system.folders import SEEDS

WIDE, HIGH, EMBLEM = 576, 640, 350
# The darker part of each field: one side, a diagonal, a chevron, or two quarters.
FIELDS = (
    [(0.5, 0), (1, 0), (1, 1), (0.5, 1)],
    [(0, 0.75), (1, 0.25), (1, 1), (0, 1)],
    [(0, 0.75), (0.5, 0.5), (1, 0.75), (1, 1), (0, 1)],
    [(0.5, 0), (1, 0), (1, 0.5), (0, 0.5), (0, 1), (0.5, 1)],
)


def add_crests_and_mottos(caller: Caller) -> None:
    competition = caller.competition
    if (seeds := _seeds().get(competition.game)) is None:
        return
    set_crest(caller, entrant=None, data=_crest(seeds["emblem"], "slate", 2))
    entrants = competition.entrants.order_by("id")
    for n, (entrant, (emblem, motto)) in enumerate(zip(entrants, seeds["teams"], strict=False)):
        set_crest(caller, entrant=entrant, data=_crest(emblem, entrant.colour, n % len(FIELDS)))
        describe_entrant(
            caller, entrant=entrant, own_initials="", motto=motto, story="" if n else seeds["story"]
        )


@cache
def _seeds() -> dict[str, Any]:
    return tomllib.loads((SEEDS / "demo_crests.toml").read_text(encoding="utf-8"))


@cache
def _crest(emblem: str, colour: str, field: int) -> bytes:
    picture = Image.new("RGB", (WIDE, HIGH), COLOURS[colour])
    draw = ImageDraw.Draw(picture, "RGBA")
    draw.polygon([(x * WIDE, y * HIGH) for x, y in FIELDS[field]], "#00000048")
    left, top = (WIDE - EMBLEM) / 2, (HIGH - EMBLEM) / 2
    for ink, *numbers in _seeds()["emblems"][emblem]:
        fill, scaled = {"white": WHITE, "gold": GOLD, "dark": INK}[ink], [n * EMBLEM / 100 for n in numbers]
        points = [(left + x, top + y) for x, y in zip(scaled[::2], scaled[1::2], strict=False)]
        if len(numbers) == 3:
            draw.circle(points[0], scaled[2], fill)
        else:
            draw.polygon(points, fill)
    picture.save(file := BytesIO(), "PNG", compress_level=0)
    return as_crest(file)
