from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.core.games import Task
from league.core.models import Action, Competition, Entrant, User
from league.core.odds import Figure
from league.core.rows import Address, address
from league.core.write import Caller, Write
from league.grind import content, demo, odds, records
from league.grind.actions.teams import build_steamjacks
from league.grind.models import MatchReport
from league.grind.scorer import GrindScorer
from league.grind.views import arms, matches, teams
from league.season.game import LeagueGame, Phrases
from league.season.models import FORFEIT, Match, Round, Team
from rules import words
from rules.grind import report as rules
from rules.grind.dice import FACES
from rules.grind.steamjacks import CRUSHER, RUNNER, TEAM, Steamjack
from rules.results import Result, Side, other


class Grind(LeagueGame):
    key = templates = "grind"
    name = "Grind"
    caution = (
        "Grind has no league rules, so the points and the table’s order are ours. "
        "Some arms’ dice could not be "
        "sourced, and are empty until you type them in under Rules."
    )
    odds = odds.FORMS
    records = records.SECTIONS
    scorer = GrindScorer()
    has_full_scores = True
    table_orders = {
        "points,difference,scored,head_to_head": "Goal difference breaks ties",
        "points,head_to_head,difference,scored": "Head-to-head breaks ties",
    }
    measure_names = {
        "points": "points",
        "difference": "goal difference",
        "scored": "goals scored",
        **LeagueGame.measure_names,
    }
    phrases = Phrases(
        scores="Goals",
        difference="± is goal difference.",
        founding="Choose a name and a colour.",
        carrying_over="A team that carries over keeps its steamjacks’ names and usual arms.",
    )

    def starts(self, user: User) -> dict[str, str]:
        event = {"Run a one-day Grind event": reverse("new-event")} if user.can_create_leagues else {}
        return super().starts(user) | event

    def set_up(self, competition: Competition) -> None:
        content.plant(competition)

    def verify(self, competition: Competition) -> Iterator[str]:
        """There are no books, so each result is held against its report."""
        played = (
            competition.matches.filter(has_result=True, is_imported=False)
            .exclude(away=None)
            .exclude(ending=FORFEIT)
        )
        reports = {row.pk: row.report for row in MatchReport.objects.filter(match__in=played)}
        for match in played:
            report = reports.get(match.pk)
            if report is None or (report.home_score, report.away_score) != (
                match.home_score,
                match.away_score,
            ):
                yield f"{match.in_full}: its result is not what its report says"

    def play_demo(self, caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
        return demo.play(caller, teams=teams, rounds=rounds)

    def scoring(self, league: Competition) -> Callable[[Result, Side], tuple[int, int]]:
        settings = content.settings_of(league)
        return lambda result, side: (
            rules.league_points(result, side, settings),
            result.score(side) - result.score(other(side)),
        )

    def tell_points(self, league: Competition) -> str:
        its = content.settings_of(league)
        return (
            f"A win gives {words.count(its.points_win, 'point')} and a loss {its.points_loss}; "
            f"in sudden death, {its.points_sudden_death_win} and {its.points_sudden_death_loss}."
        ) + f" A draw gives {its.points_draw}." * its.allow_draws

    def tell(self, match: Match) -> str:
        return rules.tell(match.result, content.names_in(match)) if match.result else ""

    def offer(self, team: Team) -> Task | None:
        if all(each.arms for each in content.usual_load_out(team)):
            return None
        detail = "Their usual load-out is kept with each match, unless you change it for that one."
        return Task(f"Choose arms for {team}", detail, "Choose arms", team.url("load-out"), is_optional=True)

    def round_links(self, round: Round) -> dict[str, str]:
        return {"Type in the scores": round.url("scores")}

    def report_figures(self, match: Match) -> dict[str, str]:
        return matches.figures(match)

    def rows_of(self, match: Match) -> list[Address]:
        return [address(MatchReport, match.pk)]

    def bring_along(self, write: Write, done: Action, *, old: Team, new: Team, is_carried: bool) -> None:
        build_steamjacks(new, like=old if is_carried else None)

    def found_page(self, request: HttpRequest, caller: Caller) -> HttpResponse:
        return teams.found(request, caller)

    def report_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
        return matches.report(request, caller, match)

    def card_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
        return matches.report(request, caller, match, is_card=True)

    def cards(self, matches: Sequence[Match]) -> list[Any]:
        blank = [Steamjack(number=n, name=chassis.name) for n, chassis in enumerate(TEAM, start=1)]
        return [
            [(f"{side[0].upper()}: {each.teams[side]}", its) for side, its in load_outs.items()]
            for each, load_outs in zip(matches, content.load_outs_of(matches), strict=True)
        ] or [[("Home", blank), ("Away", blank)]] * 2

    def team_details(self, team: Team) -> dict[str, Any]:
        return teams.details(team)

    def match_details(self, match: Match) -> dict[str, Any]:
        return matches.details(match)

    def figures_for_odds(self, entrant: Entrant) -> dict[str, list[Figure]]:
        return odds.figures(Team.objects.select_related("competition").get(pk=entrant.pk))

    def reference_details(self, competition: Competition) -> dict[str, Any]:
        return {
            "arms": competition.arms.filter(is_retired=False),
            "faces": FACES,
            "chassis": (RUNNER, CRUSHER),
        }

    def rules_details(self, competition: Competition) -> dict[str, Any]:
        return {"own_content": arms.differences(competition)}
