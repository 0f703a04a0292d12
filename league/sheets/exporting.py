from league.core.models import Competition
from league.sheets.files.writing import FORMATS
from league.sheets.sheet import sheet_named
from rules import words
from rules.refusal import Refusal


def export(competition: Competition, name: str, format: str) -> bytes:
    if format not in FORMATS:
        raise Refusal(f"A sheet is exported as {words.listed(FORMATS, 'or')}.")
    return FORMATS[format].write(name, *sheet_named(competition, name).export(competition))
