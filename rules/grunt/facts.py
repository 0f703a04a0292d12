"""A report in words, fact by fact, for comparing it with another."""

from collections.abc import Iterator
from dataclasses import replace

from rules import words
from rules.grunt.army import Unit
from rules.grunt.handicap import Force, Forces
from rules.grunt.report import Account, Report, Tally, everyone, tell
from rules.grunt.settings import VICTIMS
from rules.grunt.story import tell_units

FIGURES = {
    "cities": "Cities held",
    "markers": "Enemy fortification markers destroyed",
    "card_money": "Money from Battle Cards",
    "spent": "Money spent",
    "unused_cards": "Unused Battle Cards",
    "odd_turns": "Turns of a city won or lost part-way",
}


def tell_tally(tally: Tally) -> str:
    counts = {**dict(zip(VICTIMS, tally.kills, strict=True)), "retreat": tally.retreats}
    counts["final defender"] = tally.final_defenders
    return words.listed(words.count(count, what) for what, count in counts.items() if count)


def tell_joined(account: Account) -> str:
    return words.listed(f"{unit} ({unit.stat_line}, {unit.type})" for unit in account.joined)


def tell_fallen(force: Force, account: Account, *, of_the_handicap: bool = False) -> str:
    """The handicap is only lent, so its dead are not the army's."""
    units = force.extras if of_the_handicap else (*force.units, *account.joined)
    return tell_units((unit for unit in units if unit.id in account.fallen), by_type=True)


def tell_fate(unit: Unit, account: Account) -> str:
    """Nothing, for one who lived and did nothing."""
    told = [tell_tally(account.tallies.get(unit.id, Tally())), "fell" * (unit.id in account.fallen)]
    return "; ".join(filter(None, told))


def _facts(report: Report, forces: Forces) -> Iterator[tuple[object, str, str]]:
    """Each with a key, since two units can share a name. Grunts are alike, so only their counts matter."""
    names = {side: force.name for side, force in forces.items()}
    yield "ending", "How it ended", tell(report.ending, report.winner, names)
    yield "turns", "Turns", str(report.turns)
    for side in sorted(forces, reverse=True):
        force, account = forces[side], report.accounts[side]
        figures = {name: str(getattr(account, name)) for name in FIGURES}
        if report.winner != side:
            figures["unused_cards"] = "0"
        yield (side, "joined"), f"Joined {force.name}", tell_joined(account)
        yield (side, "on_units"), f"Spent on units by {force.name}", str(account.on_units)
        for is_lent in (False, True):
            units = force.extras if is_lent else (*force.units, *account.joined)
            dead = (unit for unit in units if unit.is_grunt and unit.id in account.fallen)
            label = f"{'Extra ' * is_lent}Grunts lost by {force.name}"
            yield (side, is_lent), label, tell_units(dead, by_type=True)
        for id, unit in everyone(force, account).items():
            if not unit.is_grunt:
                yield (id, "fate"), f"{unit} of {force.name}", "dead" if id in account.fallen else "alive"
                yield id, f"Deeds of {unit} of {force.name}", tell_tally(account.tallies.get(id, Tally()))
        for name, figure in figures.items():
            yield (side, name), f"{FIGURES[name]}, for {force.name}", figure


def in_words(report: Report, forces: Forces) -> dict[str, str]:
    """All that happened in it, but for how it ended."""
    told: dict[str, str] = {}
    for key, label, reads in _facts(report, forces):
        if key != "ending" and reads not in ("", "0", "alive"):
            told[label] = f"{told[label]}; {reads}" if label in told else reads
    return told


def differences(one: Report, another: Report, forces: Forces) -> list[tuple[str, str, str]]:
    """What they differ about, and what each says of it. With none, they agree."""
    ours, theirs = (
        {key: (label, reads) for key, label, reads in _facts(each, forces) if reads}
        for each in (one, another)
    )
    nothing = ("", "none")
    return [
        (label, ours.get(key, nothing)[1], theirs.get(key, nothing)[1])
        for key, (label, _) in (ours | theirs).items()
        if ours.get(key) != theirs.get(key)
        # That a unit joined in only one of the reports is told already.
        and {ours.get(key, nothing)[1], theirs.get(key, nothing)[1]} != {"alive", "none"}
    ]


def departures(report: Report, logged: Report, forces: Forces, *, counts_cards: bool = False) -> list[str]:
    """Where a report says otherwise than the log that it began from, which cannot tell how it ended.

    The log `counts_cards` only if the winner noted theirs in it.
    """
    ending, winner = report.ending, report.winner if counts_cards else None
    report, logged = (replace(each, ending=ending, winner=winner) for each in (report, logged))
    return [
        f"{label}: {reported} in the report, and {tapped} in the log."
        for label, reported, tapped in differences(report, logged, forces)
    ]
