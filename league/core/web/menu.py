"""The ways about a competition: the bar of five, and the page that gathers the rest."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpRequest

from league.core.competitions.waiting import Waiting
from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.one_offs.part import Contest
from league.core.one_offs.reading import contest_of, part_of
from league.core.web.access import user_of

# Of a game's tabs, so many are in the bar, and a wide screen has room for so many.
IN_THE_BAR, ON_A_WIDE_SCREEN = 3, 5
ORGANISERS_IN_THE_ROW = 2
# Each is a name and a route.
TO_READ = {"News": "news", "About": "about"}
TO_USE = {
    "Quick reference": "reference",
    "Big screen": "screen",
    "Calendar": "calendar",
    "Spreadsheets": "data",
}
FOR_ORGANISERS = {"To do": "desk", "Manage": "organise", "Pictures": "pictures"}
# These have styles and scripts of their own, which htmx would leave out.
LOADED_WHOLE = {"reference", "screen"}


@dataclass(frozen=True)
class Entry:
    name: str
    url: str
    route: str
    is_here: bool = False
    is_for_wide_screens: bool = False

    @property
    def is_loaded_whole(self) -> bool:
        return self.route in LOADED_WHOLE


def waiting_of(request: HttpRequest) -> Waiting:
    """The same one for a view and for its page's masthead."""
    if "waiting" not in vars(request):
        vars(request)["waiting"] = Waiting(user_of(request))
    waiting: Waiting = vars(request)["waiting"]
    return waiting


class Menu:
    def __init__(self, request: HttpRequest, caller: Caller, contest: Contest | None = None) -> None:
        """A one-off's page that has read its `contest` already passes it."""
        self.request, self.caller, self.competition = request, caller, caller.competition
        self.contest = contest

    @cached_property
    def bar(self) -> list[Entry]:
        """On a phone, More stands for the entries that only a wide screen shows."""
        home, *others = self._tabs[:IN_THE_BAR]
        wide = [*self._tabs[IN_THE_BAR:ON_A_WIDE_SCREEN], *self._for_organisers[:ORGANISERS_IN_THE_ROW]]
        entries = [home, *self._own, *others, *(replace(each, is_for_wide_screens=True) for each in wide)]
        more = self._entries({"More": "more"})
        here = self._holding_the_page(entries) or self._of_a_match(others) or next(iter(more), None)
        return [replace(each, is_here=each is here) for each in [*entries, *more]]

    @cached_property
    def groups(self) -> dict[str, list[Entry]]:
        """What More lists, under each heading."""
        in_the_bar = {each.url for each in self.bar if not each.is_for_wide_screens}
        groups = {
            "For organisers": self._for_organisers,
            f"This {self.competition.words.competition}": [
                *self._entries(TO_READ),
                *self._everyone,
                *self._tabs[IN_THE_BAR:],
            ],
            "Tools": self._entries(TO_USE),
        }
        groups = {name: [each for each in its if each.url not in in_the_bar] for name, its in groups.items()}
        return {name: its for name, its in groups.items() if its}

    @property
    def heading(self) -> str:
        """The name of the entry that the page belongs to."""
        here = self._holding_the_page([*self.bar, *(each for its in self.groups.values() for each in its)])
        return here.name if here else self.competition.name

    @cached_property
    def _tabs(self) -> list[Entry]:
        game = game_of(self.competition)
        tabs = self._entries(game.tabs(self.caller))
        if self.competition.is_listed:
            return tabs
        contest = self.contest or contest_of(self.competition)
        return [
            Entry("Overview", self.competition.get_absolute_url(), "one-off"),
            Entry("Scoresheet", contest.scoresheet_url, "scoresheet"),
            Entry(part_of(game).noun.capitalize(), contest.url, "table"),
            *tabs,
        ]

    @cached_property
    def _for_organisers(self) -> list[Entry]:
        return self._entries(FOR_ORGANISERS) if self.caller.is_organiser else []

    @property
    def _everyone(self) -> list[Entry]:
        return self._entries({self.competition.words.entrants.capitalize(): "entrants"})

    @property
    def _own(self) -> list[Entry]:
        """Their team. With none or several, it is the list of teams, which has theirs at the top."""
        competition, words = self.competition, self.competition.words
        part = waiting_of(self.request).parts.get(competition.pk) if self.caller.membership else None
        if not (part and part.entrants and competition.is_listed):
            return self._everyone
        if len(part.entrants) > 1:
            return self._entries({f"My {words.entrants}": "entrants"})
        url = competition.url(competition.plays.entrant_route, *part.entrants)
        return [Entry(f"My {words.entrant}", url, "entrants")]

    def _entries(self, routes: dict[str, str]) -> list[Entry]:
        competition = self.competition
        return [
            Entry(name, competition.url(route), route)
            for name, route in routes.items()
            if competition.answers_on(route)
        ]

    def _holding_the_page(self, entries: list[Entry]) -> Entry | None:
        """Every address begins with Home's, so that holds only itself."""
        path, home = self.request.path, self._tabs[0].url
        holding = [
            each for each in entries if path == each.url or (path.startswith(each.url) and each.url != home)
        ]
        return max(holding, key=lambda each: len(each.url), default=None)

    def _of_a_match(self, others: list[Entry]) -> Entry | None:
        """A match's, a round's or a battle's pages belong to the tab after Home."""
        route = self.request.resolver_match
        is_one = route and not route.kwargs.keys().isdisjoint({"match", "number", "battle"})
        return others[0] if is_one and others else None
