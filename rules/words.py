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


def dice(number: int) -> str:
    return count(number, "die", "dice")


def listed(words: Iterable[object], last: str = "and") -> str:
    """A, B and C."""
    *others, final = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(text: str) -> str:
    """Unlike str.capitalize, this leaves the names in it alone."""
    return f"{text[:1].upper()}{text[1:]}."
