"""What a correction's preview shows of an army, a battle or the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from uuid import UUID

from campaigns.journal.book import BOOKS
from campaigns.models import Army, Battle
from campaigns.queries.army_state import read_army
from campaigns.queries.battle_names import BattleNames
from campaigns.queries.campaign import Campaign
from campaigns.queries.turns import Conquest
from league.core.corrections.previews import Figures, figures_of
from league.core.models import Competition, Entrant
from rules import words
from rules.grunt import army as rules
from rules.grunt import entries as e
from rules.grunt.book import apply
from rules.grunt.facts import tell_fallen, tell_joined, tell_tally
from rules.grunt.report import earnings, everyone
from rules.grunt.settings import Settings
from rules.grunt.story import tell_kit


def figures(competition: Competition, entrants: Sequence[Entrant], subject: UUID | None) -> Figures:
    battle = competition.battles.filter(uuid=subject).first() if subject else None
    told = figures_of("", _of_battle(battle) if battle else {})
    names, campaign = BattleNames(competition), Campaign(competition)
    for army, line in sorted(campaign.table, key=lambda row: row[0].pk):
        if army.pk in [each.pk for each in entrants]:
            own = {"battles won": str(line.wins), "castles": str(line.castles), **_of_army(army)}
            own["place in the table"] = str(line.position)
            own["kingdom"] = _of_kingdom(campaign.conquests.get(army.pk))
            told |= figures_of(army, own | dict(_battle_by_battle(army, names, subject)))
    return told


def _of_kingdom(conquest: Conquest | None) -> str:
    if conquest is None:
        return "free"
    return f"conquered by {conquest.by}" + ", and out of the campaign" * conquest.is_for_good


def _battle_by_battle(row: Army, names: BattleNames, subject: UUID | None) -> Iterator[tuple[str, str]]:
    """What a battle cost the army, where that depends on what came before it."""
    army = rules.Army()
    for entry in BOOKS.read(row):
        apply(army, entry)
        if isinstance(entry, e.MarchedV3):
            yield f"Paid on setting up {names[entry.battle]}", f"{entry.price}, for {tell_kit(entry.bought)}"
        elif isinstance(entry, e.FoughtV1 | e.FoughtV2):
            label = f"Grunts lost in {names[entry.battle]}"
            lost = sum(unit.is_grunt and unit.fell_in == entry.battle for unit in army.units.values())
            if lost < (reported := entry.grunts_lost):
                yield label, f"{lost} of the {reported} reported, since no more of that type were left"
            elif entry.battle != subject:
                yield label, str(lost)


def table_figures(competition: Competition) -> Figures:
    """All of the table that a setting can move. Battles won and castles taken are not among them."""
    told: Figures = {}
    for army, line in sorted(Campaign(competition).table, key=lambda row: row[0].pk):
        own = {"worth": str(line.worth), "place in the table": str(line.position)}
        told |= figures_of(army, own | {"out of the campaign": "yes" if army.is_out else "no"})
    return told


def _of_battle(battle: Battle) -> dict[str, str]:
    if not battle.is_over or (report := battle.report) is None:
        return {"Result": "Not reported"}
    told = {"Result": battle.told, "Turns": str(report.turns)}
    for side, force in battle.forces.items():
        account = report.accounts[side]
        units = everyone(force, account)
        told[f"Earned by {force.name}"] = str(sum(earnings(report, side, battle.settings)) or "")
        told[f"Spent by {force.name}"] = str(account.spent + account.on_units or "")
        told[f"Joined {force.name}"] = tell_joined(account)
        told[f"The fallen of {force.name}"] = tell_fallen(force, account)
        told[f"Handicap figures lost by {force.name}"] = tell_fallen(force, account, of_the_handicap=True)
        told |= {
            f"Deeds of {units[id]} of {force.name}": tell_tally(each) for id, each in account.tallies.items()
        }
    return told


def _of_army(row: Army) -> dict[str, str]:
    army = read_army(row)
    units: dict[str, str] = {}
    for unit in army.units.values():
        if not unit.is_grunt:
            stats = f"{unit.stat_line}, Movement {unit.movement}"
            state = f"{unit.rank}, level {unit.level}, {unit.points} VP, {stats}"
            # Two can share a name.
            units[f"{unit} ({len(units) + 1})" if unit.name in units else unit.name] = (
                "dead" if unit.fell_in else state
            )
    grunts = Counter(unit.type for unit in army.living if unit.is_grunt)
    return {
        **units,
        **{f"{type} Grunts": str(grunts[type]) for type in ("Infantry", "Archer")},
        "money": str(army.money),
        "for the next battle": tell_kit(army.kit),
        "worth": str(row.worth),
        "still to do": row.due,
    }


def headline(army: rules.Army, settings: Settings) -> str:
    """With what worth leaves out, since a choice may change only that."""
    told = [f"worth {army.worth(grunts_count=settings.grunts_count)}", f"money {army.money}"]
    if not settings.grunts_count:
        told.append(words.count(sum(unit.is_grunt for unit in army.living), "Grunt"))
    if levels := sum(unit.level - 1 for unit in army.living):
        told.append(f"{words.count(levels, 'level')} gained")
    return ", ".join(filter(None, [*told, tell_kit(army.kit)]))
