"""Reading what was typed in a score card's boxes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar
from uuid import UUID

from league.dreadball.card import numbered
from rules import words
from rules.dreadball.odds import KILLED
from rules.dreadball.report import SERIOUS, Injury, LineUp, Report, Strike
from rules.dreadball.result import CONCEDED, FULL_TIME, NO_THROWER, STOPPED, SUDDEN_DEATH
from rules.refusal import Refusal
from rules.results import Side

T = TypeVar("T")
ENDINGS = {"": FULL_TIME, "s": SUDDEN_DEATH, "c": CONCEDED, "t": STOPPED, "n": NO_THROWER}


class BadBox(Refusal):
    def __init__(self, box: str, why: str) -> None:
        super().__init__(why)
        self.box = box


class Reader:
    """What was typed in each box. Whatever it cannot read is a refusal that names the box."""

    def __init__(self, boxes: Mapping[str, str], line_ups: Mapping[Side, LineUp]) -> None:
        self.boxes = {name: text.strip() for name, text in boxes.items() if text.strip()}
        self.line_ups = line_ups

    @contextmanager
    def at(self, box: str) -> Iterator[None]:
        try:
            yield
        except BadBox:
            raise
        except Refusal as refusal:
            raise BadBox(box, str(refusal)) from refusal

    def text(self, box: str) -> str:
        return self.boxes.get(box, "")

    def rows(self, prefix: str) -> list[str]:
        """The start of the boxes' names, for each row that has anything in it."""
        found = (re.fullmatch(rf"{prefix}([0-9]{{1,3}})-\w+", name) for name in self.boxes)
        return [f"{prefix}{n}-" for n in sorted({int(each[1]) for each in found if each})]

    def number(self, box: str) -> int:
        if not re.fullmatch(r"#?\+?[0-9]{1,4}", text := self.text(box).lower().removesuffix("mc")):
            raise BadBox(box, f"That takes a whole number{f', not “{text}”' if text else ''}.")
        return int(text.removeprefix("#"))

    def number_if_any(self, box: str) -> int | None:
        return self.number(box) if self.text(box) else None

    def one_of(self, box: str, choices: Mapping[str, T]) -> T:
        """By its name, or as much of the start as tells it from the others."""
        typed = _plain(self.text(box))
        found = [name for name in choices if _plain(name) == typed] or [
            name for name in choices if typed and _plain(name).startswith(typed)
        ]
        if len(found) != 1:
            raise BadBox(box, f"Give {words.listed(found or choices, 'or')}.")
        return choices[found[0]]

    def player(self, box: str, side: Side, number: int | None = None) -> UUID:
        number = self.number(box) if number is None else number
        if number not in (members := numbered(self.line_ups[side])):
            raise BadBox(box, f"{self.line_ups[side].team} have no number {number} in this match.")
        return members[number].id

    def anyone(self, box: str, text: str = "") -> tuple[Side, UUID | None]:
        """A side alone is someone of that team."""
        if not (found := re.fullmatch(r"([ha])\s*#?([0-9]{1,3})?", (text or self.text(box)).lower())):
            raise BadBox(box, "Give H or A and a number, such as H6.")
        side: Side = "home" if found[1] == "h" else "away"
        return side, self.player(box, side, int(found[2])) if found[2] else None


def _plain(name: str) -> str:
    return re.sub(r"\W", "", name.casefold())


def report_on(card: Reader) -> Report:
    winners: dict[str, Side | None] = {"Home": "home", "Away": "away", "Draw": None}
    winner = card.one_of("winner", winners) if card.text("winner") else None
    if (ending := ENDINGS.get(card.text("ending").lower())) is None:
        raise BadBox("ending", "Leave it empty, or give S, C, T or N.")
    margin, strikes = card.number_if_any("margin"), tuple(_strikes(card))
    is_level = card.text("winner") and (winner is None or ending in (CONCEDED, NO_THROWER))
    if not card.text("winner") and (margin is not None or not strikes):
        raise BadBox("winner", "Give the winner and the margin, or neither and every strike.")
    sat_out = re.findall(r"[ha]\s*#?[0-9]+|[^\s,;]+", card.text("sat_out").lower())
    fans = None
    if card.text("home_fans") != "-" and (
        card.text("home_fans") or card.text("away_fans") or winner or not is_level
    ):
        if not card.text("home_fans"):
            raise BadBox("home_fans", "Give each team’s fans, or - if nobody counted them.")
        fans = card.number("home_fans"), card.number("away_fans")
    return Report(
        winner=winner,
        margin=margin,
        ending=ending,
        every_strike=margin is None and bool(strikes) and not is_level,
        strikes=strikes,
        injuries=tuple(_injuries(card)),
        sat_out=tuple(filter(None, (card.anyone("sat_out", each)[1] for each in sat_out))),
        fans=fans,
    )


def _strikes(card: Reader) -> Iterable[Strike]:
    for row in card.rows("strike"):
        side, player = card.anyone(row + "who")
        yield Strike(side, card.one_of(row + "points", {str(n): n for n in range(1, 5)}), player)


def _injuries(card: Reader) -> Iterable[Injury]:
    for row in card.rows("injury"):
        side, victim = card.anyone(row + "who")
        rival, by = card.anyone(row + "by") if card.text(row + "by") else (None, None)
        if rival == side:
            raise BadBox(row + "by", "An injury is caused by an opponent.")
        hits = KILLED if card.text(row + "hits").lower() == "k" else card.number(row + "hits")
        if hits < SERIOUS:
            raise BadBox(
                row + "hits", f"Only injuries of {SERIOUS} or more hits count after the match. Leave it out."
            )
        yield Injury(side=side, victim=victim, by=by, killed=hits >= KILLED)
