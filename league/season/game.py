"""What a league needs of the game that it plays."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from league.core.games import Game, Matter, Task, Words
from league.core.models import Action, Competition, Entrant
from league.core.previews import Figures
from league.core.rows import Address
from league.core.write import Caller, Write
from league.season import desk, figures
from league.season.models import FORFEIT, Match, Round, Team
from league.season.news import LeagueNews
from league.season.scorer import Scorer
from league.season.season import Season
from league.season.tasks import tasks
from rules.results import SIDES, Result, Side, other
from rules.standings import Outcome


@dataclass(frozen=True, kw_only=True)
class Phrases:
    """What the league's pages say that only the game knows. With no `ranking_unit`, teams have no ranking."""

    scores: str
    difference: str
    founding: str
    carrying_over: str
    ranking_unit: str = ""
    ranking: str = ""
    friendly: str = ""
    waits_for_details: str = ""
    imported: str = ""
    letting_the_app_roll: str = ""
    closing: str = ""
    taking_back: str = ""


class LeagueGame(Game):
    """The methods with a body here are for a game that does something between matches."""

    words = Words(
        "league", "team", "a team", "teams", "coach", "coaches", "post-match steps", "house rule", "season"
    )
    news: LeagueNews = LeagueNews()
    phrases: Phrases
    scorer: Scorer[Any]
    # Otherwise a result may give only a margin, which would read as a score that nobody made.
    has_full_scores = False
    measure_names = {
        "wins": "wins",
        "head_to_head": "head-to-head points",
        "points_per_match": "points per match",
        "opponents_points": "opponents’ points",
    }

    def own_tabs(self, caller: Caller) -> dict[str, str]:
        return {"Overview": "league", "Fixtures": "fixtures"}

    def url(self, competition: Competition) -> str:
        return competition.url("league")

    def entrant_url(self, entrant: Entrant) -> str:
        return entrant.url("team") if entrant.competition.is_listed else self.url(entrant.competition)

    def organiser_links(self, competition: Competition) -> dict[str, str]:
        round, url = competition.rounds.opened().last(), competition.url
        if competition.has_ended:
            return {"The next season, or reopen this one": url("end-season")}
        if round is None:
            return {"Open round 1": url("next-round"), "Plan a round robin": url("plan")}
        if round.is_pairing:
            return {f"Pair round {round.number}": round.get_absolute_url()}
        links = {f"Pairings and dates of {round.in_full}": round.get_absolute_url()}
        if not round.stage:
            links |= {f"Open round {round.number + 1}": url("next-round"), "Plan a round robin": url("plan")}
        return links | {"Play-offs": url("play-offs"), "End the season": url("end-season")}

    def why_not_disband(self, caller: Caller, entrant: Entrant) -> str:
        if Team(pk=entrant.pk).matches.exists():
            return f"{entrant} have been paired, so they cannot be disbanded."
        # A top seed can skip the first stage, and so have no match yet.
        if (play_offs := Season(caller.competition).play_offs) and entrant.pk in play_offs.seeds:
            return f"{entrant} are in the play-offs, so they cannot be disbanded."
        return ""

    def tasks(self, caller: Caller) -> list[Task]:
        return tasks(caller, Season(caller.competition))

    def desk(self, competition: Competition) -> Iterable[Matter]:
        return desk.matters(Season(competition))

    def figures(self, competition: Competition, entrants: Sequence[Entrant], subject: UUID | None) -> Figures:
        return figures.figures(Season(competition), entrants, subject)

    def occasions(self, competition: Competition, subjects: Collection[UUID]) -> dict[UUID | None, str]:
        matches = competition.matches.filter(uuid__in=subjects).select_related("round")
        return {each.uuid: each.occasion.lower() for each in matches}

    def sheet_details(self, entrant: Entrant) -> dict[str, Any]:
        team = Team.objects.select_related("competition", "coach").get(pk=entrant.pk)
        return {"team": team, **self.team_details(team)}

    def outcomes(self, league: Competition, matches: Iterable[Match]) -> Iterator[Outcome]:
        """What those results give each team in the table."""
        worth, for_a_bye = self.scoring(league), league.settings["points_bye"]

        # A season has only a few different results.
        @cache
        def of_both(home: int, away: int, winner: Side | None, ending: str) -> list[tuple[Any, ...]]:
            if ending == FORFEIT:
                return [("won", for_a_bye) if side == winner else ("lost", 0) for side in SIDES]
            result = Result(home, away, winner or None, ending)
            return [
                (result.verdict(side), points, result.score(side), result.score(other(side)), difference)
                for side in SIDES
                for points, difference in [worth(result, side)]
            ]

        for match in matches:
            home, away = match.home_id, match.away_id
            if away is None:
                yield Outcome(home, None, "won", for_a_bye)
            elif match.has_result:
                ours, theirs = of_both(match.home_score, match.away_score, match.winner, match.ending)
                yield Outcome(home, away, *ours)
                yield Outcome(away, home, *theirs)

    def tell_points(self, league: Competition) -> str:
        """For under the table, where wins, draws and losses alone do not explain the points."""
        return ""

    def round_published(self, write: Write, round: Round) -> None:
        return

    def round_taken_back(self, write: Write, round: Round) -> None:
        return

    def round_closing(self, write: Write, round: Round) -> None:
        return

    def matches_made(self, write: Write, matches: Sequence[Match]) -> None:
        """Apart from the publishing of their round: paired again, or brought forward."""
        return

    def matches_dropped(self, write: Write, matches: Sequence[Match]) -> None:
        return

    def forfeiting(self, write: Write, match: Match) -> None:
        return

    def withdrawing(self, write: Write, match: Match) -> None:
        return

    def before_kick_off(
        self, round: Round, teams: Sequence[Team], *, coached: Sequence[Team], organises: bool
    ) -> Iterable[Task]:
        """For someone who looks after those teams, and is the coach of some."""
        return ()

    def matters_in(self, round: Round) -> Iterable[Matter]:
        """The game's own, for the desk."""
        return ()

    def round_links(self, round: Round) -> dict[str, str]:
        """More buttons for an organiser, beside a published round."""
        return {}

    def notes(self, round: Round) -> dict[int, str]:
        """A line to show beside each of its matches that has one, by id."""
        return {}

    def settle(self, write: Write, team: Team) -> None:
        """Takes every step that the team owes, with the app's dice."""
        return

    def offer(self, team: Team) -> Task | None:
        """What its coach may like to do before its next match."""
        return None

    def steps_url(self, team: Team) -> str:
        return team.get_absolute_url()

    def team_figures(self, team: Team, match: Match | None) -> dict[str, str]:
        """What a correction can change, to that match if it is to one."""
        return {}

    def fixture_figures(self, team: Team, round: Round) -> dict[str, str]:
        """What pairing it again can change."""
        return {}

    @abstractmethod
    def report_figures(self, match: Match) -> dict[str, str]:
        """The parts of its report, in words."""

    @abstractmethod
    def rows_of(self, match: Match) -> list[Address]:
        """The game's own plain rows that changing its report can touch."""

    @abstractmethod
    def scoring(self, league: Competition) -> Callable[[Result, Side], tuple[int, int]]:
        """The points and the difference that a result gives one side."""

    @abstractmethod
    def tell(self, match: Match) -> str:
        """Its result, in a few words."""

    @abstractmethod
    def bring_along(self, write: Write, done: Action, *, old: Team, new: Team, is_carried: bool) -> None:
        """Sets up a team of a new season from the last's."""

    @abstractmethod
    def report_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse: ...

    @abstractmethod
    def card_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
        """Where an organiser types in its score card."""

    @abstractmethod
    def cards(self, matches: Sequence[Match]) -> list[Any]:
        """What the game's paper/card.html needs for each match of one round. With none, a blank."""

    @abstractmethod
    def team_details(self, team: Team) -> dict[str, Any]:
        """The context for the game's team.html, which fills in the league's."""

    @abstractmethod
    def match_details(self, match: Match) -> dict[str, Any]:
        """The same for its match.html."""
