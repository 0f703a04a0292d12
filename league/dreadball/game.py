from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import permutations
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.core.books import live_entries
from league.core.games import Task
from league.core.models import Competition, Entrant, User
from league.core.verify import against_book
from league.core.write import Caller, Write
from league.dreadball import book, demo, present, seeds, tasks
from league.dreadball.actions import deadlines, lots
from league.dreadball.actions.settle import settle
from league.dreadball.content import settings_of
from league.dreadball.market import Market
from league.dreadball.models import Lot, Purse
from league.dreadball.views import content, matches, teams
from league.season.game import LeagueGame
from league.season.models import Match, Round, Team
from rules.dreadball import result as scoring
from rules.dreadball.entries import MvpHired
from rules.results import other
from rules.standings import Outcome


class DreadBall(LeagueGame):
    key = "dreadball"
    name = "DreadBall"
    templates = "dreadball"
    table_orders = {
        "ranking,points,difference": "Ranking first, as in the rulebook",
        "points,difference,ranking": "Points first, as most clubs play",
    }
    measure_names = {
        "ranking": "ranking",
        "points": "points",
        "difference": "strike difference",
        "scored": "strike points scored",
        "wins": "wins",
        "head_to_head": "head-to-head points",
        "points_per_match": "points per match",
        "opponents_points": "opponents’ points",
    }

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
        return reverse("league" if competition.is_listed else "exhibition", args=[competition.slug])

    def starts(self, user: User) -> dict[str, str]:
        return super().starts(user) | {"Set up an exhibition match": reverse("new-exhibition")}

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
        return tasks.before_kick_off(
            Market(round.competition, round), teams, coached=coached, organises=organises
        )

    def notes(self, round: Round) -> dict[int, str]:
        underdogs = Purse.objects.filter(match__round=round, bonus__gt=0).values_list(
            "match", "team__name", "bonus"
        )
        return {match: f"{team} get an underdog bonus of {bonus}mc" for match, team, bonus in underdogs}

    def set_up(self, competition: Competition) -> None:
        seeds.plant(competition)

    def bring_into_line(self, entrant: Entrant) -> None:
        book.bring_into_line(Team.objects.get(pk=entrant.pk))

    def verify(self, competition: Competition) -> Iterator[str]:
        for team in Team.objects.filter(competition=competition).select_related("roster"):
            yield from against_book(team, book.folded, present.disagreements)
            yield from _unpaid_lots(team)

    def play_demo(self, caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
        return demo.play(caller, teams=teams, rounds=rounds)

    def outcomes(self, league: Competition, matches: Iterable[Match]) -> Iterator[Outcome]:
        settings = settings_of(league)
        for match in matches:
            if match.is_bye:
                yield Outcome(match.home_id, None, "won", settings.points_bye)
            elif match.is_forfeit:
                for team, rival in permutations(match.teams.values()):
                    has_won = team in match.engaged
                    yield Outcome(
                        team.pk, rival.pk, "won" if has_won else "lost", settings.points_bye * has_won
                    )
            elif result := match.result:
                playing = match.teams
                for side, team in playing.items():
                    yield Outcome(
                        team=team.pk,
                        opponent=playing[other(side)].pk,
                        verdict=result.verdict(side),
                        points=scoring.league_points(result, side, settings),
                        scored=result.score(side),
                        conceded=result.score(other(side)),
                        difference=scoring.strike_difference(result, side, settings),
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

    def team_details(self, team: Team) -> dict[str, Any]:
        return teams.details(team)

    def match_details(self, match: Match) -> dict[str, Any]:
        return matches.details(match)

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
