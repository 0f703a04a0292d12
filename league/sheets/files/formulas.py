"""Keeps a spreadsheet from running a CSV file's text as a formula."""

import re

# Text that already has apostrophes before the sign gains one more, so that taking one off is always right.
RISKY = re.compile(r"['\s]*[=+\-@＝＋－＠]")


def guarded(text: str) -> str:
    return f"'{text}" if RISKY.match(text) else text


def unguarded(text: str) -> str:
    return text[1:].lstrip() if text.startswith("'") and RISKY.match(text) else text
