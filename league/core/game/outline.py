"""The little that the models need to know of a game. It imports nothing, so that they can import it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    """What its players call the things that every game has."""

    competition: str
    entrant: str
    an_entrant: str
    entrants: str
    coach: str
    coaches: str
    steps: str
    house: str
    season: str


class GameOutline:
    key: str
    name: str
    words: Words
    # The Python package of its app.
    app: str

    # The namespace of its routes, and those of a competition's page, an entrant's, and a team's steps.
    namespace = ""
    home_route: str
    entrant_route: str
    steps_route: str
    # An unlisted competition has a page of its own, and answers on no route but these.
    unlisted_home_route = "one-off"
    unlisted_routes: frozenset[str] = frozenset()
    # Routes on which none of its competitions answers.
    closed_routes: frozenset[str] = frozenset()
    # Whether a match that a result has finished can still be given details.
    has_optional_details = False

    # The verbs that can change what a step costs or gives.
    repricing: frozenset[str] = frozenset(["change_rules"])

    @property
    def has_steps(self) -> bool:
        """Without them a result finishes a match, and nothing kicks off."""
        return False

    @property
    def for_events(self) -> "GameOutline":
        """The game as a one-day event plays it."""
        return self

    @property
    def for_one_offs(self) -> "GameOutline":
        """The game as an unlisted competition plays it."""
        return self
