"""A battle's headline, and what its log says happened in each turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules import words
from rules.grunt import taps
from rules.grunt.field import Field
from rules.grunt.position import Fighter
from rules.grunt.report import AGREED, CASTLE, SURRENDER, Report
from rules.grunt.settings import GRUNT, LEADER
from rules.match_story import Event, Headline, Passage, winner_only
from rules.results import SIDES, Side, other

TAGS = {CASTLE: "Castle taken", SURRENDER: "Surrender", AGREED: "By agreement"}
CITIES = {"taken": "take a city", "gained": "gain a city", "lost": "lose a city"}


def headline(ending: str, winner: Side | None) -> Headline:
    """Grunt has no score: the side that killed most can lose."""
    return winner_only(winner, TAGS.get(ending, ""))


def passages(field: Field, report: Report | None) -> list[Passage]:
    """There are none where the report tells the fighting otherwise, since the report is what counts."""
    if report and not _bears_out(report, field):
        return []
    found = sorted([*_deaths(field), *_gains(field)], key=lambda each: each[0])
    events = [replace(event, when=str(field.told[at][0])) for at, event in found]
    return [Passage("Turn by turn", events, True, "Turn")] if events else []


def _bears_out(report: Report, field: Field) -> bool:
    def fighting(told: Report, side: Side) -> object:
        """Grunts are alike, so only how many fell matters."""
        account = told.accounts[side]
        grunts = {id for id, each in field.fighters.items() if each.unit.is_grunt}
        kills = {id: tally.kills for id, tally in account.tallies.items() if any(tally.kills)}
        return kills, Counter(GRUNT if id in grunts else id for id in account.fallen)

    logged = field.report()
    # The turn after the last may have been begun, and not played.
    is_as_long = report.turns >= logged.turns - (not field.busy)
    return is_as_long and all(fighting(report, side) == fighting(logged, side) for side in SIDES)


def _deaths(field: Field) -> Iterator[tuple[int, Event]]:
    """Each with its place in the log. The last tap that named the dead is the one that killed them."""
    grunts: dict[tuple[int, Side], list[int]] = {}
    for dead in (each for each in field.fighters.values() if not each.left):
        at = dead.last_tap - 1
        tap = field.log[at]
        figure = "Leader" * (dead.unit.rank == LEADER)
        if dead.unit.is_grunt:
            grunts.setdefault((field.told[at][0], dead.side), []).append(at)
        elif isinstance(tap, taps.Attack):
            killer = field.fighters[tap.target if dead.unit.id == tap.attacker else tap.attacker]
            text = f"{_called(killer)} {'shoots' if tap.is_shot else 'kills'} {dead}"
            yield at, Event(killer.side, text, figure, is_grave=True)
        else:
            yield at, Event(dead.side, f"{dead} falls", figure, is_grave=True)
    for (_, side), places in grunts.items():
        yield max(places), Event(side, f"{field.camps[side].name} lose {words.count(len(places), GRUNT)}")


def _called(fighter: Fighter) -> str:
    return f"A {GRUNT}" if fighter.unit.is_grunt else str(fighter)


def _gains(field: Field) -> Iterator[tuple[int, Event]]:
    for at, tap in enumerate(field.log):
        match tap:
            case taps.City():
                yield at, Event(tap.side, f"{field.camps[tap.side].name} {CITIES[tap.how]}")
            case taps.Drawbridge(is_down=True):
                yield at, Event(tap.side, f"The drawbridge of {field.camps[tap.side].name} comes down")
            case taps.Tower(how="arrived"):
                yield at, Event(tap.side, f"A tower reaches the walls of {field.camps[other(tap.side)].name}")
            case taps.Arrival(afterwards=False) if not tap.unit.is_grunt:
                yield at, Event(tap.side, f"{tap.unit.name} joins the battle")
