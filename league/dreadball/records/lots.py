"""Every closed lot, whether it was auctioned here or imported."""

from typing import NamedTuple

from league.core.models import Competition


class ClosedLot(NamedTuple):
    """One that went unsold has no price, and an imported one may lack its buyer."""

    round_number: int
    mvp: int
    buyer: int | None
    opening: int
    price: int | None
    is_imported: bool


def closed_lots(league: Competition) -> list[ClosedLot]:
    """In order of round."""
    imported = league.imported_lots.values_list("round_number", "mvp", "buyer", "opening", "price")
    own = league.lots.exclude(closed_by=None).values_list(
        "auction__round__number", "mvp", "buyer", "opening", "from_bonus", "from_cash"
    )
    lots = [ClosedLot(*each, is_imported=True) for each in imported]
    lots += [
        ClosedLot(number, mvp, buyer, opening, bonus + cash if buyer else None, is_imported=False)
        for number, mvp, buyer, opening, bonus, cash in own
    ]
    return sorted(lots, key=lambda lot: lot.round_number)
