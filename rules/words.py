from collections.abc import Iterable
from typing import SupportsFloat


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def figure(number: SupportsFloat) -> str:
    return f"{round(float(number), 3):g}".replace("-", "−")


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def signed_count(number: int, one: str) -> str:
    return f"{signed(number)} {one if abs(number) == 1 else one + 's'}"


def dice(number: int) -> str:
    return count(number, "die", "dice")


def listed(words: Iterable[object], last: str = "and") -> str:
    """A, B and C."""
    *others, final = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(text: str) -> str:
    """Unlike str.capitalize, this leaves the names in it alone."""
    return f"{text[:1].upper()}{text[1:]}."


def percent(chance: float) -> str:
    """Only what is certain reads as 100%, and only what is impossible as 0%."""
    if 1e-14 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-14 else f"{round(100 * chance, 1):g}%"


def ago(seconds: float) -> str:
    spans = {
        "year": 365 * 86400,
        "month": 30 * 86400,
        "week": 7 * 86400,
        "day": 86400,
        "hour": 3600,
        "minute": 60,
    }
    return next(
        (f"{count(int(seconds // span), name)} ago" for name, span in spans.items() if seconds >= span),
        "just now",
    )
