from campaigns.models import Army
from campaigns.queries.army_state import settings_of
from rules import words
from rules.grunt import army as rules
from rules.grunt.settings import GRUNT, RANKS


def worth_of(row: Army, now: rules.Army) -> list[tuple[str, int]]:
    return parts_of_worth(now, counts_grunts=settings_of(row).grunts_count)


def parts_of_worth(now: rules.Army, *, counts_grunts: bool) -> list[tuple[str, int]]:
    parts = []
    for rank in RANKS:
        units = [unit for unit in now.living if unit.rank == rank]
        if rank == GRUNT and not counts_grunts:
            parts.append((f"{words.count(len(units), rank)}, not counted", 0))
        else:
            parts.append((words.count(len(units), rank), sum(unit.worth for unit in units)))
    return [*parts, (words.count(now.battles, "battle"), now.renown)]
