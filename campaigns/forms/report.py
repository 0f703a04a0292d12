"""The battle report as one form: turning a Report into boxes, and the boxes back into a Report."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import slugify

from campaigns.forms.counts import Count, CountField
from league.core.web.stale_parts import Part, parts_of
from rules import words
from rules.grunt.army import Unit
from rules.grunt.facts import FIGURES, tell_fate
from rules.grunt.handicap import Forces
from rules.grunt.report import (
    AGREED,
    CASTLE,
    DRAW,
    MOST,
    SURRENDER,
    Account,
    Report,
    Tally,
    everyone,
    mistakes,
    tell,
)
from rules.grunt.settings import VICTIMS, Settings
from rules.results import SIDES, Side, other

RARE_DEEDS = ("Retreats forced", "Final defenders")
TALLIES = (*(f"{rank}s killed" for rank in VICTIMS), *RARE_DEEDS)
WINS = {CASTLE: "Took the castle", SURRENDER: "Enemy surrendered", AGREED: "By agreement"}
# With its box, each fills whole rows of a phone.
COUNT_TILES, TURN_TILES = range(5), range(1, 12)
# By rank, the numbers of kills that take one tap. Any other is typed.
KILL_TILES = (range(3), range(2), range(2), range(2))
MONEY = [name for name in FIGURES if name != "unused_cards"]
HELP = {
    "spent": "On cards, markers, towers and cities.",
    "odd_turns": "Such as 3 for one more city for three turns, or -2.",
}


class ReportForm(forms.Form):
    """`draft` is the log so far, or a reopened report. It supplies the units that joined."""

    seen = forms.IntegerField(widget=forms.HiddenInput)
    ending = forms.ChoiceField(
        label="How it ended",
        widget=forms.RadioSelect,
        error_messages={"required": "Choose who won, or a draw."},
    )
    turns = CountField(label="Turns played", tiles=TURN_TILES, required=True)

    def __init__(
        self, data: Any, *, forces: Forces, settings: Settings, draft: Report, initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial)
        self.forces, self.settings, self.draft = forces, settings, draft
        self.names = {side: force.name for side, force in forces.items()}
        endings = [(f"{how}:{side}", tell(how, side, self.names)) for side in SIDES for how in WINS]
        self.fields["ending"].choices = [*endings, (f"{DRAW}:", "A draw, or unfinished")]  # type: ignore[attr-defined]
        self.ranked: dict[Side, list[Unit]] = {side: [] for side in SIDES}
        self.grunts: dict[Side, dict[str, list[Unit]]] = {side: {} for side in SIDES}
        for side in SIDES:
            self._add_side(side, draft.accounts[side])

    def _add_side(self, side: Side, account: Account) -> None:
        force, enemy = self.forces[side], everyone(self.forces[other(side)], self.draft.accounts[other(side)])
        victims, extras = Counter(unit.rank for unit in enemy.values()), {unit.id for unit in force.extras}
        for unit in everyone(force, account).values():
            if unit.is_grunt:
                group = f"{'Extra ' if unit.id in extras else ''}{unit.type} Grunts"
                self.grunts[side].setdefault(group, []).append(unit)
                continue
            self.ranked[side].append(unit)
            self.fields[_key(unit, "fell")] = forms.BooleanField(
                required=False, initial=unit.id in account.fallen
            )
            if unit.id not in extras:
                self._add_deeds(unit, account.tallies.get(unit.id, Tally()), victims)
        for group, grunts in self.grunts[side].items():
            self.fields[f"{side}-{slugify(group)}"] = CountField(
                label=f"{group} lost, of {len(grunts)}",
                initial=sum(grunt.id in account.fallen for grunt in grunts) or None,
                tiles=COUNT_TILES,
                most=len(grunts),
            )
        self.fields[f"{side}-unused_cards"] = CountField(
            label=FIGURES["unused_cards"], initial=account.unused_cards or None, tiles=COUNT_TILES
        )
        for name in MONEY:
            self.fields[f"{side}-{name}"] = _number(
                FIGURES[name],
                getattr(account, name),
                least=-MOST if name == "odd_turns" else 0,
                help_text=HELP.get(name, ""),
            )

    def _add_deeds(self, unit: Unit, tally: Tally, victims: Counter[str]) -> None:
        labels = [f"{what} by {unit}" for what in TALLIES]
        for n, (rank, kills) in enumerate(zip(VICTIMS, tally.kills, strict=True)):
            self.fields[_key(unit, n)] = CountField(
                label=labels[n], initial=kills or None, tiles=KILL_TILES[n], possible=victims[rank]
            )
        for n, done in enumerate((tally.retreats, tally.final_defenders), start=len(VICTIMS)):
            self.fields[_key(unit, n)] = CountField(label=labels[n], initial=done or None, tiles=range(1))

    @property
    def sides(self) -> list[dict[str, Any]]:
        return [self._side(side) for side in SIDES]

    def _side(self, side: Side) -> dict[str, Any]:
        money = [self[f"{side}-{name}"] for name in MONEY]
        usual = [str(getattr(Account(), name) or "") for name in MONEY]
        return {
            "side": side,
            "force": self.forces[side],
            "account": self.draft.accounts[side],
            "units": [(unit, self[_key(unit, "fell")]) for unit in self.ranked[side]],
            "grunts": [
                Count.of(self[f"{side}-{slugify(group)}"], group)
                for group in sorted(self.grunts[side], key=_order)
            ],
            "killers": [self._deeds(unit) for unit in self.ranked[side] if _key(unit, 0) in self.fields],
            "wins": [(f"{how}:{side}", short, tell(how, side, self.names)) for how, short in WINS.items()],
            "cards": Count.of(self[f"{side}-unused_cards"], "Unused Battle Cards, to cash in"),
            "money": money,
            "has_money": [str(box.value() or "") for box in money] != usual,
        }

    def _deeds(self, unit: Unit) -> dict[str, Any]:
        kills = [Count.of(self[_key(unit, n)], f"{rank}s") for n, rank in enumerate(VICTIMS)]
        tiles = [
            (each.name, number, words.count(int(number), rank), is_chosen)
            for rank, each in zip(VICTIMS, kills, strict=True)
            for _, number, is_chosen in each.tiles
            if number
        ]
        boxes = [each for each in kills if each.more]
        boxes += [
            Count.of(self[_key(unit, n)], what) for n, what in enumerate(RARE_DEEDS, start=len(VICTIMS))
        ]
        return {"unit": unit, "tiles": tiles, "boxes": boxes, "has_typed": any(each.typed for each in boxes)}

    @property
    def turns_played(self) -> Count:
        return Count.of(self["turns"])

    @property
    def parts(self) -> list[Part]:
        single = {part.key: part for part in parts_of(self)}
        parts = [single["ending"], single["turns"]]
        for side in SIDES:
            army, account = self.forces[side].name, self.draft.accounts[side]
            for unit in self.ranked[side]:
                names = [_key(unit, part) for part in ("fell", *range(len(TALLIES)))]
                boxes = [self[name] for name in names if name in self.fields]
                parts.append(Part(f"{unit} of {army}", tell_fate(unit, account), boxes))
            for name in (*map(slugify, self.grunts[side]), *FIGURES):
                part = single[f"{side}-{name}"]
                parts.append(replace(part, label=f"{army}, {part.label}"))
        return parts

    def clean(self) -> None:
        for mistake in mistakes(self.report(), self.forces, self.settings):
            self.add_error(None, mistake)

    def report(self) -> Report:
        """A box that is wrong counts as whatever would make no other mistake, so the rest can be checked."""
        ending, _, winner = self.cleaned_data.get("ending", DRAW).partition(":")
        accounts = {side: self._account(side) for side in SIDES}
        turns = self.cleaned_data.get("turns", MOST)
        return Report(ending=ending, winner=winner or None, turns=turns, accounts=accounts)

    def _account(self, side: Side) -> Account:
        data, draft, tallies = self.cleaned_data, self.draft.accounts[side], {}
        for unit in self.ranked[side]:
            names = [_key(unit, n) for n in range(len(TALLIES))]
            *kills, retreats, finals = numbers = [data.get(name) or 0 for name in names]
            if any(numbers) and all(name in data for name in names):
                tallies[unit.id] = Tally(kills=tuple(kills), retreats=retreats, final_defenders=finals)
        fallen = [unit.id for unit in self.ranked[side] if data[_key(unit, "fell")]]
        for group, grunts in self.grunts[side].items():
            # Grunts are alike, so the dead are those whom the log killed, and then the newest.
            in_order = sorted(grunts, key=lambda grunt: grunt.id in draft.fallen)[::-1]
            fallen += [grunt.id for grunt in in_order[: data.get(f"{side}-{slugify(group)}", MOST) or 0]]
        figures: dict[str, Any] = {
            name: data.get(f"{side}-{name}", 0 if name == "spent" else MOST) or 0 for name in FIGURES
        }
        return replace(draft, tallies=tallies, fallen=tuple(fallen), **figures)


def _number(label: str, initial: int, *, least: int = 0, help_text: str = "") -> forms.IntegerField:
    wrong: Any = dict.fromkeys(["invalid", "min_value", "max_value"], f"Give {least:,} to {MOST:,}.")
    return forms.IntegerField(
        label=label,
        initial=initial or None,
        required=False,
        min_value=least,
        max_value=MOST,
        widget=forms.NumberInput({"placeholder": "0"}),
        help_text=help_text,
        error_messages=wrong,
    )


def _order(group: str) -> tuple[bool, bool]:
    return "Extra" in group, "Archer" in group


def _key(unit: Unit, part: int | str) -> str:
    return f"{unit.id.hex[:10]}-{part}"
