"""DreadBall's line on the page for a round's scores."""

from collections.abc import Mapping, Sequence
from functools import partial

from league.dreadball.actions.scores import save_typed_result
from league.dreadball.forms.report import endings_with_a_loser
from league.dreadball.queries.market import Market
from league.dreadball.queries.matches import counts_strike_points
from league.season.forms.scores import Save, ScoreLine
from league.season.game import game_of
from league.season.models import Match, Round
from rules import words
from rules.dreadball.report import MOST_SCORED
from rules.dreadball.result import NO_THROWER, STOPPED, SUDDEN_DEATH
from rules.dreadball.typed_scores import report_from


class DreadBallScoreLine(ScoreLine):
    most_scored = MOST_SCORED
    hint = "Give both teams’ strike points, counting the strike that won sudden death."

    def endings(self) -> dict[str, str]:
        endings, settings = {SUDDEN_DEATH: "Sudden death"}, self.match.settings
        if settings["stopped_score_stands"]:
            endings[STOPPED] = "Stopped early"
        endings |= endings_with_a_loser(self.match)
        if settings["allow_draws"] and not self.match.stage:
            endings[NO_THROWER] = "Drawn: neither had anyone to throw"
        return endings

    def played(self, home: int | None, away: int | None, ending: str) -> Save:
        ending, _, loser = ending.partition(":")
        report = report_from(home, away, ending=ending, loser=loser)
        return partial(save_typed_result, match=self.match, report=report, seen=self.cleaned_data["seen"])

    @classmethod
    def takes_margins(cls, round: Round) -> bool:
        return bool(round.stage) or not counts_strike_points(round.competition)

    @classmethod
    def warnings(cls, round: Round, matches: Sequence[Match]) -> Mapping[int, str]:
        market = Market.shown_with(round, matches)
        waiting = (match for match in matches if not (match.has_result or match.has_kicked_off))
        return {match.pk: _tell_leaving(market, match) for match in waiting}

    @classmethod
    def caution(cls, round: Round) -> str:
        if round.competition.is_event:
            return ""
        return f"This saves the results only. {game_of(round.competition).phrases.waits_for_details}"


def _tell_leaving(market: Market, match: Match) -> str:
    told, teams = [], match.teams.values()
    if bidding := market.still_bidding(match):
        told.append(f"A result takes {words.listed(bidding)} out of the auction.")
        if leads := market.tell_leads(teams):
            told += [*leads, "Those bids would no longer count."]
    if unsettled := market.with_free_agents(match):
        told.append(f"{words.listed(unsettled)} would lose the free agents that they have not settled.")
    return " ".join(told)
