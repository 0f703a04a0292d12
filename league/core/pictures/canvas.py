"""Drawing words and crests on the picture that a chat shows beside a link."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain

from font_roboto import RobotoBold, RobotoItalic, RobotoMedium
from PIL import Image, ImageDraw, ImageFont, ImageOps

from league.core.models import Entrant
from league.core.pictures.storing import crest_of

WIDTH, HEIGHT = 1200, 630
BOLD, PLAIN, ITALIC = RobotoBold, RobotoMedium, RobotoItalic
# As in the stylesheet.
INK, PAPER, WHITE, QUIET, LINE, GOLD = "#161b22", "#f4f2ec", "#ffffff", "#586170", "#e1ddd2", "#f2c14e"
COLOURS = {
    "blue": "#2467c4",
    "rust": "#b3501a",
    "moss": "#3f7a30",
    "plum": "#8246b0",
    "red": "#c22a2a",
    "teal": "#0b7a75",
    "gold": "#8f6f00",
    "pink": "#c42d7c",
    "navy": "#2b3f8c",
    "brown": "#75492c",
    "slate": "#5b6b7d",
    "black": "#000000",
}
HEXAGON = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
# Pillow's shapes have jagged edges, so they are drawn this many times too large and then reduced.
FINE = 3

Point = tuple[int, int]


class Canvas:
    def __init__(self, ground: str) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), ground)
        self.draw = ImageDraw.Draw(self.image)

    def png(self) -> bytes:
        self.image.save(file := BytesIO(), "PNG", compress_level=3)
        return file.getvalue()

    def write(
        self,
        text: str,
        at: Point,
        *,
        size: int,
        width: int,
        colour: str = WHITE,
        face: str = BOLD,
        align: str = "l",
        lines: int = 1,
    ) -> None:
        """Centred on that height, and `align`ed l, m or r. To fit, it shrinks and is then cut short."""
        text = drawable(text)
        for smaller in range(size, size * 2 // 3, -4):
            font = _font(face, smaller)
            rows = _wrapped(text, font, width, lines)
            if all(font.getlength(row) <= width for row in rows):
                break
        for n, row in enumerate(rows):
            height = at[1] + (n - (len(rows) - 1) / 2) * font.size * 1.15
            self.draw.text((at[0], height), _cut(row, font, width), colour, font, anchor=f"{align}m")

    def shape(self, colour: str, corner: Point, size: Point, points: Sequence[tuple[float, float]]) -> None:
        """Its points are fractions of its size."""
        self.image.paste(colour, corner, _mask(size, tuple(points)))

    def badge(self, data: bytes, centre: Point, height: int, *, ground: str, rim: int = 0) -> None:
        """A hexagon, with the picture in it if there is one."""
        if rim:
            self.badge(b"", centre, height + 2 * rim, ground=WHITE)
        size = round(height * 0.9), height
        corner = centre[0] - size[0] // 2, centre[1] - height // 2
        filling = Image.new("RGBA", size, ground)
        if data:
            picture = Image.open(BytesIO(data), formats=["WEBP"]).convert("RGBA")
            filling.alpha_composite(ImageOps.fit(picture, size, Image.Resampling.LANCZOS))
        self.image.paste(filling, corner, _mask(size, HEXAGON))

    def crest(self, entrant: Entrant, centre: Point, height: int, *, rim: int = 0) -> None:
        data = crest_of(entrant)
        self.badge(data, centre, height, ground=COLOURS[entrant.colour], rim=rim)
        if not data:
            self.write(entrant.initials, centre, size=height * 3 // 8, width=height * 4 // 5, align="m")


def drawable(text: str) -> str:
    """The font has Latin, Greek and Cyrillic. Anything else, such as an emoji, would come out as a box."""
    return " ".join("".join(each for each in text if each.isspace() or _is_in_font(each)).split())


@lru_cache(maxsize=4096)
def _is_in_font(letter: str) -> bool:
    font = _font(BOLD, 20)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


@lru_cache(maxsize=64)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: int, lines: int) -> list[str]:
    """The last line takes all that is left."""
    rows = [""]
    for word in text.split():
        longer = f"{rows[-1]} {word}".strip()
        if rows[-1] and len(rows) < lines and font.getlength(longer) > width:
            rows.append(word)
        else:
            rows[-1] = longer
    return rows


def _cut(row: str, font: ImageFont.FreeTypeFont, width: int) -> str:
    shorter = (f"{row[:n].rstrip()}…" for n in range(len(row) - 1, 0, -1))
    return next((each for each in chain([row], shorter) if font.getlength(each) <= width), "…")


@lru_cache(maxsize=16)
def _mask(size: Point, points: tuple[tuple[float, float], ...]) -> Image.Image:
    mask = Image.new("L", (size[0] * FINE, size[1] * FINE))
    ImageDraw.Draw(mask).polygon([(x * mask.width, y * mask.height) for x, y in points], 255)
    return mask.reduce(FINE)
