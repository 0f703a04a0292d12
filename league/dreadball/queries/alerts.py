"""What an auction has to tell one coach. No sealed bid is read here."""

from collections.abc import Iterator

from league.core.game.news import Alert
from league.core.models import Competition, Topic
from league.dreadball.queries.market import Market
from league.season.models import Round, Team
from rules.dreadball.auction import Bid


def outbid(league: Competition) -> Iterator[Alert]:
    """Once for each bid of a team's that is beaten, however high the others then go."""
    market = Market.latest(league) if league.settings["auctions"] else None
    if market is None:
        return
    for lot in market.open_lots:
        if not (standing := market.bids(lot)):
            continue
        lead, every = standing[-1], [*standing, *(Bid(**each) for each in lot.matched_bids)]
        best = {bid.team: bid.amount for bid in sorted(every, key=lambda bid: bid.amount)}
        for id, amount in best.items():
            purse = market.purses.get(id)
            if purse and id != lead.team and amount <= lead.amount and not market.why_out(purse.team):
                leader = market.purses[lead.team].team
                yield Alert(
                    topic=Topic.OUTBID,
                    entrant=purse.team,
                    key=f"outbid-{lot.pk}-{id}-{amount}",
                    title=f"You are outbid for {lot}",
                    detail=f"{purse.team} bid {amount}mc, and {leader} now lead at {lead.amount}mc.",
                    path=lot.get_absolute_url(),
                    until=lot.auction.deadline,
                )


def still_bidding(round: Round) -> Iterator[tuple[Team, str]]:
    market = Market(round.competition, round)
    for purse in market.purses.values():
        if market.is_bidding(purse.team):
            yield (
                purse.team,
                f"{purse.team} can still bid, with {market.means(purse.team_id).total}mc to spend.",
            )
