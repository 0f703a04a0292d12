"""The MVP auction: what a lot opens at, who may bid what, and who wins at what price."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.refusal import Refusal

# One sentence for a tie and for a win by 1mc, since telling them apart would give a maximum away.
WON_IN_SECRET = "Sealed bids counted. The best offer wins, and pays only what it takes to beat the next."


def opening_price(*, list_price: int, carried: int | None) -> int:
    return max(list_price, carried or 0)


def carried_price(*, opening: int, paid: int | None, list_price: int, drop: int) -> int | None:
    """What an MVP opens at next time: the price paid, or less if unsold. None is the list price."""
    price = opening - drop if paid is None else paid
    return price if price > list_price else None


@dataclass(frozen=True)
class Means:
    """What a team can bid with. `held` is promised already, in its leading bids for other lots."""

    bonus: int
    cash: int
    held: int = 0

    @property
    def total(self) -> int:
        return max(0, self.bonus + self.cash - self.held)

    def split(self, price: int, *, bonus_first: bool) -> tuple[int, int]:
        """How much comes from the bonus, and how much from cash."""
        from_bonus = min(price, self.bonus) if bonus_first else max(0, price - self.cash)
        return from_bonus, price - from_bonus

    def __str__(self) -> str:
        held = f", less {self.held}mc held in other bids" if self.held else ""
        return f"{self.bonus}mc of bonus and {self.cash}mc in cash{held}"


@dataclass(frozen=True)
class Bid:
    team: int
    amount: int


def least_bid(team: int, *, opening: int, bids: Sequence[Bid], first_bidder: int | None) -> int:
    """All that bidding first gives is the opening price. So nobody waits: the first bidder can match it."""
    if not bids:
        return opening
    if team == first_bidder != bids[-1].team and bids[-1].amount == opening:
        return opening
    return bids[-1].amount + 1


def place(
    bid: Bid, *, opening: int, bids: Sequence[Bid], first_bidder: int | None, means: Means
) -> list[Bid]:
    """The bids, with this one leading. One that the first bidder matches is dropped."""
    least = least_bid(bid.team, opening=opening, bids=bids, first_bidder=first_bidder)
    if bid.amount < opening:
        raise Refusal(f"A bid of {bid.amount}mc is under the opening price of {opening}mc.")
    if bid.amount < least:
        raise Refusal(f"The bidding is at {bids[-1].amount}mc, so a bid of {bid.amount}mc is too low.")
    check_means(bid.amount, means)
    return [*(each for each in bids if each.amount < bid.amount), bid]


def check_means(amount: int, means: Means) -> None:
    if amount > means.total:
        raise Refusal(
            f"A bid of {amount}mc is more than the {means.total}mc that the team can spend: {means}."
        )


@dataclass(frozen=True, kw_only=True)
class Bidder:
    team: int
    ranking: int
    can_spend: int
    open_bid: int = 0
    maximum: int = 0

    @property
    def offer(self) -> int:
        return min(self.can_spend, max(self.open_bid, self.maximum))


@dataclass(frozen=True)
class Sale:
    team: int
    price: int
    why: str


def settle(*, opening: int, bidders: Sequence[Bidder], last_hirer: int | None) -> Sale | None:
    """`bidders` are shuffled, which is the lot that settles a full tie."""
    ranked = sorted(
        (each for each in bidders if each.offer >= opening),
        key=lambda each: (-each.offer, each.team != last_hirer, each.ranking),
    )
    if not ranked:
        return None
    winner, rival = ranked[0], ranked[1] if len(ranked) > 1 else None
    price = min(winner.offer, max(opening, winner.open_bid, rival.offer + 1 if rival else 0))
    is_secret = rival is not None and any(each.maximum for each in ranked)
    if rival and rival.offer == winner.offer and not is_secret:
        if winner.team == last_hirer:
            why = "The best offers were equal, and the last team to hire this MVP wins a tie."
        elif winner.ranking < rival.ranking:
            why = "The best offers were equal, and the lower-ranked team wins a tie."
        else:
            why = "The best offers were equal, and so were the rankings, so it went by lot."
    elif price == winner.open_bid:
        why = "The price is their own open bid."
    elif is_secret:
        why = WON_IN_SECRET
    elif rival:
        why = f"The price is 1mc over the next best offer, of {rival.offer}mc."
    else:
        why = "Nobody else made an offer, so the lot went at the opening price."
    return Sale(winner.team, price, why)
