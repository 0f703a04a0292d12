"""The form for a whole team type, and the one for copying from another league."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from league.core.competitions.forms import Explained
from league.core.models import Competition
from league.core.text import NAME_LIMIT
from league.core.web.fields import NameField
from league.dreadball import models
from league.dreadball.actions.team_types import why_not_called
from league.dreadball.forms.teams import tell_starters
from league.dreadball.models.content import ROLE_CHOICES
from league.dreadball.queries import designs
from league.dreadball.queries.content import BLANK, settings_of, types_on_offer
from league.dreadball.queries.designs import FIGURES, spelling
from league.dreadball.queries.market import MVP_DETAILS
from rules import words
from rules.dreadball import starters
from rules.dreadball.content import Position, TeamType

MOST_POSITIONS, MOST_ABILITIES = 8, 10
BOXES = ("role", "name", *FIGURES, "abilities")
QUOTES = "\"“”„'‘’"


class AbilitiesField(forms.CharField):
    """Names, with commas between them, or semicolons if a name has a comma.

    One that is close to a known name is taken for a slip, unless it is in quotes or the position `had` it.
    """

    def __init__(self, known: dict[str, tuple[str, str]], had: tuple[str, ...]) -> None:
        super().__init__(label="Abilities", required=False, max_length=MOST_ABILITIES * NAME_LIMIT)
        self.known, self.had = known, had

    @staticmethod
    def as_typed(names: tuple[str, ...]) -> str:
        return "".join(f"{name}; " for name in names).strip() if "," in "".join(names) else ", ".join(names)

    def clean(self, value: Any) -> tuple[str, ...]:
        text, names, mistakes = super().clean(value), {}, []
        for typed in filter(None, map(str.strip, text.split(";" if ";" in text else ","))):
            is_quoted = typed[0] in QUOTES and typed[-1] in QUOTES
            name = NameField().clean(typed[1:-1] if is_quoted else typed)
            if (spelt := spelling(name)) in self.known:
                name = self.known[spelt][1]
            elif not (is_quoted or name in self.had):
                mistakes += [
                    f"There is no “{name}”. Did you mean {self.known[near][1]}? "
                    "If it is a new ability, put it in quotation marks."
                    for near in get_close_matches(spelt, self.known, 1, cutoff=0.82)
                ]
            names[spelt] = name
        if len(names) > MOST_ABILITIES:
            mistakes.append(f"A position has {MOST_ABILITIES} abilities at most.")
        if mistakes:
            raise ValidationError(mistakes)
        return tuple(names.values())


@dataclass(frozen=True)
class PositionBoxes:
    number: int
    boxes: dict[str, forms.BoundField]
    doubtful: tuple[str, ...]

    @property
    def is_used(self) -> bool:
        return any(self.boxes[name].value() not in (None, "") for name in BOXES)

    @property
    def figures(self) -> list[tuple[forms.BoundField, bool]]:
        return [(self.boxes[name], name in self.doubtful) for name in FIGURES]

    @property
    def doubts(self) -> str:
        return words.listed(FIGURES[name] for name in self.doubtful)


class TeamTypeForm(forms.Form):
    """Filled in from `design`. With `is_only_adding_up`, it takes what it can and finds no fault."""

    use_required_attribute = False
    name = NameField(label="Name of the team type")
    cards = forms.IntegerField(label="Cards", min_value=0, max_value=30, required=False)
    dice = forms.IntegerField(label="Coaching dice", min_value=0, max_value=30, required=False)
    staff = forms.MultipleChoiceField(label="Staff", required=False, widget=forms.CheckboxSelectMultiple)
    is_checked = forms.BooleanField(
        label="I have checked the marked figures against the book",
        error_messages={"required": "Check the marked figures against the book, and then tick this."},
    )
    at_any_worth = forms.BooleanField(label=f"Allow it to be worth over {starters.WORTH}mc", required=False)

    def __init__(
        self,
        data: Any,
        *,
        league: Competition,
        design: TeamType = BLANK,
        is_organiser: bool = False,
        must_check: bool = False,
        is_only_adding_up: bool = False,
    ) -> None:
        initial = {"name": design.name, "cards": design.cards, "dice": design.dice}
        super().__init__(data, initial=initial | {"staff": [each.key for each in design.staff]})
        self.league, self.settings, self.is_only_adding_up = league, settings_of(league), is_only_adding_up
        self.started_as, self.seed = design, designs.seeded(design.name)
        self.known_staff, self.known_abilities = designs.known_staff(league), designs.known_abilities(league)
        self.fields["staff"].choices = [  # type: ignore[attr-defined]
            (key, f"{each.name}, {each.cost}mc") for key, each in self.known_staff.items()
        ]
        doubtful = self.seed.doubtful if self.seed else {}
        self.positions = [
            self._add_position(number, position, doubtful.get(position.key, ()) if position else ())
            for number, position in enumerate(
                [*design.positions, *[None] * MOST_POSITIONS][:MOST_POSITIONS], 1
            )
        ]
        if not (must_check and doubtful):
            del self.fields["is_checked"]
        if not is_organiser:
            del self.fields["at_any_worth"]

    def _add_position(self, number: int, had: Position | None, doubtful: tuple[str, ...]) -> PositionBoxes:
        fields: dict[str, forms.Field] = {
            "role": forms.ChoiceField(label="Role", choices=[("", "Choose"), *ROLE_CHOICES], required=False),
            "name": NameField(label="Name, if any", required=False),
            "abilities": AbilitiesField(self.known_abilities, had.abilities if had else ()),
            "is_left_out": forms.BooleanField(label="Leave this position out", required=False),
        }
        for name, label in FIGURES.items():
            limits: Any = models.Position._meta.get_field(name)
            most = min(each.limit_value for each in limits.validators if each.code == "max_value")
            least = max(each.limit_value for each in limits.validators if each.code == "min_value")
            told = dict.fromkeys(["invalid", "min_value", "max_value"], f"{label} is from {least} to {most}.")
            fields[name] = forms.IntegerField(
                label=label, min_value=least, max_value=most, required=False, error_messages=told
            )
        self.fields |= {f"p{number}-{name}": field for name, field in fields.items()}
        if had:
            values = vars(had) | {
                "name": "" if had.name == had.role else had.name,
                "abilities": AbilitiesField.as_typed(had.abilities),
            }
            self.initial = {**self.initial, **{f"p{number}-{name}": values[name] for name in BOXES}}
        return PositionBoxes(number, {name: self[f"p{number}-{name}"] for name in fields}, doubtful)

    def add_error(self, field: str | None, error: Any) -> None:
        if not self.is_only_adding_up:
            super().add_error(field, error)

    def _typed(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each position that is in use, by its number, with whatever could be read of it."""
        for each in self.positions:
            if each.is_used and not self.cleaned_data.get(f"p{each.number}-is_left_out"):
                yield each.number, {name: self.cleaned_data.get(f"p{each.number}-{name}") for name in BOXES}

    def clean(self) -> None:
        for each in self.positions:
            for box in each.boxes.values() if self.cleaned_data.get(f"p{each.number}-is_left_out") else ():
                self.errors.pop(box.name, None)
        is_whole = True
        for number, typed in list(self._typed()):
            for name in ("role", *FIGURES):
                if typed[name] in (None, "") and name != "limit":
                    is_whole = False
                    if not self.has_error(field := f"p{number}-{name}"):
                        self.add_error(field, f"{self.fields[field].label} is missing.")
        if reason := why_not_called(self.league, self.cleaned_data.get("name", "")):
            self.add_error("name", reason)
        design, at_any_worth = self.design(), self.cleaned_data.get("at_any_worth", False)
        for fault in starters.faults(design, self.settings, at_any_worth=at_any_worth) if is_whole else ():
            self.add_error(None, fault)

    def design(self) -> TeamType:
        """As far as it has been typed, with 0 for any figure that is missing."""
        if not self.is_bound:
            return self.started_as
        self.errors  # noqa: B018
        data, positions = self.cleaned_data, []
        for _, typed in self._typed():
            figures: dict[str, Any] = {name: typed[name] or 0 for name in FIGURES}
            if typed["limit"] is None:
                figures["limit"] = min(2 * figures["starts_with"], self.settings.max_players)
            name = typed["name"] or typed["role"] or "player"
            positions.append(
                Position(key="", name=name, role=typed["role"], abilities=typed["abilities"] or (), **figures)
            )
        return TeamType(
            name=data.get("name", ""),
            cards=data.get("cards") or 0,
            dice=data.get("dice") or 0,
            positions=tuple(positions),
            staff=tuple(self.known_staff[key] for key in dict.fromkeys(data.get("staff", ()))),
        )

    def worth(self) -> dict[str, Any]:
        design, settings = self.design(), self.settings
        return {
            "total": starters.worth(design, settings),
            "parts": starters.parts_of_worth(
                design, card_price=settings.card_price, die_price=settings.die_price
            ),
            "is_over": bool(starters.excess(design, settings)),
            "short": starters.shortfall(design, settings),
        }

    @property
    def ability_names(self) -> list[str]:
        return sorted(name for _, name in self.known_abilities.values())


class DeclineForm(forms.Form):
    reason = forms.CharField(label="Why you decline it", max_length=300, help_text="The coach is shown this.")


class CopyForm(forms.Form):
    """Offers what `source` has and `league` has not. `namesakes` are the rest."""

    team_types = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    mvps = forms.TypedMultipleChoiceField(
        label="MVPs", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, *, league: Competition, source: Competition) -> None:
        super().__init__(data)
        self.namesakes: list[str] = []
        types = [(each, tell_starters(each)) for each in types_on_offer(source)]
        mvps = [
            (each, f"{each.role}, {each.cost}mc. Plays for {each.loyalty}.")
            for each in source.mvps.filter(is_retired=False).prefetch_related(*MVP_DETAILS)
        ]
        mvps = [] if league.is_event else mvps
        for name, theirs, ours in (
            ("team_types", types, league.team_types.filter(is_placeholder=False)),
            ("mvps", mvps, league.mvps.all()),
        ):
            had, field = {spelling(each.name) for each in ours}, self.fields[name]
            self.namesakes += [row.name for row, _ in theirs if spelling(row.name) in had]
            # One that has come since the page was drawn is still taken, and the action says what it keeps.
            sent = data.getlist(name) if data else ()
            field.choices = choices = [  # type: ignore[attr-defined]
                (row.pk, Explained(row.name, about))
                for row, about in theirs
                if spelling(row.name) not in had or str(row.pk) in sent
            ]
            if not choices and not sent:
                del self.fields[name]

    def ticked(self) -> dict[str, list[int]]:
        return {name: self.cleaned_data.get(name, []) for name in ("team_types", "mvps")}
