from collections.abc import Iterable, Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse

from league.core.games import Task
from league.core.models import Competition, Entrant
from league.core.write import Caller, Write
from league.dreadball import book, demo, present, seeds
from league.dreadball.actions.settle import settle
from league.dreadball.content import settings_of
from league.dreadball.views import matches, teams
from league.season.game import LeagueGame
from league.season.models import Match, Team
from rules.dreadball import result as scoring
from rules.results import other
from rules.standings import Outcome


class DreadBall(LeagueGame):
    key = "dreadball"
    name = "DreadBall"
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

    def set_up(self, competition: Competition) -> None:
        seeds.plant(competition)

    def bring_into_line(self, entrant: Entrant) -> None:
        book.bring_into_line(Team.objects.get(pk=entrant.pk))

    def verify(self, competition: Competition) -> Iterator[str]:
        for team in Team.objects.filter(competition=competition).select_related("roster"):
            try:
                in_the_book = book.folded(team)
            except (LookupError, ValueError) as error:
                yield f"{team}: the book cannot be folded: {error!r}"
            else:
                yield from present.disagreements(team, in_the_book)

    def play_demo(self, caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
        return demo.play(caller, teams=teams, rounds=rounds)

    def outcomes(self, league: Competition, matches: Iterable[Match]) -> Iterator[Outcome]:
        settings = settings_of(league)
        for match in matches:
            if match.is_bye:
                yield Outcome(match.home_id, None, "won", settings.points_bye)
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
        return (matches.bye if match.is_bye else matches.report)(request, caller, match)

    def team_details(self, team: Team) -> dict[str, Any]:
        return teams.details(team)

    def match_details(self, match: Match) -> dict[str, Any]:
        return matches.details(match)
