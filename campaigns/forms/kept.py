"""An army that is raised with no campaign, by the default rules."""

from collections.abc import Sequence
from functools import cache
from random import SystemRandom
from typing import Any
from uuid import uuid4

from django import forms

from campaigns.forms.units import name_box
from campaigns.queries.kept import by_place, described_as
from campaigns.queries.kingdom_names import KINGDOM_LIMIT
from campaigns.queries.paper import blank_handicap
from campaigns.queries.roll_call import roll_call
from campaigns.queries.worth import parts_of_worth
from league.core.game.interface import GAMES
from league.core.kept.builder import Details, DetailsForm, Total
from league.core.web.fields import NameField
from rules import words
from rules.dice import Roll
from rules.grunt import book, muster
from rules.grunt.army import Army, Unit
from rules.grunt.entries import Described, Opened
from rules.grunt.settings import GRUNT, RANKS, Settings
from rules.grunt.units import dice_for, is_unnamed
from rules.refusal import Refusal


@cache
def default_settings() -> Settings:
    return Settings.of({key: each.default for key, each in GAMES["grunt"].settings.items()})


def _rolled() -> str:
    settings, dice = default_settings(), SystemRandom()
    return ".".join(str(dice.randint(1, sides)) for sides in dice_for(muster.new_ranks(settings), settings))


def faces_in(dice: str) -> list[int]:
    if not all(each.isdecimal() and len(each) < 4 for each in dice.split(".")):
        raise Refusal("They are not numbers.")
    return [int(each) for each in dice.split(".")]


def _mustered(faces: Sequence[int]) -> Army:
    settings = default_settings()
    entries = muster.muster(Army(), roll=Roll(tuple(faces)), new_id=uuid4, settings=settings)
    return book.fold([Opened(money=settings.starting_money), *entries])


class FreeArmyForm(DetailsForm):
    dice = forms.CharField(label="The dice", widget=forms.HiddenInput)
    kingdom = NameField(required=False, help_text="The land that it holds on a campaign’s map.")

    def __init__(self, data: Details) -> None:
        super().__init__(typed := {"dice": _rolled(), **data})
        try:
            self.army, self.wrong_dice = _mustered(faces_in(typed["dice"])), ""
        except Refusal as refusal:
            typed["dice"] = _rolled()
            self.army, self.wrong_dice = _mustered(faces_in(typed["dice"])), str(refusal)
        for place, unit in by_place(self.army).items():
            self.fields[place] = name_box(f"Name of {unit}", unit.name)
            self.fields[f"{place}-figure"] = name_box(f"Figure of {unit}", "Figure")
            self.fields[f"{place}-archer"] = forms.BooleanField(
                required=False, widget=forms.CheckboxInput({"aria-label": f"Archer: {unit}"})
            )
        grunts = default_settings().new_army[GRUNT]
        self.fields["archers"] = forms.IntegerField(
            label=f"How many of the {grunts} are Archers", required=False, min_value=0, max_value=grunts
        )
        for each in ("Infantry", "Archer"):
            self.fields[f"{each.lower()}-figure"] = NameField(
                label=f"Figure for {each} Grunts", required=False
            )
        self.is_valid()
        book.apply(self.army, Described(units=tuple(described_as(self.army, self.details()))))

    def clean_kingdom(self) -> str:
        if len(kingdom := str(self.cleaned_data["kingdom"])) > KINGDOM_LIMIT:
            raise forms.ValidationError(f"It can be {KINGDOM_LIMIT} characters at most.")
        return kingdom

    def clean(self) -> None:
        if self.wrong_dice:
            self.add_error(None, f"The dice in that link are wrong, so these are new ones. {self.wrong_dice}")

    def details(self) -> dict[str, str]:
        return {name: "on" if name.endswith("-archer") else said for name, said in super().details().items()}

    @property
    def name_boxes(self) -> list[str]:
        return list(by_place(self.army))

    def press(self, button: str) -> Details:
        return {"dice": _rolled()} if button == "roll" else {}

    @property
    def ranks(self) -> list[tuple[str, list[tuple[Unit, list[forms.BoundField]]]]]:
        rows = [
            (unit, [self[place + part] for part in ("", "-figure", "-archer")])
            for place, unit in by_place(self.army).items()
        ]
        return [(rank, its) for rank in RANKS if (its := [row for row in rows if row[0].rank == rank])]

    @property
    def grunt_boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in ("archers", "infantry-figure", "archer-figure")]

    @property
    def grunts(self) -> list[Unit]:
        return [unit for unit in self.army.living if unit.is_grunt]

    @property
    def worth(self) -> int:
        return self.army.worth(grunts_count=default_settings().grunts_count)

    def total(self) -> Total:
        # The last part is for battles, and it has fought none.
        *parts, _ = parts_of_worth(self.army, counts_grunts=default_settings().grunts_count)
        archers = sum(unit.is_archer for unit in self.army.living)
        return Total(
            words.count(len(self.army.living), "unit"),
            f"Worth {self.worth}",
            [(what, str(worth)) for what, worth in parts],
            words.count(archers, "Archer") if archers else "All Infantry",
            "A unit’s worth is its Attack + Defense + Hit Points. The size of each die is a house value.",
        )

    def line_up(self) -> list[tuple[str, str]]:
        named = (unit for unit in by_place(self.army).values() if not is_unnamed(unit))
        return [(unit.name, f"{unit.rank} · {unit.type}") for unit in named]

    def printed(self) -> dict[str, Any]:
        return {
            "army": {"money": self.army.money, "worth": self.worth},
            "handicap": blank_handicap(default_settings()),
            **roll_call(self.army),
        }
