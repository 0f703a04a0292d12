"""Bringing a kept army into a campaign. Its names, figures and types follow when it is mustered there."""

from dataclasses import replace
from typing import Any

from campaigns.actions.armies import describe_units, muster_army
from campaigns.forms.kept import FreeArmyForm, default_settings, faces_in
from campaigns.journal.musters import last_muster
from campaigns.models import Army
from campaigns.queries.army_state import read_army
from campaigns.queries.kept import by_place, described_as
from league.core.journal.write import Write
from league.core.kept.builder import Brought, Builder, Details
from league.core.models import Competition, Entrant
from rules import words
from rules.grunt.settings import GRUNT, Settings
from rules.grunt.units import is_unnamed

ROLLED_HERE = "Its dice are rolled afresh here, like every army’s."


class GruntBuilder(Builder):
    def form(self, data: Details) -> FreeArmyForm:
        return FreeArmyForm(data)

    def details_of(self, entrant: Entrant) -> Details:
        army = Army.objects.get(pk=entrant.pk)
        now, details = read_army(army), {"kingdom": army.kingdom}
        if not army.competition.is_listed and (past := last_muster(army)):
            # After a one-off battle, it is the army as it was mustered, with its fallen.
            now.units = {each.id: replace(now.units[each.id], fell_in=None) for each in past.entry.units}
            faces = (face for unit in past.entry.units if not unit.is_grunt for face in unit.stats)
            details["dice"] = ".".join(map(str, faces))
        for place, unit in by_place(now).items():
            details |= {place: "" if is_unnamed(unit) else unit.name, f"{place}-figure": unit.figure}
            details[f"{place}-archer"] = "on" if unit.is_archer else ""
        grunts = [unit for unit in now.living if unit.is_grunt]
        details |= {f"{unit.type.lower()}-figure": unit.figure for unit in grunts if unit.figure}
        archers = min(sum(unit.is_archer for unit in grunts), default_settings().new_army[GRUNT])
        details["archers"] = str(archers or "")
        return {box: said for box, said in details.items() if said}

    def initial(self, competition: Competition, details: Details) -> dict[str, Any]:
        return {"kingdom": details.get("kingdom", "")}

    def cautions(self, competition: Competition, details: Details) -> list[str]:
        return [ROLLED_HERE, *_without_a_place(competition, details)]

    def bring(self, write: Write, entrant: Entrant, details: Details) -> Brought:
        here, usual = Settings.of(write.competition.settings), default_settings()
        # In a campaign, a commander could have rolled again and again until the dice were good.
        if write.competition.is_listed or (here.new_army, here.dice) != (usual.new_army, usual.dice):
            follow = "Its units take their names, figures and types when it is mustered."
            return Brought(notes=[ROLLED_HERE, follow, *_without_a_place(write.competition, details)])
        army = Army.objects.get(pk=entrant.pk)
        muster_army(write, army=army, faces=faces_in(FreeArmyForm(details).data["dice"]))
        describe_units(write, army=army, units=described_as(read_army(army), details))
        return Brought(came=["their own dice and names"])


def _without_a_place(competition: Competition, details: Details) -> list[str]:
    room = Settings.of(competition.settings).new_army
    left = [
        details[place]
        for place, unit in by_place(FreeArmyForm(details).army).items()
        if place in details and int(place.removeprefix(unit.rank.lower())) > room[unit.rank]
    ]
    return [f"A new army is smaller here, and has no place for {words.listed(left)}."] if left else []
