"""Checks on what people type, the same for pages and commands."""

import unicodedata
from collections.abc import Container
from itertools import chain, count

from django.utils.text import slugify

from rules.refusal import Refusal

NAME_LIMIT, NOTE_LIMIT = 80, 10_000
# These would turn the rest of a sentence backwards.
DIRECTION_MARKS = {chr(code) for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def clean_name(text: str, what: str, *, optional: bool = False) -> str:
    name = _checked(" ".join(text.split()), what, NAME_LIMIT)
    if not optional and not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise Refusal(f"{what} cannot be empty.")
    return name


def clean_note(text: str, what: str, *, limit: int = NOTE_LIMIT, optional: bool = False) -> str:
    note = _checked(text.replace("\r\n", "\n").strip(), what, limit)
    if not (note or optional):
        raise Refusal(f"{what} cannot be empty.")
    return note


def free_slug(name: str, *, taken: Container[str], fallback: str) -> str:
    base = slugify(name)[:44].strip("-") or fallback
    return next(slug for slug in chain([base], (f"{base}-{n}" for n in count(2))) if slug not in taken)


def _checked(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(f"{what} can be {limit:,} characters at most, and this is {len(text):,}.")
    for letter in text:
        if letter in DIRECTION_MARKS or (
            unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\n\t"
        ):
            raise Refusal(
                f"{what} holds a control character, U+{ord(letter):04X}. Type it again without that."
            )
    return unicodedata.normalize("NFC", text)
