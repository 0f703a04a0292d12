"""Ticking and unticking what a league takes from the later seasons."""

from collections.abc import Mapping

from league.core.journal.action import action
from league.core.journal.write import Write
from league.core.models import Competition
from league.dreadball.actions import seeds
from league.dreadball.actions.content import set_retired
from league.dreadball.actions.offers import follow_the_rules
from league.dreadball.models import Ability, Mvp, Player, Staff, TeamType
from league.dreadball.queries.seasons import Switch, switched_on_in, switches
from rules import words
from rules.refusal import Refusal

PLANT = {TeamType: seeds.plant_team_types, Mvp: seeds.plant_mvps, Staff: seeds.plant_staff}


@action("choose_seasons")
def choose_seasons(write: Write, *, wanted: Mapping[str, bool]) -> None:
    """`wanted` is by each switch's key. Switching off retires, so teams keep what they have."""
    write.require_organiser()
    league = write.competition
    if unknown := set(wanted) - set(switches()):
        raise Refusal(f"The seasons have nothing called {words.listed(sorted(unknown), 'or')}.")
    were_on = switched_on_in(league)
    changed = {each: on for key, on in wanted.items() if ((each := switches()[key]) in were_on) != on}
    _switch(write, changed)
    are_on = switched_on_in(league)
    for each, on in changed.items():
        if on and each not in are_on:
            raise Refusal(f"{each} would add nothing: this league has its own {words.listed(each.names)}.")
    told = [
        f"Switched {how} {words.listed(these)}."
        for how, on in (("on", True), ("off", False))
        if (these := [each for each in changed if changed[each] == on])
    ]
    if told:
        write.record(" ".join(told))


def _switch(write: Write, changes: Mapping[Switch, bool]) -> None:
    league = write.competition
    used_before = _abilities_in_use(league)
    for each, on in changes.items():
        if on:
            PLANT[each.kind](league, each.pack)
        for row in each.kind._default_manager.filter(competition=league, pack=each.pack, is_retired=on):
            set_retired(league, row, not on)
    # The reference lists only the later abilities that someone in the league has or could have.
    used, later = _abilities_in_use(league), league.abilities.exclude(pack="")
    later.filter(key__in=used_before - used).update(is_retired=True)
    later.filter(key__in=used - used_before).update(is_retired=False)
    if any(each.kind is Mvp for each in changes):
        follow_the_rules(write)


def _abilities_in_use(league: Competition) -> set[str]:
    held = Player.objects.filter(roster__team__competition=league).values_list("abilities", flat=True)
    positions = league.positions.filter(is_retired=False, team_type__is_retired=False)
    return {
        *(key for keys in held for key in keys),
        *positions.values_list("abilities__key", flat=True),
        *league.mvps.filter(is_retired=False).values_list("abilities__key", flat=True),
        *league.table_faces.values_list("ability__key", flat=True),
        *Ability.objects.filter(competition=league).exclude(replaces=None).values_list("key", flat=True),
    }
