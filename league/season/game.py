"""What a league needs of the game that it plays."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db.models import QuerySet

from league.core.corrections.rows import Address
from league.core.game.interface import Game
from league.core.game.outline import Words
from league.core.game.tasks import Matter, Task
from league.core.journal.write import Caller, Write
from league.core.models import Action, Competition
from league.season.models import Match, Round, Team
from league.season.prizes import Prize
from league.season.scorer import Scorer
from rules.match_story import Headline, MatchStory, both_scores, margin_only
from rules.refusal import Refusal
from rules.results import Result, Side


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
    taking_back: str = ""


class RoundEvents:
    """For a game in which something happens between the pairings and kick-off."""

    def published(self, write: Write, round: Round) -> None: ...

    def taken_back(self, write: Write, round: Round) -> None: ...

    def closing(self, write: Write, round: Round) -> None: ...

    def cut_short(self, write: Write, round: Round) -> None:
        """In place of `closing`, at the end of a season or in an import. It moves no money."""

    def tell_closing(self, round: Round) -> str:
        """What `closing` would do, to be said first."""
        return ""

    def tell_cutting_short(self, round: Round) -> str:
        return ""

    def matches_made(self, write: Write, matches: Sequence[Match]) -> None:
        """Apart from the publishing of their round: paired again, or brought forward."""

    def matches_dropped(self, write: Write, matches: Sequence[Match]) -> None: ...

    def forfeiting(self, write: Write, match: Match) -> None: ...

    def withdrawing(self, write: Write, match: Match) -> None:
        """Just before its result is withdrawn."""

    def work_on(self, matches: Sequence[Match]) -> Iterable[tuple[int, str]]:
        """What coaches have done towards those unplayed matches and would lose with them, by match id."""
        return ()

    def figures(self, team: Team, round: Round) -> dict[str, str]:
        """What pairing that team again can change."""
        return {}

    def tasks(
        self,
        round: Round,
        matches: Sequence[Match],
        teams: Sequence[Team],
        *,
        coached: Sequence[Team],
        organises: bool,
    ) -> Iterable[Task]:
        """For someone who looks after those teams, and is the coach of some. `matches` are the round's."""
        return ()

    def matters(self, round: Round) -> Iterable[Matter]:
        """For the organiser's desk."""
        return ()

    def links(self, round: Round) -> dict[str, str]:
        """More buttons for an organiser, beside a published round."""
        return {}

    def notes(self, round: Round, matches: Sequence[Match]) -> dict[int, str]:
        """A line to show beside each of its matches that has one, by id."""
        return {}


class Rosters:
    """For a game whose teams are more than a name."""

    def carry_over(self, write: Write, done: Action, *, old: Team, new: Team, is_carried: bool) -> None:
        """Sets up a team of a new season from the last's."""

    def settle(self, write: Write, team: Team) -> None:
        """Takes every step that the team owes, with the app's dice."""

    def before_founding(self, caller: Caller) -> Iterable[Task]:
        """For a coach with no team, where something has to come first."""
        return ()

    def requests(self) -> QuerySet[Any] | None:
        """What coaches have asked for and are not done with, in any league. See `Season.has_requests`."""
        return None

    def offer(self, team: Team) -> Task | None:
        """What its coach may like to do before its next match."""
        return None

    def figures(self, team: Team, match: Match | None) -> dict[str, str]:
        """What a correction can change, to that match if it is to one."""
        return {}


class Reports:
    """For a game whose reports hold more than the score."""

    def figures(self, match: Match) -> dict[str, str]:
        """The parts of its report, in words."""
        return {}

    def story(self, match: Match) -> MatchStory:
        """Of a match that has been played, or is being played."""
        return match.bare_story

    def rows(self, match: Match) -> list[Address]:
        """The game's own plain rows that changing its report can touch."""
        return []


class LeagueGame(Game, ABC):
    words = Words(
        "league", "team", "a team", "teams", "coach", "coaches", "post-match steps", "house rule", "season"
    )
    home_route = "league"
    entrant_route = steps_route = "team"
    measure_names = {
        "wins": "wins",
        "head_to_head": "head-to-head points",
        "points_per_match": "points per match",
        "opponents_points": "opponents’ points",
    }

    phrases: Phrases

    @abstractmethod
    def scoring(self, settings: Mapping[str, Any]) -> Callable[[Result, Side], tuple[int, int]]:
        """The points and the difference that a result gives one side."""

    @abstractmethod
    def tell(self, match: Match) -> str:
        """Its result, in a few words."""

    # The rest is optional.
    rounds = RoundEvents()
    rosters = Rosters()
    reports = Reports()
    scorer: Scorer[Any] | None = None
    # Otherwise a result may give only a margin, which would read as a score that nobody made.
    has_full_scores = False
    # How long a round lasts, where the game's own rules say.
    round_minutes: int | None = None

    def headline(self, match: Match, result: Result) -> Headline:
        """Lists show it, so it reads nothing more from the database."""
        return both_scores(result) if self.has_full_scores else margin_only(result)

    def point_splits(self, settings: Mapping[str, Any]) -> list[tuple[int, int]]:
        """Every way that a played match can share out its points. Without these, nobody is said to clinch."""
        return []

    def awards(self, league: Competition, played: Sequence[Match]) -> list[Prize]:
        """Those that its reports decide, such as the top scorer. `played` are the matches that count."""
        return []

    def tell_points(self, league: Competition) -> str:
        """For under the table, where wins, draws and losses alone do not explain the points."""
        return ""


def game_of(league: Competition) -> LeagueGame:
    return cast(LeagueGame, league.plays)


def scorer_of(league: Competition) -> Scorer[Any]:
    game = game_of(league)
    if game.scorer is None:
        raise Refusal(f"{game.name} has no scoresheet.")
    return game.scorer
