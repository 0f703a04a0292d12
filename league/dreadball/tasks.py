"""What there is to do between the pairings and kick-off."""

from collections.abc import Iterator, Sequence

from league.core.games import Button, Matter, Pile, Task
from league.dreadball.market import Market
from league.dreadball.models import Purse
from league.season.models import Team
from rules import words


def before_kick_off(
    market: Market, teams: Sequence[Team], *, coached: Sequence[Team], organises: bool
) -> Iterator[Task]:
    league = market.league
    url = league.url("auction", market.round.number)
    auction = market.open_lots[0].auction if market.open_lots else None
    by = f" by {league.tell_time(auction.deadline)}" if auction and auction.deadline else ""
    for team in teams:
        if team in coached and market.is_bidding(team) and not market.why_not_bid(team):
            means = market.means(team.pk)
            yield Task(
                f"Bid for MVPs{by}",
                f"{team} have {means.total}mc to spend: {means}.",
                "Place bids",
                f"{url}?team={team.slug}",
            )
        elif market.has_free_agents_waiting(team):
            rolls = market.rolls_left(team)
            detail = (
                f"{team} have {words.count(rolls, 'roll')} left."
                if rolls
                else f"{team} have one to take or refuse."
            )
            match = market.purses[team.pk].match
            yield Task("Roll for free agents", detail, "Free agents", match.url("line-ups"), match.has_result)
        if team in coached and not market.why_out(team) and market.opponent(team.pk).waives:
            purse = market.opponent(team.pk)
            yield Task(
                f"{purse.team} offer to play at once",
                "That would be without more hires.",
                "Answer",
                purse.match.url("line-ups"),
                True,
            )
    for purse in _in_doubt(market) if organises else ():
        yield Task(
            "Check an underdog bonus", _doubt(market, purse), "Check it", purse.match.url("correct-bonus")
        )
    if organises and auction and auction.missed_deadline:
        detail = "It passed while the site was off. Settle the lots now, or set another."
        yield Task("The auction missed its deadline", detail, "Decide", url)
    elif organises and auction and market.has_bidders:
        lots = words.count(len(market.open_lots), "lot")
        detail = f"{lots} will settle{by}." if by else f"{lots} to close. Call them, or set a deadline."
        yield Task("Run the auction", detail, "Open the auction", url, is_optional=bool(by))


def _in_doubt(market: Market) -> Iterator[Purse]:
    for purse in market.purses.values():
        if purse.is_doubtful and not purse.match.has_kicked_off and not purse.match.is_forfeit:
            rival = market.opponent(purse.team_id)
            if purse.team.ranking - rival.team.ranking != purse.ranking - rival.ranking:
                yield purse


def _doubt(market: Market, purse: Purse) -> str:
    rival = market.opponent(purse.team_id)
    return (
        f"{purse.team} v {rival.team}: it was fixed at rankings of {purse.ranking} and {rival.ranking}, "
        f"and they are now {purse.team.ranking} and {rival.team.ranking}, "
        "after a late report or a correction."
    )


def matters(market: Market) -> Iterator[Matter]:
    round = market.round
    for purse in _in_doubt(market):
        button = Button("Check it", purse.match.url("correct-bonus"))
        yield Matter(Pile.HALF_FINISHED, "An underdog bonus", _doubt(market, purse), [button])
    if market.has_bidders:
        auction = market.open_lots[0].auction
        detail = f"{words.count(len(market.open_lots), 'lot')} to close."
        if when := auction.deadline or auction.missed_deadline:
            detail += f" Its deadline {'is' if auction.deadline else 'was'} {market.league.tell_time(when)}."
        buttons = [
            Button("Open it", round.url("auction")),
            Button("Settle every lot", round.url("settle-auction"), {}),
        ]
        yield Matter(
            Pile.OVERDUE if auction.missed_deadline else Pile.HALF_FINISHED, "The auction", detail, buttons
        )
    for purse in market.purses.values():
        if market.has_free_agents_waiting(purse.team):
            button = Button("Free agents", purse.match.url("line-ups"))
            yield Matter(Pile.HALF_FINISHED, purse.team.name, "They have free agents to settle.", [button])
