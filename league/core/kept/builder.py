"""What a game provides so that a team can be built with no league, kept, and brought into one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms

from league.core.journal.write import Write
from league.core.models import Competition, Entrant

# By the name of each box. Addresses and kept teams hold these, so a box's name and meaning never change.
Details = Mapping[str, str]


@dataclass(frozen=True)
class Total:
    """The running total. `parts` add up to it, and `why` says how. `beside` is always in view with it."""

    label: str
    figure: str
    parts: Sequence[tuple[str, str]] = ()
    beside: str = ""
    why: str = ""


class DetailsForm(forms.Form):
    """All of a team but its name and colour, by the default rules. It is always bound, and makes no query.

    The game's `kept/form.html` draws it. Whatever it gives must do without any box that is wrong.
    """

    use_required_attribute = False

    def details(self) -> dict[str, str]:
        """Once it has been checked. A box that is empty is left out."""
        return {name: str(value) for name, value in self.cleaned_data.items() if value}

    @property
    def name_boxes(self) -> Sequence[str]:
        """Those that names can be suggested for."""
        return ()

    def press(self, button: str) -> Details:
        """The boxes that one of its own buttons fills in."""
        return {}

    @property
    def lacks(self) -> str:
        """What must be done before it can be printed."""
        return ""

    def total(self) -> Total:
        raise NotImplementedError

    def line_up(self) -> list[tuple[str, str]]:
        """For a kept team's page: each one's name, and a few words on what they are."""
        raise NotImplementedError

    def printed(self) -> dict[str, Any]:
        """The context for the game's paper/sheet.html."""
        raise NotImplementedError


@dataclass
class Brought:
    """What `came` is listed in one sentence. Each of the `notes` is a sentence of its own."""

    came: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Builder(ABC):
    @abstractmethod
    def form(self, data: Details) -> DetailsForm: ...

    @abstractmethod
    def details_of(self, entrant: Entrant) -> Details:
        """Those of a new team with the same names."""

    @abstractmethod
    def bring(self, write: Write, entrant: Entrant, details: Details) -> Brought:
        """Gives a new entrant whatever its competition's rules let it have. It refuses nothing."""

    def initial(self, competition: Competition, details: Details) -> dict[str, Any]:
        """For the game's own boxes on the form that creates a team."""
        return {}

    def cautions(self, competition: Competition, details: Details) -> Sequence[str]:
        """What will differ in that competition, said before the team is created."""
        return ()
