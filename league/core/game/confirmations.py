from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Confirmation:
    """Lets a task show a report, and take this person's word that it is right.

    `sends` holds the report's version, so that one which has changed since is not confirmed.
    `parts` tells the report in words, by label. Any that are empty are not shown.
    """

    url: str
    sends: Mapping[str, object]
    parts: Mapping[str, str]
