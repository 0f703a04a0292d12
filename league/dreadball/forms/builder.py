"""The roster builder as one form. Its boxes follow from the team type, and from the players bought."""

from dataclasses import dataclass
from typing import Any

from django import forms

from league.core.web.fields import NameField
from league.dreadball.forms.report import Tiles
from league.dreadball.models import TeamType
from league.dreadball.queries.builds import shop_of
from league.dreadball.queries.content import types_on_offer
from league.season.models import Team
from rules.dreadball.content import Position
from rules.dreadball.team import Team as TeamNow
from rules.dreadball.tournament import Build, Pick, Shop

MOST_ROLLS = 6


@dataclass(frozen=True)
class Ware:
    """Something on sale. `has` is how many come with the team."""

    field: forms.BoundField
    price: int
    has: int
    position: Position | None = None


def name_box(position: str, n: int) -> str:
    return f"name-{position}-{n}"


class WaresForm(forms.Form):
    def lay_out(self, shop: Shop, saved: Build, *, of_type: str) -> None:
        """Adds a box for all that is on sale, and for each player's name."""
        self.shop, self.saved, prices, has = shop, saved, shop.settings, shop.team_type
        self.positions = [
            Ware(
                self._count(
                    f"more-{of_type}-{each.key}",
                    each.name,
                    saved.held(each) - each.starts_with,
                    most=each.limit - each.starts_with,
                    price=each.cost,
                ),
                each.cost,
                each.starts_with,
                each,
            )
            for each in shop.positions
        ]
        kit = [
            ("dice", "Coaching dice", saved.dice, shop.most_dice, prices.die_price, has.dice),
            ("cards", "Cards", saved.cards, shop.most_cards, prices.card_price, has.cards),
            *(
                (
                    f"staff-{key}",
                    each.name,
                    saved.staff.count(key),
                    shop.room_for(each),
                    each.cost,
                    has.staff.count(each),
                )
                for key, each in shop.staff.items()
            ),
        ]
        self.kit = [
            Ware(self._count(name, label, bought, most=most, price=price), price, held)
            for name, label, bought, most, price, held in kit
        ]
        self.players = [
            self._player(ware.position, n)
            for ware in self.positions
            if ware.position
            for n in range(ware.has + self._number(ware.field))
        ]

    @property
    def build(self) -> Build:
        """As far as it can be read, so that the bill can be shown before the form is sound."""
        return Build(
            players=tuple(
                Pick(position.key, name.value() or "", self._number(rolls) if rolls else 0)
                for position, name, rolls in self.players
            ),
            dice=self._number(self["dice"]),
            cards=self._number(self["cards"]),
            staff=tuple(key for key in self.shop.staff for _ in range(self._number(self[f"staff-{key}"]))),
        )

    def _player(
        self, position: Position, n: int
    ) -> tuple[Position, forms.BoundField, forms.BoundField | None]:
        alike = [each for each in self.saved.players if each.position == position.key]
        pick, called = alike[n] if alike[n:] else Pick(position.key), f"{position.name} {n + 1}"
        widget = forms.TextInput({"placeholder": called, "hx-preserve": "true"})
        name = self._add(
            name_box(position.key, n),
            NameField(label=f"Name of {called}", required=False, widget=widget),
            pick.name,
        )
        if not self.shop.sells_rolls:
            return position, name, None
        most = max(pick.rolls, self._affordable(MOST_ROLLS, self.shop.settings.rank_value))
        choices = [(str(each), f"{each} roll{'s' * (each != 1)}") for each in range(most + 1)]
        rolls = forms.ChoiceField(label=f"Advancement rolls for {called}", choices=choices, required=False)
        return position, name, self._add(f"rolls-{position.key}-{n}", rolls, pick.rolls)

    def _count(self, name: str, label: str, bought: int, *, most: int, price: int) -> forms.BoundField:
        """What the budget cannot cover is not offered, unless the roster has it already."""
        choices = [(str(n), f"+{n}") for n in range(max(bought, self._affordable(most, price), 0) + 1)]
        field = forms.ChoiceField(label=label, choices=choices, widget=Tiles, required=False)
        field.error_messages["invalid_choice"] = "That is more than the budget or the limit allows."
        return self._add(name, field, max(bought, 0))

    def _affordable(self, most: int, price: int) -> int:
        return min(most, self.shop.budget // price) if price else most

    def _add(self, name: str, field: forms.Field, saved: object) -> forms.BoundField:
        """A box that the page did not have when it was sent holds what is saved."""
        self.fields[name], self.initial[name] = field, saved
        if self.is_bound and name not in self.data:
            self.data[name] = str(saved)  # type: ignore[index]
        return self[name]

    def _number(self, box: forms.BoundField) -> int:
        offered = dict(getattr(box.field, "choices", ()))
        return int(box.value()) if str(box.value()) in offered else 0


class BuilderForm(WaresForm):
    team_type = forms.ChoiceField(label="Team type", error_messages={"required": "Choose a team type."})
    reason = forms.CharField(
        label="Why it is being put right", help_text="Everyone sees this in the history."
    )

    def __init__(self, data: Any, *, team: Team, now: TeamNow, needs_reason: bool) -> None:
        event, own = team.competition, TeamType.objects.filter(rosters=team.pk).first()
        super().__init__(data and data.copy(), initial={"team_type": own and own.pk})
        if not needs_reason:
            del self.fields["reason"]
        types = {
            str(each.pk): each
            for each in (*types_on_offer(event).prefetch_related(None), *filter(None, [own]))
        }
        self.fields["team_type"].choices = _by_season(types)  # type: ignore[attr-defined]
        self.chosen = types.get(str(self["team_type"].value()))
        shop = shop_of(event, self.chosen)
        saved = shop.build_of(now) if own and self.chosen == own else shop.starters
        self.lay_out(shop, saved, of_type=self["team_type"].value())


def _by_season(types: dict[str, TeamType]) -> list[Any]:
    seasons: dict[str, list[tuple[str, str]]] = {}
    for key, each in types.items():
        seasons.setdefault(each.season or ("Season 1" if each.as_printed else "This event’s own"), []).append(
            (key, each.name)
        )
    return [("", "Choose one"), *seasons.items()]
