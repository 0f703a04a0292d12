"""What DreadBall adds to a round: underdog bonuses, and the MVPs and free agents hired with them."""

from collections.abc import Iterable, Iterator, Sequence

from league.core.game.tasks import Matter, Task
from league.core.journal.write import Write
from league.dreadball.actions import bonuses, leaving, lots, offers, refunds, struck_bids
from league.dreadball.actions.killed_mvps import follow_killed_mvps
from league.dreadball.queries import tasks
from league.dreadball.queries.dropped_work import work_on
from league.dreadball.queries.market import Market
from league.dreadball.queries.matches import facts_of, market_of
from league.season.game import RoundEvents
from league.season.models import Match, Round, Team
from rules import words
from rules.dreadball.report import Report


class DreadBallRounds(RoundEvents):
    def published(self, write: Write, round: Round) -> None:
        offers.begin_auction(write, round)

    def taken_back(self, write: Write, round: Round) -> None:
        refunds.call_off_auction(write, round)

    def closing(self, write: Write, round: Round) -> None:
        lots.settle_auction(write, round=round)

    def cut_short(self, write: Write, round: Round) -> None:
        lots.end_auction_unsold(write, round=round)

    def tell_closing(self, round: Round) -> str:
        return Market.shown_with(round).tell_settling()

    def tell_cutting_short(self, round: Round) -> str:
        return Market.shown_with(round).tell_lapsing()

    def matches_made(self, write: Write, matches: Sequence[Match]) -> None:
        bonuses.fix_bonuses(write, matches)
        struck_bids.strike_out_uncovered(write)

    def matches_dropped(self, write: Write, matches: Sequence[Match]) -> None:
        refunds.refund(write, matches)

    def forfeiting(self, write: Write, match: Match) -> None:
        refunds.refund_forfeit(write, match)
        leaving.leave_auction(write, match, market_of(match))

    def withdrawing(self, write: Write, match: Match) -> None:
        if match.is_imported and match.round and not match.is_bye and not match.purses.exists():
            bonuses.fix_bonuses(write, [match])
        leaving.rejoin_auction(write, match)
        if match.has_details:
            follow_killed_mvps(write, match, facts_of(match), Report())

    def work_on(self, matches: Sequence[Match]) -> Iterable[tuple[int, str]]:
        return work_on(matches)

    def figures(self, team: Team, round: Round) -> dict[str, str]:
        market = Market(team.competition, round)
        purse = market.purses.get(team.pk)
        return {
            "underdog bonus": f"{purse.bonus if purse else 0}mc",
            "hires": words.listed(each.name for each in market.hires(team.pk)) if purse else "",
            "leading bids": words.listed(f"{mc}mc for {lot}" for lot, mc in market.leading(team.pk).items()),
            "cash": f"{team.roster.cash}mc",
        }

    def tasks(
        self,
        round: Round,
        matches: Sequence[Match],
        teams: Sequence[Team],
        *,
        coached: Sequence[Team],
        organises: bool,
    ) -> Iterator[Task]:
        market = Market.shown_with(round, matches)
        return tasks.before_kick_off(market, teams, coached=coached, organises=organises)

    def matters(self, round: Round) -> Iterable[Matter]:
        return tasks.matters(Market(round.competition, round))

    def links(self, round: Round) -> dict[str, str]:
        return {"Type in the scores": round.url("scores")}

    def notes(self, round: Round, matches: Sequence[Match]) -> dict[int, str]:
        purses = Market.shown_with(round, matches).purses.values()
        return {
            each.match_id: f"{each.team} get an underdog bonus of {each.bonus}mc"
            for each in purses
            if each.bonus
        }
