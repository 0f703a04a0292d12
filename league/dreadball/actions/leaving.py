"""A match that has been played takes its teams out of the auction. Withdrawing it puts them back."""

from collections.abc import Iterable

from league.core.journal.write import Write
from league.dreadball.actions.struck_bids import strike_out_uncovered
from league.dreadball.queries.market import Market
from league.season.models import Match, Team
from rules import words

REJOIN = "rejoin_auction"


def leave_auction(write: Write, match: Match, market: Market | None) -> str:
    """Just before its result or kick-off is saved. Gives sentences for the history, each after a space."""
    if market is None or match.round is None:
        return ""
    teams, told = match.teams.values(), []
    if market.still_bidding(match):
        told.append(f"{words.listed(teams)} are out of the auction.")
        told += filter(None, map(market.tell_kept, teams))
    if unsettled := market.with_free_agents(match):
        told.append(f"{words.listed(unsettled)} had not settled their free agents.")
    if led := [lot for team in teams for lot in market.leading(team.pk)]:
        market.suppose(match, has_result=True)
        strike_out_uncovered(write, market, first=led)
    return "".join(f" {each}" for each in told)


def rejoin_auction(write: Write, match: Match) -> None:
    """Just before its result is cleared. Their open and sealed bids count again."""
    match.purses.update(waives=False, stays_out=False, coach_says_played=False, organiser_says_played=False)
    if match.round is None or match.is_bye:
        return
    market = Market(write.competition, match.round)
    if match.home_id in market.purses:
        market.suppose(match, has_result=False, ending="", kick_off_place=None, is_imported=False)
        put_back(write, market, match.teams.values())


def put_back(write: Write, market: Market, were_out: Iterable[Team]) -> None:
    """Once what took them out has gone. Each coach is told, unless it was their own doing."""
    teams = [team for team in were_out if not market.why_out(team)]
    if not (teams and market.open_lots):
        return
    for team in teams:
        purse = market.purses[team.pk]
        purse.was_put_back = not write.coaches(team)
        purse.save(update_fields=["was_put_back"])
    summary = f"{words.listed(teams)} are back in the auction, and any open and sealed bids of theirs count."
    write.record(summary, *teams, verb=REJOIN)
    # A correction does this last, once it knows what cash they have.
    if not write.correction:
        strike_out_uncovered(write, market)
