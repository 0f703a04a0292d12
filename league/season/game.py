"""What a league needs of the game that it plays."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from league.core.games import Game, Task, Words
from league.core.models import Competition, Entrant
from league.core.write import Caller, Write
from league.season.models import Match, Round, Team
from league.season.season import Season
from league.season.tasks import tasks
from rules.standings import Outcome


class LeagueGame(Game):
    words = Words("league", "team", "a team", "teams", "coach", "coaches", "post-match steps", "house rule")

    def own_tabs(self, caller: Caller) -> dict[str, str]:
        return {"Overview": "league", "Fixtures": "fixtures"}

    def url(self, competition: Competition) -> str:
        return competition.url("league")

    def entrant_url(self, entrant: Entrant) -> str:
        return entrant.url("team") if entrant.competition.is_listed else self.url(entrant.competition)

    def organiser_links(self, competition: Competition) -> dict[str, str]:
        round, next_round = competition.rounds.last(), competition.url("next-round")
        if round is None:
            return {"Open round 1": next_round}
        if round.is_pairing:
            return {f"Pair round {round.number}": round.get_absolute_url()}
        return {
            f"Open round {round.number + 1}": next_round,
            f"Pairings of round {round.number}": round.get_absolute_url(),
        }

    def why_not_disband(self, caller: Caller, entrant: Entrant) -> str:
        is_paired = Team.objects.get(pk=entrant.pk).matches.exists()
        return f"{entrant} have been paired, so they cannot be disbanded." if is_paired else ""

    def tasks(self, caller: Caller) -> list[Task]:
        return tasks(caller, Season(caller.competition))

    @abstractmethod
    def round_published(self, write: Write, round: Round) -> None: ...

    @abstractmethod
    def round_taken_back(self, write: Write, round: Round) -> None: ...

    @abstractmethod
    def forfeiting(self, write: Write, match: Match) -> None: ...

    @abstractmethod
    def round_closing(self, write: Write, round: Round) -> None: ...

    @abstractmethod
    def before_kick_off(
        self, round: Round, teams: Sequence[Team], *, coached: Sequence[Team], organises: bool
    ) -> Iterator[Task]:
        """For someone who looks after those teams, and is the coach of some."""

    @abstractmethod
    def notes(self, round: Round) -> dict[int, str]:
        """A line to show beside each of its matches that has one, by id."""

    @abstractmethod
    def outcomes(self, league: Competition, matches: Iterable[Match]) -> Iterator[Outcome]:
        """What those results give each team in the table."""

    @abstractmethod
    def tell(self, match: Match) -> str:
        """Its result, in a few words."""

    @abstractmethod
    def settle(self, write: Write, team: Team) -> None:
        """Takes every step that the team owes, with the app's dice."""

    @abstractmethod
    def offer(self, team: Team) -> Task | None:
        """What its coach may like to do before its next kick-off."""

    @abstractmethod
    def steps_url(self, team: Team) -> str: ...

    @abstractmethod
    def report_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse: ...

    @abstractmethod
    def team_details(self, team: Team) -> dict[str, Any]:
        """The context for the game's team.html, which fills in the league's."""

    @abstractmethod
    def match_details(self, match: Match) -> dict[str, Any]:
        """The same for its match.html."""
