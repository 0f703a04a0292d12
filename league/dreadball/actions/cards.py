"""Entering a whole score card, through the same actions as the report and the guided steps."""

import re
from collections.abc import Mapping

from league.core.write import Write, action
from league.dreadball.actions import post_match, roster
from league.dreadball.actions.hires import waive_hires
from league.dreadball.actions.matches import report_match
from league.dreadball.card_reader import BadBox, Reader, report_on
from league.dreadball.content import staff_of, tables_of, team_type_of
from league.dreadball.match_sheets import sheet_of
from league.dreadball.present import present
from league.season.models import Match, Team
from rules import words
from rules.dreadball import sequence
from rules.dreadball.advancement import prospect
from rules.dreadball.content import TABLES
from rules.dreadball.grants import Choice
from rules.refusal import Refusal
from rules.results import Side


@action
def enter_card(
    write: Write, *, match: Match, boxes: Mapping[str, str], seen: int, without_hires: bool = False
) -> None:
    """All of it, or none. A step whose boxes are empty is left for the team's coach."""
    write.require_organiser()
    if match.is_finished:
        raise Refusal(f"This match has been reported since: {match.told}. Its page can correct that.")
    card = Reader(boxes, sheet_of(match).line_ups)
    report = report_on(card)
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
    now, later = present(team), tuple(f"{side}-{part}" for part in before.split())
    if sequence.due(now) == step and any(name.startswith(later) for name in card.boxes):
        who = f" ({words.listed(sequence.advancing(now))})" if step == sequence.ADVANCE else ""
        to_do = sequence.TO_DO[step]
        raise BadBox(
            f"{side}-{box}", f"{team} must {to_do[0].lower()}{to_do[1:]}{who} before their later steps."
        )


def _award(write: Write, card: Reader, side: Side, team: Team) -> None:
    if card.text(box := f"{side}-award"):
        with card.at(box):
            post_match.name_man_of_the_match(write, team=team, player=card.player(box, side))


def _ranks(write: Write, card: Reader, side: Side, team: Team) -> None:
    tables = tables_of(write.competition)
    for row in card.rows(f"{side}-rank"):
        with card.at(row + "who"):
            player = card.player(row + "who", side)
            him = prospect(present(team), player=player, tables=tables)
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
        if present(team).granted(Choice):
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
