from collections.abc import Iterable, Iterator, Sequence

from league.core.models import Competition
from league.dreadball.models import ImportedLot, Mvp
from league.dreadball.records.lots import closed_lots
from league.season.models import Team
from league.season.queries.season import Season
from league.season.spreadsheets.result_rows import round_number
from league.season.spreadsheets.teams import TEAM
from league.sheets.files.cells import plain
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.names import Names
from league.sheets.rows import Row
from league.sheets.sheet import Column, ImportedSheet
from rules.dreadball import auction
from rules.dreadball.adjustment import MOST


class Auctions(ImportedSheet):
    name, holds = "auctions", "What each MVP went for, round by round."
    hint = "Leave the team and price empty for an unsold MVP. It sets opening prices, and charges nobody."
    columns = [
        Column("round", "round number,round no,rnd,rd", is_needed=True, perhaps="week,wk"),
        Column("mvp", "mvp name,star player", is_needed=True, perhaps="player,name,lot"),
        Column("list price", "list,base price,base cost", is_worked_out=True),
        Column("opening", "opening price,opened at,opens at,opening bid", is_worked_out=True),
        Column("team", f"{TEAM},buyer,bought by,sold to,hired by,won by,winner"),
        Column(
            "price", "paid,price paid,winning bid,sold for,final price", is_needed=True, perhaps="bid,cost"
        ),
    ]

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        lots = closed_lots(competition)
        mvps, teams = competition.mvps.in_bulk(), Season(competition).teams
        for lot in lots:
            yield {
                "round": lot.round_number,
                "mvp": mvps[lot.mvp].name,
                "list price": mvps[lot.mvp].cost,
                "opening": lot.opening,
                "team": teams[lot.buyer].name if lot.buyer in teams else None,
                "price": lot.price,
            }

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        league = importing.write.competition
        closed = closed_lots(league)
        same = {(each.mvp, each.round_number, each.buyer, each.price) for each in closed}
        auctioned_here = {each.mvp for each in closed if not each.is_imported}
        lots = {(each.mvp, each.round_number): each for each in league.imported_lots.select_related("mvp")}
        changed = []
        for row, told in _read(importing, rows).items():
            if (told.mvp_id, told.round_number, told.buyer_id, told.price) in same:
                continue
            if told.mvp_id in auctioned_here:
                row.fault(
                    "mvp", f"{told.mvp} has been auctioned here, so a sheet cannot change those prices."
                )
                continue
            if (lot := lots.setdefault((told.mvp, told.round_number), told)).pk:
                importing.alter(lot, buyer_id=told.buyer_id, price=told.price)
            changed.append(lot)
        mvps = {each.mvp for each in changed}
        _price(importing, [each for each in lots.values() if each.mvp in mvps])
        importing.make(each for each in changed if each.pk is None)
        importing.count(len(changed), "lot")
        waiting = league.matches.filter(
            round__is_imported=True,
            has_result=False,
            round_number__in={each.round_number for each in changed if each.buyer_id},
        )
        for number in sorted(set(waiting.values_list("round_number", flat=True))):
            importing.notes.append(
                f"Round {number} has matches to play. Its imported lots are not sold again, "
                "and put no MVP in a line-up."
            )


def _read(importing: Importing, rows: Sequence[Row]) -> dict[Row, ImportedLot]:
    """Those that are sound, as lots that are not saved."""
    league, teams = importing.write.competition, importing.entrants(Team)
    mvps = Names("MVP in this league called", ((each.name, each) for each in league.mvps.all()))
    first, lots = dict[tuple[Mvp, int], Row](), {}
    for row in rows:
        number, mvp = row.read("round", round_number, needed=True), row.one_of("mvp", mvps, needed=True)
        unsold = [each for each in ("team", "price") if plain(row.text(each)) == "unsold"]
        buyer = None if "team" in unsold else importing.entrant(row, "team", teams, needed=False)
        price = None if "price" in unsold else row.whole("price", 1, MOST)
        if buyer and price is None and row.is_sound:
            row.fault("price", f"Say what {buyer} paid.")
        if mvp is None or number is None or not row.is_sound:
            continue
        if first.setdefault((mvp, number), row) is not row:
            row.fault("mvp", f"{mvp} is in round {number} already, in {first[mvp, number]}.")
        else:
            lots[row] = ImportedLot(
                competition=league, round_number=number, mvp=mvp, buyer=buyer, price=price
            )
    return lots


def _price(importing: Importing, lots: Iterable[ImportedLot]) -> None:
    """Each opens at what the one before left."""
    drop = importing.write.competition.settings["mvp_price_drop"]
    carried: dict[Mvp, int | None] = {}
    for lot in sorted(lots, key=lambda each: each.round_number):
        opening = auction.opening_price(list_price=lot.mvp.cost, carried=carried.get(lot.mvp))
        carried[lot.mvp] = auction.carried_price(
            opening=opening, paid=lot.price, list_price=lot.mvp.cost, drop=drop
        )
        if lot.pk:
            importing.alter(lot, opening=opening, carried=carried[lot.mvp])
        else:
            lot.opening, lot.carried = opening, carried[lot.mvp]
    for mvp, price in carried.items():
        importing.told.append(
            f"{mvp} opens next at {auction.opening_price(list_price=mvp.cost, carried=price)}mc."
        )
