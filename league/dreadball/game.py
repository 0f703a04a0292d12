from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse

from league.core.books import live_entries
from league.core.games import Matter, Revision, Task
from league.core.models import Action, Competition, Entrant
from league.core.odds import Figure
from league.core.rows import Address, address
from league.core.verify import against_book
from league.core.write import Caller, Write
from league.dreadball import bonuses, book, demo, figures, odds, present, records, revisions, seeds, tasks
from league.dreadball.actions import adjust, deadlines, lots
from league.dreadball.actions.matches import follow_killed_mvps, mvps_at_stake
from league.dreadball.actions.roster import bring_along
from league.dreadball.actions.settle import settle
from league.dreadball.content import settings_of
from league.dreadball.market import Market
from league.dreadball.match_sheets import sheet_of
from league.dreadball.models import Lot, MatchSheet, Mvp
from league.dreadball.news import DreadBallNews
from league.dreadball.scorer import DreadBallScorer
from league.dreadball.views import cards, content, matches, teams
from league.season.game import LeagueGame, Phrases
from league.season.models import Match, Round, Team
from rules.dreadball import result as scoring
from rules.dreadball.entries import MvpHired
from rules.dreadball.report import Report
from rules.results import Result, Side


class DreadBall(LeagueGame):
    key = "dreadball"
    name = "DreadBall"
    templates = "dreadball"
    home_card = "dreadball/exhibitions.html"
    odds = odds.FORMS
    records = records.SECTIONS
    table_orders = {
        "ranking,points,difference": "Ranking first, as in the rulebook",
        "points,difference,ranking": "Points first, as most clubs play",
    }
    measure_names = {
        "ranking": "ranking",
        "points": "points",
        "difference": "strike difference",
        "scored": "strike points scored",
        **LeagueGame.measure_names,
    }
    news = DreadBallNews()
    scorer = DreadBallScorer()
    phrases = Phrases(
        scores="Strikes",
        difference="± is strike difference, the sum of margins, each up to the league’s cap.",
        founding="Choose a name, a colour and a team type.",
        carrying_over="A team that carries over keeps its living players, their XP, and its cash, "
        "cards, dice and staff. "
        "One that starts fresh has its type’s starter roster. MVPs open at their list prices again.",
        ranking_unit="mc",
        ranking="Ranking is what a team is worth, in mc.",
        friendly="It has the same post-match steps, and deaths are real.",
        imported="An imported result brings no XP or revenue, since the rosters hold those already.",
        waits_for_details="XP and revenue wait for the details.",
        letting_the_app_roll="It draws lots for any choice, revives whom a team can afford, "
        "and buys nothing.",
        closing="Any lots still open in it are settled.",
        taking_back="Any hires are refunded.",
    )
    books = book.BOOKS
    adjustments = adjust.VERBS
    unlisted_routes = frozenset(
        [
            "exhibition",
            "history",
            "player",
            "rename-players",
            "edit-entrant",
            "post-match",
            "undo",
            "auction-now",
            "auction",
            "auction-screen",
            "bid",
            "strike-out-bid",
            "call-lot",
            "reopen-lot",
            "settle-auction",
            "maximums",
        ]
    )

    def url(self, competition: Competition) -> str:
        return competition.url("league" if competition.is_listed else "exhibition")

    def tabs(self, caller: Caller) -> dict[str, str]:
        if caller.competition.is_listed:
            return super().tabs(caller)
        return {"Sheet": "exhibition", "Auction": "auction-now", "History": "history"}

    def own_tabs(self, caller: Caller) -> dict[str, str]:
        auction = {"Auction": "auction-now"} if caller.competition.settings["auctions"] else {}
        return super().own_tabs(caller) | auction

    def run_due(self, now: datetime, *, was_off: bool) -> None:
        deadlines.run_due(now, was_off=was_off)

    def rules_changed(self, write: Write) -> None:
        lots.bring_lots_into_line(write)
        lots.strike_out_uncovered(write)

    def round_published(self, write: Write, round: Round) -> None:
        lots.begin(write, round)

    def round_taken_back(self, write: Write, round: Round) -> None:
        lots.call_off(write, round)

    def forfeiting(self, write: Write, match: Match) -> None:
        lots.refund_forfeit(write, match)

    def round_closing(self, write: Write, round: Round) -> None:
        lots.settle_auction(write, round=round)

    def before_kick_off(
        self, round: Round, teams: Sequence[Team], *, coached: Sequence[Team], organises: bool
    ) -> Iterator[Task]:
        return tasks.before_kick_off(Market.shown_with(round), teams, coached=coached, organises=organises)

    def notes(self, round: Round) -> dict[int, str]:
        purses = Market.shown_with(round).purses.values()
        return {
            each.match_id: f"{each.team} get an underdog bonus of {each.bonus}mc"
            for each in purses
            if each.bonus
        }

    def set_up(self, competition: Competition) -> None:
        seeds.plant(competition)

    def keep(self, write: Write, entrant: Entrant, state: Any) -> None:
        book.keep(write, entrant if isinstance(entrant, Team) else Team.objects.get(pk=entrant.pk), state)

    def headline(self, entrant: Entrant, state: Any) -> str:
        return f"ranking {state.ranking}"

    def revision(self, entrant: Entrant, before: Any, entries: Sequence[Any]) -> Revision | None:
        return revisions.revision(entrant.competition, before, entries)

    def corrected(self, write: Write, entrants: Sequence[Entrant]) -> Iterable[str]:
        lots.strike_out_uncovered(write)
        bonuses.doubt_bonuses(entrants)
        return ()

    def report_figures(self, match: Match) -> dict[str, str]:
        return figures.of_report(match)

    def team_figures(self, team: Team, match: Match | None) -> dict[str, str]:
        return figures.of_team(team, match)

    def fixture_figures(self, team: Team, round: Round) -> dict[str, str]:
        return figures.of_fixture(team, round)

    def rows_of(self, match: Match) -> list[Address]:
        mvps = [] if match.is_walkover else mvps_at_stake(match, sheet_of(match)).values()
        return [address(MatchSheet, match.pk), *(address(Mvp, each.pk) for each in mvps)]

    def withdrawing(self, write: Write, match: Match) -> None:
        if match.is_imported and match.round and not match.is_bye and not match.purses.exists():
            bonuses.fix_bonuses(write, [match])
        if match.has_details:
            follow_killed_mvps(write, match, sheet_of(match), Report())

    def matches_made(self, write: Write, matches: Sequence[Match]) -> None:
        bonuses.fix_bonuses(write, matches)
        lots.strike_out_uncovered(write)

    def matches_dropped(self, write: Write, matches: Sequence[Match]) -> None:
        lots.refund(write, matches)

    def matters_in(self, round: Round) -> Iterable[Matter]:
        return tasks.matters(Market(round.competition, round))

    def bring_along(self, write: Write, done: Action, *, old: Team, new: Team, is_carried: bool) -> None:
        bring_along(write, done, old=old, new=new, is_carried=is_carried)

    def verify(self, competition: Competition) -> Iterator[str]:
        for team in Team.objects.filter(competition=competition).select_related("roster"):
            yield from against_book(team, book.folded, present.disagreements)
            yield from _unpaid_lots(team)

    def play_demo(self, caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
        return demo.play(caller, teams=teams, rounds=rounds)

    def scoring(self, league: Competition) -> Callable[[Result, Side], tuple[int, int]]:
        settings = settings_of(league)
        return lambda result, side: (
            scoring.league_points(result, side, settings),
            scoring.strike_difference(result, side, settings),
        )

    def tell(self, match: Match) -> str:
        names = {side: team.name for side, team in match.teams.items()}
        return scoring.tell(match.result, names, settings_of(match.competition)) if match.result else ""

    def settle(self, write: Write, team: Team) -> None:
        settle(write, team)

    def offer(self, team: Team) -> Task | None:
        settings = team.competition.settings
        if team.spare_cash < max(1, min(settings["card_price"], settings["die_price"])):
            return None
        title, detail = (
            f"{team} have {team.spare_cash}mc to spend",
            "Buy before the next kick-off, or save it.",
        )
        return Task(title, detail, "Spend", team.steps_url, is_optional=True)

    def steps_url(self, team: Team) -> str:
        return team.url("post-match")

    def found_page(self, request: HttpRequest, caller: Caller) -> HttpResponse:
        return teams.found(request, caller)

    def report_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
        return (matches.bye if match.is_walkover else matches.report)(request, caller, match)

    def card_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
        return cards.type_in(request, caller, match)

    def cards(self, matches: Sequence[Match]) -> list[Any]:
        return cards.to_print(matches)

    def team_details(self, team: Team) -> dict[str, Any]:
        return teams.details(team)

    def match_details(self, match: Match) -> dict[str, Any]:
        return matches.details(match)

    def figures_for_odds(self, entrant: Entrant) -> dict[str, list[Figure]]:
        return odds.figures(Team.objects.select_related("competition").get(pk=entrant.pk))

    def reference_details(self, competition: Competition) -> dict[str, Any]:
        return content.reference(competition)

    def rules_details(self, competition: Competition) -> dict[str, Any]:
        return {"own_content": content.differences(competition)}


def _unpaid_lots(team: Team) -> Iterator[str]:
    paid = [
        (each.data["from_bonus"], each.data["from_cash"])
        for each in live_entries(team).filter(kind=MvpHired.kind)
    ]
    won = Lot.objects.filter(buyer=team).values_list("from_bonus", "from_cash")
    if sorted(paid) != sorted(won):
        yield f"{team}: its lots cost {sorted(won)} in bonus and cash, and the book says {sorted(paid)}"
