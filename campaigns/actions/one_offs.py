"""A one-off battle. Its report enters the armies' books as ever, but no page leads to the aftermath."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from campaigns.actions import armies, battles
from campaigns.journal.book import folded
from campaigns.models import Army, Battle
from campaigns.models.battles import KEPT_COLUMNS
from campaigns.queries.army_state import settings_of
from league.core.journal.write import Caller, Write
from league.core.models import Competition, Entrant
from league.core.one_offs import part
from rules.grunt import muster
from rules.grunt.units import dice_for

ROUTES = part.ROUTES | {
    *("battle", "answer", "handicap", "report", "field", "battle-reference", "whole-log", "tap", "reinforce"),
    "odds",
}
ROLLED = "Wild Cards"
# By each ready army's name, one in how many of its Grunts is an Archer.
ARCHERS = {"Vanguard": 4, "Rangers": 2, "Shield Wall": 0, ROLLED: 4}


class OneOffBattles(part.OneOffs):
    noun, button = "battle", "Start the battle"
    note = (
        "The ready armies have average dice, so they are worth the same. Of their Grunts, the Vanguard have "
        "a quarter as Archers, the Rangers half and the Shield Wall none. The dice are house values."
    )
    defaults = ("Vanguard", "Rangers")

    def kinds(self) -> Mapping[str, Sequence[str]]:
        return {"Ready armies": [each for each in ARCHERS if each != ROLLED], "Rolled by the app": [ROLLED]}

    def found(self, write: Write, *, kind: str, name: str, colour: str, is_mine: bool) -> None:
        armies.found_army(write, name=name, colour=colour, is_mine=is_mine)

    def follow(self, write: Write, entrant: Entrant, like: Entrant) -> None:
        last, army = like.competition.battles.get(), Army.objects.get(pk=entrant.pk)
        were = last.forces[last.side_of(like)].units
        faces = [face for unit in were if not unit.is_grunt for face in unit.stats]
        armies.muster_army(write, army=army, faces=faces)
        pairs = zip(folded(army).living, were, strict=True)
        units = [replace(muster.description_of(was), unit=unit.id) for unit, was in pairs]
        armies.describe_units(write, army=army, units=units)

    def equip(self, write: Write, entrant: Entrant, kind: str) -> None:
        army = Army.objects.get(pk=entrant.pk)
        if folded(army).units:
            return
        settings = settings_of(army)
        average = [sides // 2 + 1 for sides in dice_for(muster.new_ranks(settings), settings)]
        armies.muster_army(write, army=army, faces=None if kind == ROLLED else average)
        grunts = [unit for unit in folded(army).living if unit.is_grunt]
        archers = grunts[: len(grunts) // ARCHERS[kind]] if ARCHERS[kind] else []
        units = [replace(muster.description_of(each), is_archer=True) for each in archers]
        armies.describe_units(write, army=army, units=units)

    def begin(self, write: Write, home: Entrant, away: Entrant) -> None:
        battles.challenge(write, home=Army(pk=home.pk), away=Army(pk=away.pk), at_once=True)

    def contests(self, competitions: Sequence[Competition]) -> dict[int, part.Contest]:
        by_id, found = {each.pk: each for each in competitions}, {}
        rows = Battle.objects.filter(competition__in=by_id).select_related("home", "away")
        for battle in rows.defer(*KEPT_COLUMNS):
            for row in (battle, battle.home, battle.away):
                row.competition = by_id[battle.competition_id]
            found[battle.competition_id] = part.Contest(
                home=battle.home,
                away=battle.away,
                url=battle.get_absolute_url(),
                scoresheet_url=battle.url("field"),
                report_url=battle.url("report"),
                has_begun=True,
                result=battle.told if battle.is_over else "",
            )
        return found

    def details(self, caller: Caller, contest: part.Contest) -> dict[str, Any]:
        """The armies as they marched, whoever has fallen since."""
        forces = caller.competition.battles.get().forces
        sides = []
        for army, force in ((contest.home, forces["home"]), (contest.away, forces["away"])):
            grunts = [unit for unit in (*force.units, *force.extras) if unit.is_grunt]
            sides.append(
                {
                    "entrant": army,
                    "may_act": caller.may_act_for(army),
                    "worth": force.worth,
                    "ranked": [unit for unit in (*force.units, *force.extras) if not unit.is_grunt],
                    "grunts": len(grunts),
                    "archers": sum(unit.is_archer for unit in grunts),
                }
            )
        return {"sides": sides}
