"""What a game provides. Its pages are apart from this, in its urls.py."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, cast

from django.urls import reverse

from league.core.game.news import News
from league.core.game.outline import GameOutline
from league.core.game.parts import Corrections, Events, Format, Odds
from league.core.game.registry import INSTALLED
from league.core.game.settings import Setting, Value, parse_settings, read_settings, with_defaults
from league.core.journal.books import Books
from league.core.journal.write import Caller
from league.core.kept.builder import Builder
from league.core.models import Competition, Entrant, User
from league.core.one_offs.part import OneOffs
from league.core.records.tables import Section
from league.core.system.folders import SEEDS


class Demo(Protocol):
    def __call__(self, caller: Caller, *, teams: int, rounds: int) -> Iterable[int]:
        """Plays a made-up competition, and yields the number of each round as it ends."""


class Game(GameOutline):
    # Every game gives these, and those of its outline.
    format: Format
    news: News
    # Its folder of templates.
    templates: str
    # The table orders that a new competition is offered, each with a title, and what each measure is called.
    table_orders: dict[str, str]
    measure_names: dict[str, str]

    # The rest is optional. A game has books if anything is carried from match to match.
    books: Books[Any, Any] | None = None
    corrections = Corrections()
    events = Events()
    odds: Odds | None = None
    builder: Builder | None = None
    records: Sequence[Section] = ()
    demo: Demo | None = None
    one_offs: OneOffs | None = None
    # For a game that can be run as a one-day event: the settings in which an event differs from a league.
    event_rules: Mapping[str, str] | None = None
    # Said to whoever is starting a competition.
    caution = ""
    # The settings, each with choices, that they are asked for.
    first_choices: Sequence[str] = ()

    @property
    def seeds(self) -> Path:
        """The folder of its settings.toml."""
        return SEEDS / self.key

    def verify(self, competition: Competition) -> Iterable[str]:
        """Each way in which what its pages show differs from what was recorded."""
        return ()

    def players_of(self, entrant: Entrant) -> dict[str, str]:
        """Those of today who can be photographed: what to call each, by a key that is theirs for good."""
        return {}

    def starts(self, user: User) -> dict[str, str]:
        """What this person can start, and where."""
        label = f"Start a {self.name} {self.words.competition}"
        return {label: reverse("start", args=[self.key])} if user.can_create_leagues else {}

    def tabs(self, caller: Caller) -> dict[str, str]:
        """The name and route of each of a competition's main pages."""
        records = {"Records": "records"} if self.records else {}
        return self.format.tabs(caller) | records | {"Rules": "rules", "History": "history"}

    @property
    def has_steps(self) -> bool:
        return self.books is not None

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return read_settings(self.seeds / "settings.toml")

    @property
    def open_settings(self) -> dict[str, Setting]:
        """Those that are shown and can be changed. Any other is stored at its default."""
        return self.settings

    @cached_property
    def for_events(self) -> "Game":
        """What `game_of` gives for an event. Its event rules are its defaults."""
        game = self.event_variant()
        game.app, game.settings = self.app, with_defaults(game.settings, self.event_rules or {})
        return game

    def event_variant(self) -> "Game":
        """A game whose events differ in more than their settings gives a subclass."""
        return copy(self)

    def tell_order(self, order: str) -> str:
        return "By " + ", then ".join(self.measure_names[name] for name in order.split(","))

    def tell_setting(self, key: str, value: Value) -> str:
        return self.tell_order(str(value)).lower() if key == "table_order" else self.settings[key].tell(value)


# The registry knows only outlines, since the models read it. Each is in fact a whole Game.
GAMES = cast(Mapping[str, Game], INSTALLED)


def game_of(competition: Competition) -> Game:
    return cast(Game, competition.plays)


def combine_settings(competition: Competition, typed: Mapping[str, str]) -> dict[str, Value]:
    """All its settings as they would be with those typed, if they make sense together. It saves nothing."""
    game = game_of(competition)
    wanted: dict[str, Value] = competition.settings | parse_settings(game.open_settings, typed)
    game.events.check_settings(competition, wanted)
    return wanted


def kept_with_a_result(
    competition: Competition, values: Mapping[str, Value] | None = None
) -> dict[str, Value]:
    """Of those values, or else of the competition's own."""
    known, values = game_of(competition).settings, values or competition.settings
    return {key: values[key] for key, setting in known.items() if setting.kept_with_result}
