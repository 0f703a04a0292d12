"""Bytes to text, in the encodings that spreadsheet programs save."""

import codecs
import re

from rules.refusal import Refusal

# UTF-32's mark comes first because it starts with UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
AGAIN = "Save it again from your spreadsheet program as xlsx, ods or CSV UTF-8."
WESTERN = (
    "The file is not UTF-8, so it was read as Windows-1252 (Western European). Check any accented letters."
)


def decoded(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a note if its encoding had to be assumed."""
    encoding = next((name for mark, name in MARKS.items() if data.startswith(mark)), None) or _unmarked(data)
    try:
        # DOS programs end a file with Ctrl-Z.
        return data.decode(encoding or "UTF-8").lstrip("\ufeff").rstrip("\x1a"), ()
    except UnicodeDecodeError as error:
        if encoding:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise Refusal(
                f"The file starts as {encoding} text, but line {line} is damaged. {AGAIN}"
            ) from None
    try:
        text = data.decode("cp1252").rstrip("\x1a")
    except UnicodeDecodeError:
        raise Refusal(
            f"The file is not a workbook, or text in UTF-8, UTF-16 or Windows-1252. {AGAIN}"
        ) from None
    # What UTF-8's accented letters and curly quotes look like when read as Windows-1252.
    if re.search("Ã[\xa1-\xbf]|â€", text):
        raise Refusal(f"The file mixes UTF-8 with another encoding, which would garble its names. {AGAIN}")
    return text, (WESTERN,)


def _unmarked(data: bytes) -> str | None:
    """UTF-16 has a zero in one half of every delimiter, digit and line end; other text has none."""
    start = data[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 20 <= len(start):
        return None
    return "UTF-16-BE" if even > odd else "UTF-16-LE"
