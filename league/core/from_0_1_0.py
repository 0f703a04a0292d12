"""Reading what release 0.1.0 stored, for the migrations and the archive upgrade that follow it.

That release kept some facts only in its sentences, and nothing else may look for a fact in one.
Like a migration, this is fixed once released, so it imports nothing of ours.
"""

import re
from datetime import MAXYEAR, MINYEAR
from typing import Any

# Each verb whose sentence can name a person.
NAMING = {
    "join": r"(.+?) (?:joined|joined as an organiser|became the (?:coach|commander) of .+)\.",
    "set_organiser": r"(.+) is (?:now|no longer) an organiser\.",
    "remove_member": r"Removed (.+)\.",
    "edit_entrant": r".+[:;] (?:coach|commander) now (.+?)"
    r"(?:; opponents may (?:now|no longer) take its steps)?\.",
}
WRITE_OFF_ENTRY = "written-off"

# The settings that its campaigns, and the battles that they had set up, lacked.
CAMPAIGN_SETTINGS = {
    "battles_by": "challenges",
    "castle_defense": 2,
    "city_defense": 1,
    "cover_defense": 1,
    "high_ground_attack": 1,
    "archer_range": [1, 2, 3, 4, 5, 5],
}

WON_IN_SECRET = "Sealed bids counted. The best offer wins, and pays only what it takes to beat the next."
_OFFER = re.compile(
    r"(?P<team>.*?) (?:bid (?P<bid>\d+)mc and )?left a maximum of \d+mc"
    r"(?:, cut to the \d+mc that they had)?(?:, which is under the opening price)?\."
)
_SET_ASIDE = re.compile(r".* So their maximum of \d+mc was set aside\.")
_BID = re.compile(r".* bid (\d+)mc(?:, cut to the \d+mc that they had)?(?:, which is under the .*)?\.")
_TELLING_REASONS = ("The best offers were equal, ", "The price is 1mc over the next best offer, of ")


def person_in(verb: str, summary: str) -> tuple[str, int]:
    """An action's `person` and `person_at`."""
    found = re.fullmatch(NAMING[verb], summary) if verb in NAMING else None
    if found is None or (verb, found[1]) == ("edit_entrant", "not named"):
        return "", 0
    return found[1], found.start(1)


def before_write_off(summary: str) -> str:
    """For an action that has a WRITE_OFF_ENTRY."""
    return summary.rpartition(" Written off: ")[0]


def without_maximums(account: list[str]) -> list[str]:
    """A lot's account told every secret maximum."""
    has_maximums, kept = any(map(_OFFER.fullmatch, account)), []
    for line in account:
        if offer := _OFFER.fullmatch(line):
            kept += [f"{offer['team']} bid {offer['bid']}mc."] if offer["bid"] else []
        elif has_maximums and line.startswith(_TELLING_REASONS):
            kept.append(WON_IN_SECRET)
        elif not _SET_ASIDE.fullmatch(line):
            kept.append(line)
    # They were in order of offer, which would rank the maximums.
    return sorted(kept, key=_highest_bid_first) if has_maximums else kept


def _highest_bid_first(line: str) -> int:
    return -int(bid[1]) if (bid := _BID.fullmatch(line)) else 0


def bring_nearer(rows: Any, *fields: str) -> None:
    """A date in the first or last year there is cannot be shown in every time zone, or given an end."""
    years = {MINYEAR: 2000, MAXYEAR: 2199}
    for field in fields:
        for pk, when in list(rows.exclude(**{field: None}).values_list("pk", field)):
            if when.year in years:
                rows.filter(pk=pk).update(**{field: when.replace(year=years[when.year])})
