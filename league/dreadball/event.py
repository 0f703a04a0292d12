"""How DreadBall differs in a one-day event. Its matches stay out of the books, so nothing follows them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Unpack

from league.core.competitions.entrants import Founding
from league.core.game.news import News
from league.core.game.parts import Corrections, Events
from league.core.game.settings import Setting, read_settings
from league.core.game.tasks import Task
from league.core.journal.write import Write
from league.core.models import Competition
from league.core.records.tables import Section
from league.dreadball import records
from league.dreadball.actions import builds, seeds
from league.dreadball.actions.roster import SharedRosters
from league.dreadball.queries.builds import faults_of, task_of
from league.dreadball.queries.content import types_on_offer
from league.dreadball.queries.news import DreadBallNews
from league.dreadball.queries.roster_limits import check_settings
from league.dreadball.queries.seeds import EVENT_STAFF
from league.events.game import EventGame, EventTeams
from league.events.news import EventNews
from league.season.game import Phrases, Rosters, RoundEvents
from league.season.models import Round, Team

# What a league's settings say of these means nothing in an event.
LEAGUE_GROUPS = (
    "Teams and prices",
    "The bonus and the auction",
    "Free agents and line-ups",
    "Friendlies",
    "Advancement",
    "Revenue and the dead",
)
LEAGUE_SETTINGS = ("bye_revenue_dice", "bye_turn_to_buy", "play_off_revenue")

# All but the first two cannot be changed, and keep what belongs to a league out of the way.
RULES = {
    "pairing": "swiss",
    "table_numbers": "true",
    "friendlies": "false",
    "auctions": "false",
    "free_agents": "false",
    "xp_strike": "0",
    "xp_injury": "0",
    "may_release": "false",
    "max_line_up": "40",
}


class DreadBallEventTeams(EventTeams):
    def found(self, write: Write, *, type_name: str, **founding: Unpack[Founding]) -> None:
        builds.enter_team(write, type_name=type_name, **founding)

    def types(self, competition: Competition) -> Sequence[str]:
        return [each.name for each in types_on_offer(competition)]

    def unready(self, teams: Sequence[Team]) -> dict[int, str]:
        return faults_of(teams)

    def builder_url(self, team: Team) -> str:
        return team.url("build")


class EventSetUp(Events):
    def check_settings(self, competition: Competition, wanted: Mapping[str, Any]) -> None:
        check_settings(competition, wanted)

    def started(self, competition: Competition) -> None:
        """The tournament rules sell staff, which a league must switch on."""
        seeds.plant(competition)
        seeds.plant_staff(competition, EVENT_STAFF)
        competition.staff.filter(pack=EVENT_STAFF).update(is_retired=False)


class EventRosters(SharedRosters):
    def offer(self, team: Team) -> Task | None:
        return task_of(team)


class EventPosts(DreadBallNews):
    covers = EventNews.covers


class EventRounds(RoundEvents):
    def links(self, round: Round) -> dict[str, str]:
        return {"Type in the scores": round.url("scores")}


class AtAnEvent(EventGame):
    has_optional_details = True
    # From the publisher's tournament rules.
    round_minutes = 60
    table_orders = {
        "points,difference,opponents_points": "Strike difference breaks ties",
        "points,opponents_points,difference": "Opponents’ points break ties",
    }
    phrases = Phrases(
        scores="Strikes",
        difference="± is strike difference, the sum of margins, each up to the limit in the rules.",
        founding="Choose a name, a colour and a team type.",
        carrying_over="A team that carries over keeps its roster. "
        "One that starts fresh has its type’s starter roster.",
    )
    steps_route = "team"
    closed_routes = frozenset(
        [
            *("post-match", "undo", "adjust", "roll-for-teams", "start-friendly"),
            *("line-ups", "hire", "correct-bonus", "maximums", "on-offer"),
            *("auction-now", "auction", "auction-screen", "deadline", "settle-auction"),
            *("bid", "call-lot", "strike-out-bid", "reopen-lot"),
        ]
    )

    news: News = EventPosts()
    events: Events = EventSetUp()
    rosters: Rosters = EventRosters()
    rounds: RoundEvents = EventRounds()
    corrections: Corrections = Corrections()
    records: Sequence[Section] = records.OF_AN_EVENT

    @property
    def has_steps(self) -> bool:
        return False

    @cached_property
    def settings(self) -> dict[str, Setting]:
        """We could not source a tournament's points, so the league's are house values here."""
        of_a_league, own = (read_settings(self.seeds / name) for name in ("settings.toml", "event.toml"))
        shared = {
            key: replace(each, house=True) if key.startswith("points_") else each
            for key, each in of_a_league.items()
            if key not in own
        }
        shared["pairing"] = replace(shared["pairing"], default="swiss")
        rows = [*own.values(), *shared.values()]
        groups = [each.group for each in rows]
        return {each.key: each for each in sorted(rows, key=lambda each: groups.index(each.group))}

    @property
    def open_settings(self) -> dict[str, Setting]:
        return {
            key: each
            for key, each in self.settings.items()
            if each.group not in LEAGUE_GROUPS and key not in LEAGUE_SETTINGS
        }
