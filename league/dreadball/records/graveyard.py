"""Who killed whom, and what became of the victim."""

from league.core.journal.write import Caller
from league.core.models import Entrant
from league.core.records.tables import Cell, RecordTable, Row
from league.dreadball.records.reports import Person, Reports
from league.season.models import Match
from rules.dreadball.entries import Revived, Sold
from rules.dreadball.team import ACTIVE, DEAD
from rules.results import other


def boards(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    reports = Reports(caller.competition)
    settled = {
        (entry.match, entry.player): entry
        for _, entry in reports.entries(Revived, Sold)
        if isinstance(entry, Revived | Sold)
    }
    rows = []
    for each in reversed(reports.all):
        match = each.match
        for death in reversed(each.report.injuries):
            if death.killed and death.victim and (victim := reports.person(death.victim, each, death.side)):
                ours, theirs = match.teams[death.side], match.teams[other(death.side)]
                killer = reports.person(death.by, each, other(death.side))
                cells = [
                    victim.cell(ours),
                    killer.cell(theirs) if killer else Cell("Nobody named", f"against {theirs}"),
                    Cell(match.occasion, _when(match), match.get_absolute_url),
                    Cell(_fate(victim, settled.get((match.uuid, death.victim)))),
                ]
                rows.append(Row(cells, ours))
    board = RecordTable(
        key="graveyard",
        title="The graveyard",
        explanation="Every death this season, latest first, friendlies and play-offs too. "
        "A player who was revived and killed again is here twice.",
        when_empty="Nobody has died yet. Each death in a match’s report is entered here, with its killer.",
        headings=["Player", "Killed by", "When", "Fate"],
        rows=rows,
        is_prose=True,
    )
    return [board]


def _when(match: Match) -> str:
    return f"during round {match.round_number}" if match.is_friendly and match.round_number else ""


def _fate(victim: Person, settled: Revived | Sold | None) -> str:
    if victim.hired:
        return "A hire: neither revived nor sold"
    if isinstance(settled, Revived):
        return f"Revived for {settled.price}mc"
    if settled:
        return f"Sold for {settled.price}mc" + ", and since brought back" * (victim.status == ACTIVE)
    # A correction can have the player sold after another match, which settles this death too.
    return "Not yet revived or sold" if victim.status == DEAD else "Sold after another match"
