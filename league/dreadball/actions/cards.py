"""Entering a whole score card, through the same actions as the report and the guided steps."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar
from uuid import UUID

from league.core.write import Write, action
from league.dreadball.actions import post_match, roster
from league.dreadball.actions.hires import waive_hires
from league.dreadball.actions.matches import report_match
from league.dreadball.book import folded
from league.dreadball.card import numbered
from league.dreadball.content import staff_of, tables_of, team_type_of
from league.dreadball.sheets import sheet_of
from league.season.models import Match, Team
from rules import words
from rules.dreadball import sequence
from rules.dreadball.advancement import prospect
from rules.dreadball.content import TABLES
from rules.dreadball.grants import Choice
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


@action
def enter_card(
    write: Write, *, match: Match, boxes: Mapping[str, str], seen: int, without_hires: bool = False
) -> None:
    """All of it, or none. A step whose boxes are empty is left for the team's coach."""
    write.require_organiser()
    if match.is_finished:
        raise Refusal(f"This match has been reported since: {match.told}. Its page can correct that.")
    card = Reader(boxes, sheet_of(match).line_ups)
    report = _report(card)
    if without_hires:
        waive_hires(write, match=match)
    report_match(write, match=match, report=report, seen=seen, without_fans=card.text("home_fans") == "-")
    for side, team in match.teams.items():
        _award(write, card, side, team)
        _require(card, side, team, sequence.AWARD, "award", before="rank faces total dead buy")
        _ranks(write, card, side, team)
        _require(card, side, team, sequence.ADVANCE, "rank1-who", before="faces total dead buy")
        _revenue(write, card, side, team)
        _require(card, side, team, sequence.REVENUE, "faces", before="dead buy")
        _dead(write, card, side, team)
        _require(card, side, team, sequence.DEAD, "dead1-who", before="buy")
        _purchases(write, card, side, team)


def _require(card: Reader, side: Side, team: Team, step: str, box: str, *, before: str) -> None:
    """A step can be left for the coach only with all those after it. The refusal goes where the gap is."""
    now, later = folded(team), tuple(f"{side}-{part}" for part in before.split())
    if sequence.due(now) == step and any(name.startswith(later) for name in card.boxes):
        who = f" ({words.listed(sequence.advancing(now))})" if step == sequence.ADVANCE else ""
        to_do = sequence.TO_DO[step]
        raise BadBox(
            f"{side}-{box}", f"{team} must {to_do[0].lower()}{to_do[1:]}{who} before their later steps."
        )


def _report(card: Reader) -> Report:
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


def _award(write: Write, card: Reader, side: Side, team: Team) -> None:
    if card.text(box := f"{side}-award"):
        with card.at(box):
            post_match.name_man_of_the_match(write, team=team, player=card.player(box, side))


def _ranks(write: Write, card: Reader, side: Side, team: Team) -> None:
    tables = tables_of(write.competition)
    for row in card.rows(f"{side}-rank"):
        with card.at(row + "who"):
            player = card.player(row + "who", side)
            him = prospect(folded(team), player=player, tables=tables)
        if card.text(row + "roll") == "-":
            with card.at(row + "roll"):
                post_match.pass_advancement(write, team=team, player=player)
            continue
        table = (
            card.one_of(row + "table", {each: each for each in TABLES})
            if card.text(row + "table")
            else him.player.role
        )
        face = 0 if him.has_his_pick(table) else card.one_of(row + "roll", {str(n): n for n in range(1, 7)})
        with card.at(row + "table"):
            post_match.roll_advancement(write, team=team, player=player, table=table, face=face)
        gains = {gain.name: gain.key for gain in him.outcome(table, face).gains}
        if folded(team).granted(Choice):
            post_match.choose_advancement(
                write, team=team, player=player, gain=card.one_of(row + "choice", gains)
            )
        elif card.text(row + "choice"):
            card.one_of(row + "choice", gains)


def _revenue(write: Write, card: Reader, side: Side, team: Team) -> None:
    typed, total = card.text(box := f"{side}-faces"), card.number_if_any(f"{side}-total")
    if not re.fullmatch(r"[0-9\s,;+]*", typed):
        raise BadBox(box, "Give the faces, such as 6 5 6.")
    if (faces := list(map(int, re.findall("[0-9]", typed)))) or total:
        with card.at(box if faces else f"{side}-total"):
            post_match.bank_revenue(write, team=team, faces=faces or None, total=total)


def _dead(write: Write, card: Reader, side: Side, team: Team) -> None:
    for row in card.rows(f"{side}-dead"):
        player = card.player(row + "who", side)
        settle = card.one_of(
            row + "fate", {"Revive": post_match.revive_player, "Sell": post_match.sell_player}
        )
        if card.text(row + "roll"):
            with card.at(row + "roll"):
                post_match.roll_revival(write, team=team, player=player, face=card.number(row + "roll"))
        with card.at(row + "fate"):
            settle(write, team=team, player=player)


def _purchases(write: Write, card: Reader, side: Side, team: Team) -> None:
    for row in card.rows(f"{side}-buy"):
        things = {each.name: ("player", each.key) for each in team_type_of(team.roster.team_type).positions}
        things |= {each.name: ("staff", key) for key, each in staff_of(write.competition).items()}
        things |= {name: (name.lower(), "") for name in ("Card", "Die", "Release")}
        with card.at(row + "what"):
            match card.one_of(row + "what", things):
                case "player", key:
                    roster.buy_player(write, team=team, position=key, name=card.text(row + "name"))
                case "staff", key:
                    roster.buy_staff(write, team=team, staff=key)
                case "card", _:
                    roster.buy_card(write, team=team)
                case "die", _:
                    roster.buy_die(write, team=team)
                case _:
                    roster.release_player(write, team=team, player=card.player(row + "name", side))
