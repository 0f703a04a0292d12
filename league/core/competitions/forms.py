"""Forms for a competition and its entrants, in each game's own words."""

from dataclasses import dataclass
from typing import Any

from django import forms

from league.core.competitions.creating import time_zones
from league.core.game.interface import Game, game_of
from league.core.journal.write import Caller
from league.core.models import COLOURS, Competition
from league.core.web.fields import NameField
from league.core.web.stale_parts import Part, parts_of


@dataclass(frozen=True)
class Explained:
    """A radio button's label of two lines."""

    title: str
    detail: str

    def __str__(self) -> str:
        return self.title


class ColourSelect(forms.RadioSelect):
    template_name = "core/swatches.html"


def either(label: str, yes: str | Explained, no: str | Explained) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        widget=forms.RadioSelect,
        coerce=lambda text: text == "True",
        initial=True,
        choices=[(True, yes), (False, no)],
    )


class CompetitionForm(forms.Form):
    name = NameField()
    table_order = forms.ChoiceField(widget=forms.RadioSelect)
    is_public = either(
        "Who can read it",
        Explained("Anyone", "Visitors can see everything. Only members can change anything."),
        Explained("Members only", "Nobody sees it without joining."),
    )

    def __init__(self, data: Any, *, game: Game, initial: dict[str, Any] | None = None) -> None:
        super().__init__(
            data, initial={"table_order": game.settings["table_order"].default, **(initial or {})}
        )
        self.fields["name"].label = f"{game.words.competition.capitalize()} name"
        orders = {self.initial["table_order"]: "Its own order"} | game.table_orders
        choices = [(order, Explained(title, game.tell_order(order))) for order, title in orders.items()]
        choices.append(("own", Explained("Another order", "Choose each measure in turn.")))
        self.fields["table_order"].choices = choices  # type: ignore[attr-defined]
        measures = [("", "Nothing"), *((key, name.capitalize()) for key, name in game.measure_names.items())]
        self.measures = [f"measure{n}" for n in range(len(game.measure_names))]
        for n, name in enumerate(self.measures):
            self.fields[name] = forms.ChoiceField(
                label="Then by" if n else "First by", choices=measures, required=False
            )
        self.initial.update(zip(self.measures, self.initial["table_order"].split(","), strict=False))
        self.order_fields(["name", "table_order", *self.measures])

    def clean(self) -> None:
        own = [chosen for name in self.measures if (chosen := self.cleaned_data.pop(name, ""))]
        if self.cleaned_data.get("table_order") == "own":
            self.cleaned_data["table_order"] = ",".join(dict.fromkeys(own))
            if not own:
                self.add_error("table_order", "Choose at least one measure to order the table by.")


class TimeZoneSelect(forms.Widget):
    """Django's `Select` makes a group and a dictionary for each option, and there are about 600."""

    template_name = "core/time_zones.html"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"zones": time_zones()}

    def use_required_attribute(self, initial: Any) -> bool:
        return False


class TimeZoneField(forms.CharField):
    """The browser fills it in."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean(self, value: Any) -> str:
        return str(value) if value in time_zones() else "UTC"


class NewCompetitionForm(CompetitionForm):
    time_zone = TimeZoneField()

    def __init__(self, data: Any, *, game: Game) -> None:
        super().__init__(data, game=game)
        for setting in (game.settings[key] for key in game.first_choices):
            self.fields[setting.key] = forms.ChoiceField(
                label=setting.label,
                choices=setting.choices,
                initial=setting.default,
                widget=forms.RadioSelect,
            )
        self.order_fields(["name", *game.first_choices])


class SettingsForm(CompetitionForm):
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name) for name in time_zones()],
        widget=TimeZoneSelect,
        help_text="For dates and deadlines.",
    )
    opponents_may_act = forms.BooleanField(
        required=False,
        help_text="So that one phone does for both sides. Otherwise each decides for their own.",
    )

    def __init__(self, data: Any, *, competition: Competition) -> None:
        super().__init__(data, game=game_of(competition), initial=vars(competition) | competition.settings)
        called = competition.words
        self.fields["name"].label = f"{called.competition.capitalize()} name"
        self.fields["opponents_may_act"].label = f"Any {called.coach} may take the opponent’s {called.steps}"
        if not game_of(competition).has_steps:
            self.fields["opponents_may_act"].widget = forms.HiddenInput()
        self.order_told = game_of(competition).tell_order(self.initial["table_order"])

    def parts(self) -> list[Part]:
        together = ["table_order", *self.measures]
        order = Part("Table order", self.order_told, [self[name] for name in together])
        return [order, *(each for each in parts_of(self) if each.key not in together)]


class EntrantForm(forms.Form):
    name = NameField()
    colour = forms.ChoiceField(
        widget=ColourSelect({"class": "swatches"}), choices=[(each, each) for each in COLOURS]
    )
    coach_label = NameField(required=False, help_text="For someone who has no account yet.")
    opponent_may_act = forms.BooleanField(
        required=False, help_text="So that one phone does for both sides. The history shows who did what."
    )

    def __init__(self, data: Any, *, competition: Competition, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        called = competition.words
        self.fields["name"].label = f"{called.entrant.capitalize()} name"
        self.fields["coach_label"].label = f"{called.coach.capitalize()}’s name"
        self.fields["opponent_may_act"].label = f"An opponent may take this {called.entrant}’s {called.steps}"
        if not (game_of(competition).has_steps and competition.is_listed):
            self.fields["opponent_may_act"].widget = forms.HiddenInput()


class NewEntrantForm(EntrantForm):
    is_mine = either(
        "Whose it is",
        "Mine",
        Explained("Someone else’s", "You act for them, and can hand it over with a claim link."),
    )
    field_order = ["name", "colour", "is_mine", "coach_label"]

    def __init__(self, data: Any, *, caller: Caller, for_another: bool) -> None:
        worn = list(caller.competition.entrants.filter(is_disbanded=False).values_list("colour", flat=True))
        fewest = min(map(worn.count, COLOURS))
        free = [each for each in COLOURS if worn.count(each) == fewest]
        # A whole club may open this page at once, so they are not all offered the first.
        turn = caller.user.pk if caller.user else 0
        initial = {"colour": free[turn % len(free)], "is_mine": not for_another}
        super().__init__(data, competition=caller.competition, initial=initial)
        if not caller.is_organiser:
            del self.fields["is_mine"], self.fields["coach_label"]
