"""What MVPs have fetched at auction."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from league.core.models import Competition, Entrant
from league.core.records import Board, Cell, Row, named, ranked
from league.core.write import Caller
from league.dreadball.models import Mvp
from league.season.models import Team
from league.season.season import Season

COUNTS = "Only closed lots count. A price is in mc, from bonus and cash together."
NO_SALES = "No MVP has been hired yet. Each sale is entered here when its lot closes."


class ClosedLot(NamedTuple):
    """One that went unsold has no price, and an imported one may lack its buyer."""

    round_number: int
    mvp: int
    buyer: int | None
    opening: int
    price: int
    link: Callable[[], str] | None = None


def closed_lots(league: Competition) -> list[ClosedLot]:
    """In any order. Every board here reads its prices from this."""
    rows = league.lots.exclude(closed_by=None).values_list(
        "auction__round__number", "mvp", "buyer", "opening", "from_bonus", "from_cash"
    )
    imported = league.imported_lots.values_list("round_number", "mvp", "buyer", "opening", "price")
    return [
        ClosedLot(number, mvp, buyer, opening, bonus + cash, partial(league.url, "auction", number))
        for number, mvp, buyer, opening, bonus, cash in rows
    ] + [
        ClosedLot(number, mvp, buyer, opening, price or 0) for number, mvp, buyer, opening, price in imported
    ]


def boards(caller: Caller, picked: Entrant | None) -> list[Board]:
    league = caller.competition
    # Read first, so that any team or MVP that they name is there to be read after.
    lots = sorted(closed_lots(league), key=lambda lot: lot.round_number)
    teams, mvps = Season(league).teams, league.mvps.in_bulk()
    by_mvp: dict[int, list[ClosedLot]] = defaultdict(list)
    by_team: dict[Team, list[ClosedLot]] = defaultdict(list)
    for lot in lots:
        by_mvp[lot.mvp].append(lot)
        if lot.buyer in teams:
            by_team[teams[lot.buyer]].append(lot)
    return [
        Board(
            key="mvp-prices",
            title="MVP prices",
            explanation="By the highest price paid. Under each name is how many of his lots were sold, "
            f"and the average is over those. {COUNTS}",
            when_empty="Each MVP is listed here once a lot for him has closed, after a round’s pairings.",
            headings=["MVP", "Last", "Average", "Highest"],
            short={"Average": "Avg", "Highest": "Top"},
            leading="Highest",
            rows=ranked(_prices(mvps[id], its) for id, its in by_mvp.items()),
        ),
        Board(
            key="dearest-hires",
            title="Dearest hires",
            explanation=f"Every sale this season, by the price paid. {COUNTS}",
            when_empty=NO_SALES,
            headings=["MVP", "Opened", "Paid"],
            leading="Paid",
            rows=ranked(
                ((lot.price,), _sale(mvps[lot.mvp], team, lot))
                for team, its in by_team.items()
                for lot in its
            ),
        ),
        Board(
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


def _sale(mvp: Mvp, buyer: Team, lot: ClosedLot) -> Row:
    name = Cell(mvp.name, f"{buyer} · round {lot.round_number}", lot.link)
    return Row([name, Cell(lot.opening), Cell(lot.price)], buyer)


def _spending(team: Team, lots: Sequence[ClosedLot]) -> tuple[tuple[int], Row]:
    spent = sum(lot.price for lot in lots)
    return (spent,), Row([named(team), Cell(len(lots)), Cell(spent)], team)
