"""Grind, as the shared layers see it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Unpack

from league.core.competitions.entrants import Founding
from league.core.corrections.rows import Address, address
from league.core.game.parts import Events, Odds
from league.core.game.tasks import Task
from league.core.journal.write import Write
from league.core.models import Action, Competition, Entrant
from league.events.format import LeagueOrEvent
from league.events.game import EventGame, EventTeams
from league.events.news import EventNews
from league.grind import demo, odds, queries, records
from league.grind.actions.arms import plant
from league.grind.actions.one_offs import GrindOneOffs
from league.grind.actions.scorer import GrindScorer
from league.grind.actions.teams import build_steamjacks, found_team
from league.grind.kept import GrindBuilder
from league.grind.models import LoadOut, MatchReport, Steamjack
from league.season.actions.one_offs import ROUTES
from league.season.game import LeagueGame, Phrases, Reports, Rosters, RoundEvents
from league.season.models import FORFEIT, Match, Round, Team
from league.season.prizes import Prize
from rules import words
from rules.grind import report as rules
from rules.grind.match_story import headline
from rules.match_story import Headline, MatchStory
from rules.results import Result, Side, other


class GrindEvents(Events):
    def started(self, competition: Competition) -> None:
        plant(competition)


class GrindRounds(RoundEvents):
    def work_on(self, matches: Sequence[Match]) -> Iterator[tuple[int, str]]:
        load_outs = LoadOut.objects.filter(match__in=matches).select_related(
            "team", "match__home", "match__away"
        )
        return (
            (each.match_id, f"the load-out of {each.team} for {each.match}")
            for each in load_outs.order_by("id")
        )

    def links(self, round: Round) -> dict[str, str]:
        return {"Type in the scores": round.url("scores")}


class GrindRosters(Rosters):
    def carry_over(self, write: Write, done: Action, *, old: Team, new: Team, is_carried: bool) -> None:
        build_steamjacks(new, like=old if is_carried else None)

    def offer(self, team: Team) -> Task | None:
        if all(each.arms for each in queries.usual_load_out(team)):
            return None
        detail = "Their usual load-out is kept with each match, unless you change it for that one."
        return Task(f"Choose arms for {team}", detail, "Choose arms", team.url("load-out"), is_optional=True)


class GrindEventTeams(EventTeams):
    needs_only_a_name = True

    def found(self, write: Write, *, type_name: str, **founding: Unpack[Founding]) -> None:
        found_team(write, **founding)

    def builder_url(self, team: Team) -> str:
        return team.url("load-out")


class GrindReports(Reports):
    def figures(self, match: Match) -> dict[str, str]:
        if match.is_walkover:
            return {}
        report = queries.report_of(match)
        told = queries.tell_goals(match, report.goals if report else (), queries.load_outs(match))
        return {f"Goal {n}": each for n, each in enumerate(told, start=1)}

    def story(self, match: Match) -> MatchStory:
        return queries.story_of(match, queries.report_of(match), queries.load_outs(match))

    def rows(self, match: Match) -> list[Address]:
        return [address(MatchReport, match.pk)]


class Grind(EventGame):
    key = templates = "grind"
    name = "Grind"
    caution = (
        "Grind has no league rules, so the points and the table’s order are ours. "
        "Some arms’ dice could not be "
        "sourced, and are empty until you type them in under Rules."
    )
    has_full_scores = True
    event_rules = {"pairing": "swiss", "table_numbers": "true", "friendlies": "false"}
    event_questions = {"allow_draws": "Matches have a time limit, and can be drawn"}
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

    format = LeagueOrEvent()
    news = EventNews()
    events = GrindEvents()
    rounds = GrindRounds()
    rosters = GrindRosters()
    event_teams = GrindEventTeams()
    reports = GrindReports()
    scorer = GrindScorer()
    builder = GrindBuilder()
    one_offs = GrindOneOffs()
    unlisted_routes = ROUTES | {"load-out", "match-load-out"}
    odds = Odds(odds.FORMS, odds.figures)
    records = records.SECTIONS
    demo = staticmethod(demo.play)

    def scoring(self, settings: Mapping[str, Any]) -> Callable[[Result, Side], tuple[int, int]]:
        points = queries.settings_from(settings)
        return lambda result, side: (
            rules.league_points(result, side, points),
            result.score(side) - result.score(other(side)),
        )

    def point_splits(self, settings: Mapping[str, Any]) -> list[tuple[int, int]]:
        its = queries.settings_from(settings)
        sudden_death = its.points_sudden_death_win, its.points_sudden_death_loss
        return [(its.points_win, its.points_loss), sudden_death, (its.points_draw, its.points_draw)]

    def awards(self, league: Competition, played: Sequence[Match]) -> list[Prize]:
        return records.awards(league, played)

    def tell(self, match: Match) -> str:
        return rules.tell(match.result, queries.names_in(match)) if match.result else ""

    def headline(self, match: Match, result: Result) -> Headline:
        return headline(result)

    def tell_points(self, league: Competition) -> str:
        its = queries.settings_of(league)
        return (
            f"A win gives {words.count(its.points_win, 'point')} and a loss {its.points_loss}; "
            f"in sudden death, {its.points_sudden_death_win} and {its.points_sudden_death_loss}."
        ) + f" A draw gives {its.points_draw}." * its.allow_draws

    def players_of(self, entrant: Entrant) -> dict[str, str]:
        return {str(each.number): str(each) for each in Steamjack.objects.filter(team=entrant.pk)}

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
