from dataclasses import dataclass

from campaigns.models import Army, Battle
from campaigns.queries.army_state import settings_of
from rules.grunt.army import Unit
from rules.grunt.settings import Settings

# As many as fit on the page below a new army.
BLANK_RANKS, BLANK_GRUNTS = 2, 26


@dataclass(frozen=True)
class PaperHandicap:
    """An army's handicap on its printed sheet. With no `enemy` it is blank, to be filled in by hand."""

    enemy: Army | None
    ranked: list[Unit]
    blank_ranks: range
    # How many there are of each type.
    grunts: dict[str, range]
    grunt_stats: list[int]


def blank_handicap(settings: Settings) -> PaperHandicap:
    return PaperHandicap(None, [], range(BLANK_RANKS), {"": range(BLANK_GRUNTS)}, list(settings.grunt_stats))


def handicap_on_paper(army: Army) -> PaperHandicap | None:
    """None if its battle is set up and gives it no extra figure."""
    if army.in_battle is None:
        return blank_handicap(settings_of(army))
    battle = Battle.objects.select_related("home", "away").get(uuid=army.in_battle)
    if not (extras := battle.forces[battle.side_of(army)].extras):
        return None
    types = [unit.type for unit in extras if unit.is_grunt]
    return PaperHandicap(
        battle.opponent_of(army),
        [unit for unit in extras if not unit.is_grunt],
        range(0),
        {type: range(types.count(type)) for type in sorted(set(types), reverse=True)},
        list(battle.settings.grunt_stats),
    )
