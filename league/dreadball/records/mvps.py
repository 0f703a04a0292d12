"""What MVPs have fetched at auction."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from league.core.journal.write import Caller
from league.core.models import Entrant
from league.core.records.tables import Cell, RecordTable, Row, named, ranked
from league.dreadball.models import Mvp
from league.dreadball.records.lots import ClosedLot, closed_lots
from league.season.models import Team
from league.season.queries.season import Season

COUNTS = "Only closed lots count. A price is in mc, from bonus and cash together."
NO_SALES = "No MVP has been hired yet. Each sale is entered here when its lot closes."


def boards(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    league = caller.competition
    # Read first, so that any team or MVP that they name is there to be read after.
    lots = closed_lots(league)
    teams, mvps = Season(league).teams, league.mvps.in_bulk()
    by_mvp: dict[int, list[ClosedLot]] = defaultdict(list)
    by_team: dict[Team, list[ClosedLot]] = defaultdict(list)
    for lot in lots:
        by_mvp[lot.mvp].append(lot)
        if lot.buyer in teams:
            by_team[teams[lot.buyer]].append(lot)
    return [
        RecordTable(
            key="mvp-prices",
            title="MVP prices",
            explanation="By the highest price paid. Under each name is how many of their lots were sold, "
            f"and the average is over those. {COUNTS}",
            when_empty="Each MVP is listed here once their first lot has closed, after a round’s pairings.",
            headings=["MVP", "Last", "Average", "Highest"],
            short={"Average": "Avg", "Highest": "Top"},
            leading="Highest",
            rows=ranked(_prices(mvps[id], its) for id, its in by_mvp.items()),
        ),
        RecordTable(
            key="dearest-hires",
            title="Dearest hires",
            explanation=f"Every sale this season, by the price paid. {COUNTS}",
            when_empty=NO_SALES,
            headings=["MVP", "Opened", "Paid"],
            leading="Paid",
            rows=ranked(_sale(mvps[lot.mvp], team, lot) for team, its in by_team.items() for lot in its),
        ),
        RecordTable(
            key="spenders",
            title="Biggest spenders",
            explanation=f"By all that each team has paid for MVPs this season. {COUNTS}",
            when_empty=NO_SALES,
            headings=["Team", "Hires", "Spent"],
            leading="Spent",
            rows=ranked(_spending(team, its) for team, its in by_team.items()),
        ),
    ]


def _prices(mvp: Mvp, lots: Sequence[ClosedLot]) -> tuple[tuple[int], Row]:
    paid = [lot.price for lot in lots if lot.price]
    name = Cell(mvp.name, f"List price {mvp.cost} · sold {len(paid)} of {len(lots)}")
    if not paid:
        return (0,), Row([name, *[Cell("", shown="–")] * 3])
    average = round(sum(paid) / len(paid), 1)
    return (max(paid),), Row([name, Cell(paid[-1]), Cell(average, shown=f"{average:g}"), Cell(max(paid))])


def _sale(mvp: Mvp, buyer: Team, lot: ClosedLot) -> tuple[tuple[int], Row]:
    link = None if lot.is_imported else partial(buyer.competition.url, "auction", lot.round_number)
    name, paid = Cell(mvp.name, f"{buyer} · round {lot.round_number}", link), lot.price or 0
    return (paid,), Row([name, Cell(lot.opening), Cell(paid)], buyer)


def _spending(team: Team, lots: Sequence[ClosedLot]) -> tuple[tuple[int], Row]:
    spent = sum(lot.price or 0 for lot in lots)
    return (spent,), Row([named(team), Cell(len(lots)), Cell(spent)], team)
