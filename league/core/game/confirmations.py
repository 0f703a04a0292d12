from collections.abc import Mapping
from dataclasses import dataclass

# A longer report is folded away, or it would fill a phone's Home.
MOST_LINES = 8


@dataclass(frozen=True)
class Confirmation:
    """Lets a task show a report, and take this person's word that it is right.

    `sends` holds the report's version, so that one which has changed since is not confirmed.
    `parts` tells the report in words, by label. Any that are empty are not shown.
    """

    url: str
    sends: Mapping[str, object]
    parts: Mapping[str, str]

    @property
    def lines(self) -> dict[str, str]:
        return {label: told for label, told in self.parts.items() if told}

    @property
    def is_long(self) -> bool:
        return len(self.lines) > MOST_LINES
