"""What a league needs of the game that it plays."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.core.games import Game, Task
from league.core.models import Competition, User
from league.core.write import Caller, Write
from league.season.models import Match, Round, Team
from league.season.season import Season
from league.season.tasks import tasks
from rules.standings import Outcome


class LeagueGame(Game):
    # The table orders that a new league is offered, each with a title.
    table_orders: dict[str, str]
    # What the game calls each of the table's measures.
    measure_names: dict[str, str]

    def starts(self, user: User) -> dict[str, str]:
        url = reverse("new-league", args=[self.key])
        return {f"Start a {self.name} league": url} if user.can_create_leagues else {}

    def tabs(self, caller: Caller) -> dict[str, str]:
        tabs = {
            "Overview": "league",
            "Fixtures": "fixtures",
            **self.own_tabs(caller),
            "Rules": "rules",
            "History": "history",
        }
        return tabs | ({"Organise": "organise"} if caller.is_organiser else {})

    def url(self, competition: Competition) -> str:
        return reverse("league", args=[competition.slug])

    def entry_url(self, competition: Competition) -> str:
        return reverse("found-team", args=[competition.slug])

    def tasks(self, caller: Caller) -> list[Task]:
        return tasks(caller, Season(caller.competition))

    def tell_order(self, order: str) -> str:
        return "By " + ", then ".join(self.measure_names[name] for name in order.split(","))

    @abstractmethod
    def own_tabs(self, caller: Caller) -> dict[str, str]: ...

    @abstractmethod
    def round_published(self, write: Write, round: Round) -> None: ...

    @abstractmethod
    def round_taken_back(self, write: Write, round: Round) -> None: ...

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
    def found_page(self, request: HttpRequest, caller: Caller) -> HttpResponse: ...

    @abstractmethod
    def report_page(self, request: HttpRequest, caller: Caller, match: Match) -> HttpResponse: ...

    @abstractmethod
    def team_details(self, team: Team) -> dict[str, Any]:
        """The context for the game's team.html, which fills in the league's."""

    @abstractmethod
    def match_details(self, match: Match) -> dict[str, Any]:
        """The same for its match.html."""

    @abstractmethod
    def rules_details(self, league: Competition) -> dict[str, Any]:
        """And for its rules.html."""
