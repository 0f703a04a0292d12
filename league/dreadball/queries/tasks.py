"""What there is to do between the pairings and kick-off."""

from collections.abc import Iterator, Sequence

from league.core.game.tasks import Button, Matter, Pile, Task
from league.dreadball.models import Purse
from league.dreadball.queries.market import Market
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
        if _was_put_back(market, team):
            yield _put_back(market, team, by=by)
        if team in coached and market.is_bidding(team):
            means = market.means(team.pk)
            yield Task(
                f"Bid for MVPs{by}",
                f"{team} have {means.total}mc to spend: {means}.",
                "Place bids",
                f"{url}?team={team.slug}",
                is_suggestion=_has_bid(market, team),
                about=market.purses[team.pk].match.get_absolute_url(),
            )
        elif market.has_free_agents_waiting(team):
            rolls = market.rolls_left(team)
            detail = (
                f"{team} have {words.count(rolls, 'roll')} left."
                if rolls
                else f"{team} have one to take or refuse."
            )
            match = market.purses[team.pk].match
            yield Task("Roll for free agents", detail, "Free agents", match.url("line-ups"))
        elif _stays_out(market, team):
            yield _left_alone(market, team)
        elif team in coached and _was_taken_out(market, team):
            yield _taken_out(market, team)
        if team in coached and not market.why_out(team) and _is_offer(market.opponent(team.pk)):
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


def _has_bid(market: Market, team: Team) -> bool:
    """It leads for a lot, or its coach has left a sealed bid for one that is open."""
    lots = [lot.mvp_id for lot in market.open_lots]
    sealed = team.secret_bids.filter(
        round_number=market.round.number, mvp__in=lots, readable_by=team.coach_id
    )
    return bool(market.leading(team.pk)) or (market.settings.secret_bids and sealed.exists())


def _is_offer(purse: Purse) -> bool:
    return purse.waives and not purse.stays_out


def _was_put_back(market: Market, team: Team) -> bool:
    """While it can buy, and afterwards if it has, until its match."""
    purse = market.purses.get(team.pk)
    if purse is None or not purse.was_put_back or market.why_out(team):
        return False
    return market.is_bidding(team) or bool(market.mvps(team.pk))


def _put_back(market: Market, team: Team, *, by: str) -> Task:
    """It has the address of “Bid for MVPs”, and so takes its place."""
    is_bidding, hired = market.is_bidding(team), words.listed(each.name for each in market.mvps(team.pk))
    detail = "Their match is still to be played, so their open and sealed bids count again."
    if hired:
        detail += f" They have hired {hired}."
    if is_bidding:
        detail += f" They have {market.means(team.pk).total}mc to spend{by}. If it has been played, say so."
    url = f"{market.round.url('auction')}?team={team.slug}"
    title = f"{team} {'are' if is_bidding else 'were put'} back in the auction"
    return Task(title, detail, "Open the auction", url, is_optional=not is_bidding)


def _stays_out(market: Market, team: Team) -> bool:
    """After its opponents went back on playing at once."""
    purse = market.purses.get(team.pk)
    if purse is None or not purse.stays_out or purse.match.has_result or purse.match.has_kicked_off:
        return False
    if market.opponent(team.pk).waives or market.tell_played(team.pk):
        return False
    return bool(market.open_lots or purse.bonus)


def _left_alone(market: Market, team: Team) -> Task:
    rival = market.opponent(team.pk)
    detail = f"{team} stay out of the auction, and hire nobody, unless they choose to wait too."
    return Task(f"{rival.team} will wait for hires after all", detail, "Answer", rival.match.url("line-ups"))


def _was_taken_out(market: Market, team: Team) -> bool:
    """While it could still have bought, until its coach has confirmed the result or taken its steps."""
    purse = market.purses.get(team.pk)
    if purse is None or not market.open_lots or not market.why_out(team):
        return False
    if purse.match.is_forfeit or purse.match.is_imported or purse.match.agrees(purse.match.side_of(team)):
        return False
    if purse.match.has_details and not team.due:
        return False
    return any(lot.opening <= market.means(team.pk).total for lot in market.open_lots)


def _taken_out(market: Market, team: Team) -> Task:
    match = market.purses[team.pk].match
    detail = (
        f"{market.why_out(team)} No open or sealed bid of theirs will buy anything. {market.tell_kept(team)}"
    )
    # Until there is a result, it rests on a word that can be taken back.
    button, url = (
        ("", "") if match.has_result or match.has_kicked_off else ("Line-ups", match.url("line-ups"))
    )
    return Task(f"{team} are out of the auction", detail.strip(), button, url, is_optional=True)


def _in_doubt(market: Market) -> Iterator[Purse]:
    for purse in market.purses.values():
        if purse.is_doubtful and not purse.match.has_kicked_off and not purse.match.is_forfeit:
            rival = market.opponent(purse.team_id)
            if purse.team.ranking - rival.team.ranking != purse.ranking - rival.ranking:
                yield purse


def _doubt(market: Market, purse: Purse) -> str:
    rival = market.opponent(purse.team_id)
    return (
        f"{purse.team} v {rival.team}: it was locked at rankings of {purse.ranking} and {rival.ranking}, "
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
        detail = f"“Settle every lot” ends it now. {market.tell_settling()}"
        if when := auction.deadline or auction.missed_deadline:
            detail += f" The deadline {'is' if auction.deadline else 'was'} {market.league.tell_time(when)}."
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
