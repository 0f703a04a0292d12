"""DreadBall, as the shared layers see it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from league.core.corrections.rows import Address, address
from league.core.game.news import News
from league.core.game.parts import Corrections, Events, Odds, Revision
from league.core.game.tasks import Matter, Task, in_order
from league.core.journal.verify import against_book
from league.core.journal.write import Caller, Write
from league.core.models import Competition, Entrant, User
from league.core.records.tables import Section
from league.dreadball import demo, event, odds, records
from league.dreadball.actions import (
    adjust,
    bonuses,
    deadlines,
    exhibitions,
    leaving,
    offers,
    seeds,
    struck_bids,
)
from league.dreadball.actions.killed_mvps import mvps_at_stake
from league.dreadball.actions.roster import SharedRosters
from league.dreadball.actions.round_events import DreadBallRounds
from league.dreadball.actions.scorer import DreadBallScorer
from league.dreadball.actions.settle import settle
from league.dreadball.corrections import figures, revisions
from league.dreadball.journal import book, closed_rounds, saving
from league.dreadball.kept import DreadBallBuilder
from league.dreadball.models import MatchSheet, Mvp, Player
from league.dreadball.queries import margins, proposals
from league.dreadball.queries.content import settings_from
from league.dreadball.queries.match_story import story_of
from league.dreadball.queries.matches import facts_of
from league.dreadball.queries.news import DreadBallNews
from league.dreadball.queries.roster_limits import check_settings
from league.dreadball.records.awards import awards
from league.events.format import LeagueOrEvent
from league.events.game import EventGame
from league.season.game import LeagueGame, Phrases, Reports, Rosters, RoundEvents
from league.season.models import Match, Team
from league.season.prizes import Prize
from league.season.queries.draft import Draft
from league.season.queries.season import Season
from rules.dreadball import result as scoring
from rules.dreadball.match_story import headline
from rules.dreadball.team import ON_ROSTER
from rules.match_story import Headline, MatchStory
from rules.results import Result, Side


class DreadBallLeague(LeagueOrEvent):
    def tabs(self, caller: Caller) -> dict[str, str]:
        auction = {"Auction": "auction-now"} if caller.competition.settings["auctions"] else {}
        return super().tabs(caller) | auction

    def desk(self, competition: Competition) -> Iterable[Matter]:
        return [*super().desk(competition), *margins.matters(competition), *proposals.matters(competition)]

    def next_steps(self, caller: Caller, season: Season, draft: Draft | None = None) -> list[Task]:
        steps, league = super().next_steps(caller, season, draft), season.league
        if league.has_ended or not (caller.is_member and season.has_requests):
            return steps
        if caller.is_organiser:
            return in_order([*steps, *proposals.tasks_of_organiser(league)])
        mine = [team for team in season.teams.values() if caller.coaches(team)]
        if league.is_event:
            is_locked = season.rounds and any(team.type_name for team in mine)
            return steps if is_locked else in_order([*proposals.tasks_of_coach(caller), *steps])
        # A coach with no team has these in place of founding one. Any other's own team comes first.
        answers = proposals.tasks_of_coach(caller) if mine else ()
        return in_order([*steps, *(replace(each, is_optional=True) for each in answers)])


class DreadBallEvents(Events):
    def check_settings(self, competition: Competition, wanted: Mapping[str, Any]) -> None:
        check_settings(competition, wanted)

    def started(self, competition: Competition) -> None:
        seeds.plant(competition)

    def arrived(self, write: Write) -> str:
        return deadlines.lift(write.competition)

    def rules_changed(self, write: Write) -> None:
        offers.follow_the_rules(write)
        struck_bids.strike_out_uncovered(write)

    def coach_left(self, write: Write, entrant: Entrant) -> None:
        struck_bids.drop_with_coach(write, entrant)

    def clear_secrets(self, write: Write, user: User) -> str:
        struck_bids.drop_sealed_bids(write, user)
        return "Any sealed bids of theirs were cleared."

    def run_due(self, now: datetime, *, was_off: bool) -> None:
        deadlines.run_due(now, was_off=was_off)


class DreadBallRosters(SharedRosters):
    def settle(self, write: Write, team: Team) -> None:
        settle(write, team)

    def before_founding(self, caller: Caller) -> Iterable[Task]:
        return proposals.tasks_of_coach(caller)

    def offer(self, team: Team) -> Task | None:
        settings = team.competition.settings
        if team.spare_cash < max(1, min(settings["card_price"], settings["die_price"])):
            return None
        title, detail = (
            f"{team} have {team.spare_cash}mc to spend",
            "Buy before the next kick-off, or save it.",
        )
        return Task(title, detail, "Spend", team.steps_url, is_optional=True)

    def figures(self, team: Team, match: Match | None) -> dict[str, str]:
        return figures.of_team(team, match)


class DreadBallReports(Reports):
    def figures(self, match: Match) -> dict[str, str]:
        return figures.of_report(match)

    def story(self, match: Match) -> MatchStory:
        return story_of(match, facts_of(match))

    def rows(self, match: Match) -> list[Address]:
        mvps = [] if match.is_walkover else mvps_at_stake(match, facts_of(match)).values()
        return [address(MatchSheet, match.pk), *(address(Mvp, each.pk) for each in mvps)]


class DreadBallCorrections(Corrections):
    adjustments = adjust.VERBS

    def revision(self, entrant: Entrant, before: Any, entries: Sequence[Any]) -> Revision | None:
        return revisions.revision(entrant.competition, before, entries)

    def headline(self, entrant: Entrant, state: Any) -> str:
        return f"ranking {state.ranking}"

    def watch(self, entrants: Sequence[Entrant]) -> Callable[[], None]:
        return closed_rounds.watch_correction(entrants)

    def watch_step(self, entrant: Entrant) -> Callable[[], None]:
        return closed_rounds.watch_revenue(entrant)

    def corrected(self, write: Write, entrants: Sequence[Entrant]) -> Iterable[str]:
        struck_bids.follow_correction(write, write.competition.corrections.latest("id"))
        bonuses.doubt_bonuses(entrants)
        return [each.summary for each in write.recorded if each.verb == leaving.REJOIN]


class DreadBall(EventGame):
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
        **LeagueGame.measure_names,
    }
    phrases = Phrases(
        scores="Strikes",
        difference="± is strike difference, the sum of margins, each up to the limit in the rules.",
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
        taking_back="Any hires are refunded.",
    )
    event_rules = event.RULES
    event_teams = event.DreadBallEventTeams()
    event_rounds = 4
    repricing = LeagueGame.repricing | {"edit_content", "set_advancement_table"}
    steps_route = "post-match"
    unlisted_home_route = "exhibition"
    unlisted_routes = exhibitions.ROUTES

    format = DreadBallLeague()
    news: News = DreadBallNews()
    events: Events = DreadBallEvents()
    rounds: RoundEvents = DreadBallRounds()
    rosters: Rosters = DreadBallRosters()
    reports = DreadBallReports()
    corrections: Corrections = DreadBallCorrections()
    scorer = DreadBallScorer()
    one_offs = exhibitions.DreadBallOneOffs()
    books = book.BOOKS
    builder = DreadBallBuilder()
    odds = Odds(odds.FORMS, odds.figures)
    records: Sequence[Section] = records.SECTIONS
    demo = staticmethod(demo.play)

    def scoring(self, settings: Mapping[str, Any]) -> Callable[[Result, Side], tuple[int, int]]:
        rules = settings_from(settings)
        return lambda result, side: (
            scoring.league_points(result, side, rules),
            scoring.strike_difference(result, side, rules),
        )

    def point_splits(self, settings: Mapping[str, Any]) -> list[tuple[int, int]]:
        its = settings_from(settings)
        landslide = its.points_landslide_win, its.points_landslide_loss
        return [landslide, (its.points_win, its.points_loss), (its.points_draw, its.points_draw)]

    def awards(self, league: Competition, played: Sequence[Match]) -> list[Prize]:
        return awards(league, played)

    def tell(self, match: Match) -> str:
        names = {side: team.name for side, team in match.teams.items()}
        result = match.result
        return scoring.tell(result, names, settings_from(match.settings)) if result else ""

    def headline(self, match: Match, result: Result) -> Headline:
        return headline(result, settings_from(match.settings))

    def event_variant(self) -> "DreadBall":
        return DreadBallEvent()

    @cached_property
    def for_one_offs(self) -> "DreadBall":
        game = DreadBallOneOff()
        game.app = self.app
        return game

    def players_of(self, entrant: Entrant) -> dict[str, str]:
        players = Player.objects.filter(roster=entrant.pk, status__in=ON_ROSTER)
        return {str(each.uuid): str(each) for each in players}

    def verify(self, competition: Competition) -> Iterator[str]:
        for team in Team.objects.filter(competition=competition).select_related("roster"):
            yield from against_book(team, book.folded, saving.disagreements)
            yield from saving.unpaid_lots(team)


class DreadBallEvent(event.AtAnEvent, DreadBall):
    pass


class DreadBallOneOff(DreadBall):
    """As in an event, its match stays out of the books, so nothing follows it."""

    has_optional_details = True
    events = exhibitions.OneOffSetUp()

    @property
    def has_steps(self) -> bool:
        return False
