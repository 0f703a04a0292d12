"""A competition's settings: what each means, its default, and the values that it may take."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

from league.core.folders import SEEDS
from rules import words
from rules.refusal import Refusal
from rules.standings import MEASURES

Value = bool | int | str


@dataclass(frozen=True, kw_only=True)
class Setting:
    key: str
    group: str
    label: str
    default: Value
    help: str = ""
    least: int = 0
    most: int = 0
    house: bool = False

    def tell(self, value: Value) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value).replace(",", ", ")

    @property
    def default_told(self) -> str:
        return self.tell(self.default)

    def parse(self, text: str) -> Value:
        text = text.strip().lower()
        if isinstance(self.default, bool):
            if text not in ("true", "false"):
                raise Refusal(f"{self.key} is true or false, not “{text}”.")
            return text == "true"
        if isinstance(self.default, int):
            if not (text.isdecimal() and len(text) < 10 and self.least <= int(text) <= self.most):
                raise Refusal(f"{self.key} is a whole number from {self.least} to {self.most}, not “{text}”.")
            return int(text)
        return _table_order(text)


def read_settings(game: str) -> dict[str, Setting]:
    seeds = tomllib.loads((SEEDS / game / "settings.toml").read_text("utf-8"))
    return {each["key"]: Setting(group=group, **each) for group, within in seeds.items() for each in within}


def parse_settings(known: Mapping[str, Setting], typed: Mapping[str, str]) -> dict[str, Value]:
    for key in typed:
        if key not in known:
            raise Refusal(f"There is no setting “{key}”. The settings are {words.listed(known)}.")
    return {key: known[key].parse(text) for key, text in typed.items()}


def _table_order(text: str) -> str:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in MEASURES:
            raise Refusal(f"A table is ordered by {words.listed(MEASURES, 'or')}, not “{name}”.")
        if names.count(name) > 1:
            raise Refusal(f"The table order names {name} twice.")
    return ",".join(names)
