"""Pictures in an archive. One comes in only if it is just what this site would have made of an upload."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from PIL import Image

from league.core.archive.columns import Column, Move, Row
from league.core.archive.parts import require
from league.core.models import Competition
from league.core.pictures import encoding, storing
from league.core.sizes import MB

# The parts of a WebP that hold pixels. Metadata and animation go in others.
PIXELS = {b"VP8 ", b"VP8X", b"ALPH"}


class PictureData(Column):
    def pack(self, value: Any, row: Row, move: Move) -> str:
        return b64encode(value).decode()

    def unpack(self, value: Any, row: Row, move: Move) -> bytes:
        if not isinstance(value, str):
            raise ValueError("it is the wrong kind of value")
        data, is_crest = b64decode(value, validate=True), row.get("is_crest")
        if len(data) > (encoding.CREST_BYTES if is_crest else encoding.PHOTOGRAPH_BYTES):
            raise ValueError("it is larger than this site keeps a picture")
        if not set(_parts_of(data)) <= PIXELS:
            raise ValueError("it holds more than a picture")
        try:
            picture = Image.open(BytesIO(data), formats=["WEBP"])
            if (
                picture.size != (row.get("width"), row.get("height"))
                or max(picture.size) > encoding.PHOTOGRAPH_SIDE
            ):
                raise ValueError("it is the wrong size")
            picture.load()
        except (OSError, Image.DecompressionBombError) as error:
            raise ValueError("it is not a picture") from error
        return data


def the_pictures(competition: Competition) -> None:
    pictures = competition.pictures
    worn = {(None, competition.crest), *competition.entrants.values_list("pk", "crest")}
    crests = set(pictures.filter(is_crest=True).values_list("entrant", "uuid"))
    require(crests == {each for each in worn if each[1]}, "a crest is missing, or is nobody’s")
    photographs = pictures.filter(is_crest=False)
    require(competition.has_photographs or not photographs.exists(), "it has photographs, and says not")
    require(
        photographs.count() <= storing.MOST_PHOTOGRAPHS
        and storing.weight_of(photographs) <= storing.MOST_MB_OF_PHOTOGRAPHS * MB,
        "it has more photographs than there is room for",
    )


def _parts_of(data: bytes) -> Iterator[bytes]:
    """After a heading of 12 bytes, each has a name, a length, and that many bytes rounded up to even."""
    at = 12
    while at < len(data):
        yield data[at : at + 4]
        length = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
