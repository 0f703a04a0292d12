"""A team that is built with no league: a starter team from the seeds, and what a tournament lets it add."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from uuid import uuid4

from django import forms
from django.utils.text import slugify

from league.core.competitions.forms import Explained
from league.core.game.interface import GAMES
from league.core.kept.builder import Details, DetailsForm, Total
from league.dreadball.forms.builder import WaresForm
from league.dreadball.forms.teams import TeamTypeSelect, heading_of
from league.dreadball.models import Ability
from league.dreadball.queries import seeds
from league.dreadball.queries.builds import shop_under
from league.dreadball.queries.content import BLANK
from league.dreadball.queries.player_cards import abilities_on, cards_with
from rules import words
from rules.dreadball import starters
from rules.dreadball.content import TeamType
from rules.dreadball.team import Team
from rules.dreadball.tournament import Shop


def ready_types() -> dict[str, TeamType]:
    return {name: each.team_type for name, each in seeds.team_types().items() if each.is_ready}


def default_shop(team_type: TeamType) -> Shop:
    """What an event sells until its organiser changes anything."""
    rules = {key: each.default for key, each in GAMES["dreadball"].for_events.settings.items()}
    staff = {key: each for key, (pack, each) in seeds.staff().items() if pack == seeds.EVENT_STAFF}
    return shop_under(rules, team_type, staff)


def _starts_with(shop: Shop) -> list[tuple[str, int]]:
    prices = shop.settings
    return starters.parts_of_worth(shop.team_type, card_price=prices.card_price, die_price=prices.die_price)


@cache
def _types_by_season() -> list[Any]:
    seasons: dict[str, list[Any]] = {}
    for name, team_type in ready_types().items():
        has = ", ".join(what for what, _ in _starts_with(default_shop(team_type)))
        seasons.setdefault(heading_of(seeds.team_types()[name].pack), []).append((name, Explained(name, has)))
    return list(seasons.items())


class StarterForm(WaresForm, DetailsForm):
    type = forms.ChoiceField(
        label="Team type",
        choices=_types_by_season,
        widget=TeamTypeSelect,
        required=False,
        error_messages={"invalid_choice": "That is not one of the team types here. Choose another."},
    )

    def __init__(self, data: Details) -> None:
        super().__init__(dict(data))
        self.chosen = ready_types().get(data.get("type", ""))
        shop = default_shop(self.chosen or BLANK)
        self.lay_out(shop, shop.starters, of_type=slugify(shop.team_type.name))
        for _, name, _ in self.players:
            # Suggested names must be able to take the place of what is on the page.
            del name.field.widget.attrs["hx-preserve"]

    def clean(self) -> None:
        for mistake in self.shop.mistakes(self.build) if self.chosen else ():
            self.add_error(None, mistake)

    def details(self) -> dict[str, str]:
        counts = {ware.field.name for ware in (*self.positions, *self.kit)}
        return {name: said for name, said in super().details().items() if said != "0" or name not in counts}

    @property
    def name_boxes(self) -> list[str]:
        return [name.name for _, name, _ in self.players]

    @property
    def lacks(self) -> str:
        return "" if self.chosen else "Choose a team type."

    @property
    def has_extras(self) -> bool:
        return bool(self.shop.bill(self.build))

    @property
    def roster(self) -> list[tuple[Any, list[Ability], list[forms.BoundField]]]:
        """Each position, its abilities, and the names of those who play in it."""
        return [
            (position, [_abilities()[key] for key in position.abilities], names)
            for position in self.shop.positions
            if (names := [name for its, name, _ in self.players if its == position])
        ]

    def total(self) -> Total:
        if not self.chosen:
            return Total("No team type yet", "")
        bought = [(f"Extra: {what}", cost) for what, cost in self.shop.bill(self.build)]
        parts, spent = [*_starts_with(self.shop), *bought], self.shop.spent(self.build)
        left = self.shop.budget - spent
        return Total(
            self.chosen.name,
            f"{sum(cost for _, cost in parts)}mc",
            [(what, f"{cost}mc") for what, cost in parts],
            f"{abs(left)}mc {'over the budget' if left < 0 else 'left for extras'}"
            if bought
            else words.count(len(self.players), "player"),
        )

    def line_up(self) -> list[tuple[str, str]]:
        named = [(self.data.get(box.name, ""), position.name) for position, box, _ in self.players]
        return [(name, position) if name else (position, "") for name, position in named]

    def printed(self) -> dict[str, Any]:
        now = self.shop.team_from(
            self.build, was=Team(), is_same_type=False, keeps_former=False, new_id=uuid4
        )
        cards = cards_with(_abilities(), self.shop.settings, now.roster)
        return {
            "team": {"type_name": self.shop.team_type.name},
            "now": now,
            "cards": cards,
            "abilities": abilities_on(cards),
        }


@cache
def _abilities() -> Mapping[str, Ability]:
    """They are never saved."""
    return {
        key: Ability(key=key, name=seed["name"], summary=seeds.summary_of(pack, seed))
        for key, (pack, seed) in seeds.abilities().items()
    }
