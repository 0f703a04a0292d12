from datetime import datetime
from typing import NamedTuple

from rules.results import Verdict


class Played(NamedTuple):
    """A result that counts for its coaches. `home` and `away` are the entrants' ids."""

    at: datetime
    home: int
    away: int
    for_home: Verdict
    route: str
    id: int
