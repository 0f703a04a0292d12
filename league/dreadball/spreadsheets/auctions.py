from collections import defaultdict
from collections.abc import Iterator, Sequence

from league.core.models import Competition
from league.dreadball.models import ImportedLot, Mvp
from league.season.models import Team
from league.season.sheets.lines import round_number
from league.season.sheets.teams import TEAM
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
    hint = "Leave the team and price empty if he went unsold. It sets opening prices, and charges nobody."
    columns = [
        Column("round", "round number,round no,rnd,rd,week,wk", is_needed=True),
        Column("mvp", "mvp name,name,player,star player,lot", is_needed=True),
        Column("list price", "list,base price,base cost", is_worked_out=True),
        Column("opening", "opening price,opened at,opens at,opening bid", is_worked_out=True),
        Column("team", f"{TEAM},buyer,bought by,sold to,hired by,won by,winner"),
        Column("price", "paid,price paid,winning bid,bid,sold for,cost,final price", is_needed=True),
    ]

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        for lot in sorted(closed_lots(competition), key=lambda each: each.round_number):
            yield {
                "round": lot.round_number,
                "mvp": lot.mvp.name,
                "list price": lot.mvp.cost,
                "opening": lot.opening,
                "team": lot.buyer.name if lot.buyer else None,
                "price": lot.price,
            }

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        league, teams = importing.write.competition, importing.entrants(Team)
        mvps = Names("MVP in this league called", ((each.name, each) for each in league.mvps.all()))
        here = closed_lots(league)
        lots = {(each.mvp, each.round_number): each for each in here}
        same = {(each.mvp, each.round_number, each.buyer, each.price) for each in here}
        sold_here = {each.mvp for each in here if each.pk is None}
        first, new, changed = dict[tuple[Mvp, int], Row](), [], set[Mvp]()
        for row in rows:
            number, mvp = row.read("round", round_number, needed=True), row.one_of("mvp", mvps, needed=True)
            is_unsold = [each for each in ("team", "price") if plain(row.text(each)) == "unsold"]
            buyer = None if "team" in is_unsold else importing.entrant(row, "team", teams, needed=False)
            price = None if "price" in is_unsold else row.whole("price", 1, MOST)
            if buyer and price is None and row.is_sound:
                row.fault("price", f"Say what {buyer} paid.")
            if mvp is None or number is None or not row.is_sound:
                continue
            lot = lots.get((mvp, number))
            if first.setdefault((mvp, number), row) is not row:
                row.fault("mvp", f"{mvp} is in round {number} already, in {first[mvp, number]}.")
            elif (mvp, number, buyer, price) in same:
                continue
            elif mvp in sold_here:
                row.fault("mvp", f"{mvp} has been auctioned here, so a sheet cannot change his prices.")
            else:
                changed.add(mvp)
                if lot:
                    importing.alter(lot, buyer_id=buyer.pk if buyer else None, price=price)
                new.append(
                    lot
                    or ImportedLot(competition=league, round_number=number, mvp=mvp, buyer=buyer, price=price)
                )
        unsaved = [each for each in new if each.pk is None]
        _price(importing, [each for each in (*here, *unsaved) if each.mvp in changed])
        importing.make(unsaved)
        importing.count(len(new), "lot")
        waiting = league.matches.filter(
            round__is_imported=True,
            has_result=False,
            round_number__in={each.round_number for each in new if each.buyer},
        )
        for number in sorted(set(waiting.values_list("round_number", flat=True))):
            importing.notes.append(
                f"Round {number} has matches to play. Its imported lots are not sold again, "
                "and put no MVP in a line-up."
            )


def closed_lots(league: Competition) -> list[ImportedLot]:
    """Those closed here are given in the same shape, unsaved."""
    own = league.lots.exclude(closed_by=None).select_related("mvp", "buyer", "auction__round")
    return [
        *league.imported_lots.select_related("mvp", "buyer"),
        *(
            ImportedLot(
                round_number=lot.auction.round.number,
                mvp=lot.mvp,
                buyer=lot.buyer,
                opening=lot.opening,
                price=lot.price if lot.buyer else None,
            )
            for lot in own
        ),
    ]


def _price(importing: Importing, lots: Sequence[ImportedLot]) -> None:
    """Each opens at what the one before left."""
    drop, carried = (
        importing.write.competition.settings["mvp_price_drop"],
        defaultdict[Mvp, int | None](lambda: None),
    )
    for lot in sorted(lots, key=lambda each: each.round_number):
        opening = auction.opening_price(list_price=lot.mvp.cost, carried=carried[lot.mvp])
        carried[lot.mvp] = auction.carried_price(
            opening=opening, paid=lot.price, list_price=lot.mvp.cost, drop=drop
        )
        if lot.pk:
            importing.alter(lot, opening=opening, carried=carried[lot.mvp])
        lot.opening, lot.carried = opening, carried[lot.mvp]
    for mvp, price in carried.items():
        importing.told.append(
            f"{mvp} opens next at {auction.opening_price(list_price=mvp.cost, carried=price)}mc."
        )
