"""The file itself: its envelope, its version, and how big it may be."""

import gzip
import json
import re
import zipfile
import zlib
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from typing import Any

from pydantic import TypeAdapter

from league.core.archive.upgrades import UPGRADES, Season
from league.core.sizes import MB
from rules.refusal import Refusal

FORMAT = "touchline-archive"
UPLOAD_LIMIT, UNPACKED_LIMIT, COMMAND_LIMIT = 40 * MB, 50 * MB, 500 * MB
# Parsed, a list or object takes far more memory than its brackets did. Real ones average 55 bytes or more.
BYTES_A_BRACKET = 40
BIGGER = "The site admin can load a bigger one with the command “touchline load FILE”."

_TABLES = TypeAdapter(list[dict[str, tuple[list[str], list[list[Any]]]]])
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class Damaged(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__(f"This archive is damaged, so nothing was loaded: {why}.")


def write(seasons: list[Season]) -> bytes:
    """All in ASCII, so that no console or editor can change its meaning."""
    return sealed(
        [
            {
                name: [list(rows[0]), [list(row.values()) for row in rows]]
                for name, rows in each.items()
                if rows
            }
            for each in seasons
        ]
    )


def sealed(seasons: object) -> bytes:
    envelope = {
        "format": FORMAT,
        "version": len(UPGRADES) + 1,
        "written_by": f"Touchline {version('touchline')}",
        "sha256": sha256(_canonical(seasons)).hexdigest(),
        "seasons": seasons,
    }
    return json.dumps(envelope, separators=(",", ":")).encode()


def read(data: bytes, *, limit: int = UNPACKED_LIMIT) -> list[Season]:
    """Its seasons, oldest first, as this release would have written them."""
    envelope = _parsed(_unpacked(data, limit))
    if not isinstance(envelope, dict) or envelope.get("format") != FORMAT:
        raise Refusal("That is not a Touchline archive.")
    written, newest = envelope.get("version"), len(UPGRADES) + 1
    if type(written) is not int or written < 1:
        raise Damaged("it has no version")
    if written > newest:
        raise Refusal(
            f"That archive is in version {written} of the format, and this site reads up to {newest}. "
            "Ask the site admin to upgrade Touchline."
        )
    seasons = _seasons(envelope)
    for upgrade in UPGRADES[written - 1 :]:
        for season in seasons:
            try:
                upgrade(season)
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise Damaged(f"it is not what version {written} wrote") from error
    return seasons


def _canonical(seasons: object) -> bytes:
    return json.dumps(seasons, separators=(",", ":"), sort_keys=True, ensure_ascii=False).encode()


def _unpacked(data: bytes, limit: int) -> bytes:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(limit + 1)
        elif data.startswith(b"PK"):
            data = _unzipped(data, limit)
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise Damaged("it cannot be unpacked, and may have been cut short") from error
    if len(data) > limit or data.count(b"[") + data.count(b"{") > limit // BYTES_A_BRACKET:
        way_round = f" {BIGGER}" if limit < COMMAND_LIMIT else ""
        raise Refusal(f"That is more than an archive of {limit // MB} MB holds, unpacked.{way_round}")
    return data


def _unzipped(data: bytes, limit: int) -> bytes:
    with zipfile.ZipFile(BytesIO(data)) as zipped:
        # A Mac adds a hidden twin of each file.
        found = [each for each in zipped.infolist() if re.search(r"(^|/)[^./][^/]*\.json$", each.filename)]
        if len(found) != 1:
            raise Refusal(f"A zip must hold one archive, ending in .json, and that one holds {len(found)}.")
        # The other methods unpack a whole block, however little is asked for.
        if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal("That zip is packed in an unusual way. Unzip it, and load the .json file.")
        with zipped.open(found[0]) as file:
            return file.read(limit + 1)


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in data[:100]:
            raise Damaged("it is not whole JSON, and may have been cut short") from error
        raise Refusal("That is not a Touchline archive.") from error


def _seasons(envelope: dict[str, Any]) -> list[Season]:
    try:
        canonical = _canonical(envelope.get("seasons"))
    except (ValueError, RecursionError) as error:
        raise Damaged("it holds something that is not text") from error
    if sha256(canonical).hexdigest() != envelope.get("sha256"):
        raise Damaged("it has been changed since it was written")
    if b"\\u0000" in canonical and _NUL.search(canonical):
        raise Damaged("it holds something that is not text")
    try:
        seasons = [
            {name: [dict(zip(columns, row, strict=True)) for row in rows] for name, (columns, rows) in tables}
            for tables in map(dict.items, _TABLES.validate_python(envelope.get("seasons")))
        ]
    except ValueError as error:
        raise Damaged("its seasons are not made of tables") from error
    if not seasons:
        raise Damaged("it has no season in it")
    return seasons
