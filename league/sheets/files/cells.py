"""What people mean by the text in a cell."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from rules.refusal import Refusal

STRAIGHT = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′´`", "'")
    | dict.fromkeys("“”„‟″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e", "")
    | dict.fromkeys("\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff", "")
)
NUMBER = re.compile(
    r"'?#? ?(?P<sign>[+-]?) ?(?P<digits>[0-9]+|[0-9]{1,3}(?: [0-9]{3})+)"
    r"(?:[.,](?P<part>[0-9]+))? ?(?:mc|pts?)?"
)
MOST_DIGITS = 9  # so that any number fits a database's integer
YES = {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "☑", "✅", "sd", "sudden death"}
NO = {"no", "n", "false", "f", "0", "0.0", "", "-", "☐"}

FIRST_YEAR, LAST_YEAR = 2000, 2199
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
EXCELS_DAY_ZERO = date(1899, 12, 30)
WEEKDAY = re.compile(r"^(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]* ?(?:the )?")
TIME = re.compile(
    r"(?:,? (?:at )?|(?<=[0-9])t)[0-9]{1,2}"
    r"(?:(?::[0-9]{2}){1,2}(?:\.[0-9]+)?(?: ?[ap]m)?|(?:\.[0-9]{2})? ?[ap]m)"
    r"(?: ?(?:z|utc|gmt|bst))?(?: ?[+-][0-9]{2}(?::?[0-9]{2})?)?$"
)


class DayOrMonth(Refusal):
    """A date that reads both ways, in a column where nothing tells which is meant."""


def plain(text: str) -> str:
    """The key by which names are compared."""
    # Straightened first as well, since NFKC would split an acute accent that was typed as an apostrophe.
    folded = unicodedata.normalize("NFKC", text.translate(STRAIGHT)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).translate(STRAIGHT).split())


def whole_number(text: str) -> int:
    if not text.strip():
        raise Refusal("The cell is empty, and needs a whole number.")
    # NFKC would read 2² as 22.
    odd = any(unicodedata.category(character) == "No" for character in text[:40])
    found = None if odd or len(text) > 40 else NUMBER.fullmatch(plain(text))
    if not found:
        raise Refusal(f"{_quoted(text)} is not a whole number.")
    digits, part = found["digits"].replace(" ", ""), found["part"] or ""
    if len(part) == 3 and len(digits) <= 3 and int(digits):
        raise Refusal(
            f"{_quoted(text)} could be thousands or a decimal. Write a whole number with no comma or point."
        )
    if part.strip("0"):
        raise Refusal(f"{_quoted(text)} is not a whole number.")
    if int(digits) >= 10**MOST_DIGITS:
        raise Refusal(f"{_quoted(text)} is too large: a number has {MOST_DIGITS} digits at most.")
    return int(found["sign"] + digits)


def yes_or_no(text: str) -> bool:
    word = plain(text)
    if word not in YES | NO:
        raise Refusal(f"{_quoted(text)} is neither yes nor no.")
    return word in YES


def days(texts: Sequence[str], *, order: str = "") -> list[date | Refusal]:
    """One column's dates. Those that read only one way settle the rest, unless `order` does."""
    if order not in ("", DAY_FIRST, MONTH_FIRST):
        raise Refusal(f"The order of a date is {DAY_FIRST} or {MONTH_FIRST}, not {_quoted(order)}.")
    readings: dict[str, dict[str, date] | Refusal] = {}
    proofs: dict[str, str] = {}
    for text in dict.fromkeys(texts):
        try:
            readings[text] = ways = _readings(text)
        except Refusal as refusal:
            readings[text] = refusal
            continue
        if len(ways) == 1 and "" not in ways:
            proofs.setdefault(next(iter(ways)), text)
    return [_settled(text, readings[text], proofs, order) for text in texts]


def _settled(
    text: str, ways: dict[str, date] | Refusal, proofs: dict[str, str], order: str
) -> date | Refusal:
    if isinstance(ways, Refusal):
        return ways
    if "" in ways:
        return ways[""]
    if len(proofs) > 1:
        return Refusal(
            f"The column mixes dates with the day first, such as {_quoted(proofs[DAY_FIRST])}, and with the "
            f"month first, such as {_quoted(proofs[MONTH_FIRST])}. Write them all one way."
        )
    if order and order not in ways:
        return Refusal(f"{_quoted(text)} is not a date with the {order.replace('-', ' ')}.")
    if settled := order or next(iter(proofs), ""):
        return ways[settled]
    one, other = (f"{day.day} {MONTHS[day.month - 1].title()} {day.year}" for day in ways.values())
    return DayOrMonth(f"{_quoted(text)} could be {one} or {other}.")


def _readings(text: str) -> dict[str, date]:
    """The days that the text could mean, by order, or under "" where the order makes no difference."""
    ways = _parts(text)
    found = {}
    for order, (year, month, day) in ways.items():
        if not FIRST_YEAR <= year <= LAST_YEAR:
            raise Refusal(f"{_quoted(text)} is not a date in the years {FIRST_YEAR} to {LAST_YEAR}.")
        with suppress(ValueError):
            found[order] = date(year, month, day)
    if not found:
        raise Refusal(f"{_quoted(text)} is not a day in the calendar.")
    if len(found) == 2 and found[DAY_FIRST] == found[MONTH_FIRST]:
        return {"": found[DAY_FIRST]}
    return found


def _parts(text: str) -> dict[str, tuple[int, int, int]]:
    bare = TIME.sub("", WEEKDAY.sub("", plain(text).lstrip("'"))) if len(text) <= 80 else ""
    if serial := re.fullmatch(r"([0-9]{5})(?:[.,][0-9]+)?", bare):
        when = EXCELS_DAY_ZERO + timedelta(int(serial[1]))
        return {"": (when.year, when.month, when.day)}
    bare = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", bare)
    bare = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b|\bof\b", " ", bare)
    words = re.findall(r"[0-9]+|[a-z]+|[^-/.,' ]", bare)
    shape = "".join(map(_shape, words))
    numbers = [int(word) if kind in "ny" else _month(word) for word, kind in zip(words, shape, strict=True)]
    if shape in ("ynn", "ymn"):
        return {"": (numbers[0], numbers[1], numbers[2])}
    if shape in ("nny", "nmy", "mny") or (shape in ("nnn", "nmn", "mnn") and len(words[2]) == 2):
        first, second, year = numbers
        if shape[2] == "n":
            year += 1900 if year >= 69 else 2000  # as POSIX has it, so that 99 is not taken for 2099
        if "m" in shape:
            return {"": (year, first, second) if shape[0] == "m" else (year, second, first)}
        return {DAY_FIRST: (year, second, first), MONTH_FIRST: (year, first, second)}
    if shape in ("nn", "nm", "mn"):
        raise Refusal(f"{_quoted(text)} needs a day, a month and a year, as in 2026-01-15.")
    raise Refusal(f"{_quoted(text)} is not a date. Write it as in 2026-01-15 or 15 Jan 2026.")


def _shape(word: str) -> str:
    """n for a short number, y for a year in full, m for a month's name."""
    if word.isascii() and word.isdigit():
        return {1: "n", 2: "n", 4: "y"}.get(len(word), "?")
    return "m" if _month(word) else "?"


def _month(word: str) -> int:
    return next((n for n, name in enumerate(MONTHS, 1) if len(word) >= 3 and name.startswith(word)), 0)


def _quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
