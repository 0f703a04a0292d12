"""Entering a whole score card, through the same actions as the report and the guided steps."""

from collections.abc import Mapping
from uuid import UUID

from league.core.journal.action import action
from league.core.journal.write import Write
from league.dreadball.actions import post_match, roster
from league.dreadball.actions.card_boxes import IS_REVIVED, BadBox, Reader, report_on
from league.dreadball.actions.reports import add_details
from league.dreadball.queries.content import staff_of, tables_of, team_type_of
from league.dreadball.queries.matches import counts_both_scores, facts_of
from league.dreadball.queries.team_state import read_team
from league.season.models import Match, Team
from rules import words
from rules.dreadball import sequence
from rules.dreadball.advancement import prospect
from rules.dreadball.content import TABLES
from rules.dreadball.grants import Award, Chance, Choice, Death, Revenue
from rules.dreadball.report import Report
from rules.refusal import Refusal
from rules.results import SIDES, Side


@action("enter_card")
def enter_card(
    write: Write, *, match: Match, boxes: Mapping[str, str], seen: int, saw_scoresheet: bool = False
) -> None:
    """All of it, or none. A step whose boxes are empty is left for the team's coach."""
    write.require_organiser()
    if match.is_fully_reported:
        raise Refusal(f"This match has been reported since: {match.told}. Its page can correct that.")
    facts = facts_of(match)
    card = Reader(boxes, facts.line_ups)
    has_steps = write.competition.plays.has_steps
    report = report_on(card, facts.settings, both_scores=counts_both_scores(match), with_fans=has_steps)
    add_details(
        write,
        match=match,
        report=report,
        seen=seen,
        without_fans=card.text("home_fans") == "-",
        saw_scoresheet=saw_scoresheet,
    )
    for side, team in match.teams.items() if has_steps else ():
        with card.noting():
            _award(write, card, side, team, report)
            _require(card, side, team, sequence.AWARD, "award", before="rank faces total dead buy")
            _ranks(write, card, side, team)
            _require(card, side, team, sequence.ADVANCE, "rank1-who", before="faces total dead buy")
            _revenue(write, card, side, team)
            _require(card, side, team, sequence.REVENUE, "faces", before="dead buy")
            _dead(write, card, side, team)
            _require(card, side, team, sequence.DEAD, "dead1-who", before="buy")
            _purchases(write, card, side, team)
    card.require_no_mistakes()


def _require(card: Reader, side: Side, team: Team, step: str, box: str, *, before: str) -> None:
    """A step can be left for the coach only with all those after it. The refusal goes where the gap is."""
    now, later = read_team(team), tuple(f"{side}-{part}" for part in before.split())
    if sequence.due(now) == step and any(name.startswith(later) for name in card.boxes):
        who = f" ({words.listed(sequence.advancing(now))})" if step == sequence.ADVANCE else ""
        to_do = sequence.TO_DO[step]
        raise BadBox(
            f"{side}-{box}", f"{team} must {to_do[0].lower()}{to_do[1:]}{who} before their later steps."
        )


def _award(write: Write, card: Reader, side: Side, team: Team, report: Report) -> None:
    if card.text(box := f"{side}-award"):
        if not read_team(team).granted(Award):
            raise BadBox(box, f"{team} have no Man of the Match: {_why_no_award(report, side)}.")
        with card.at(box):
            post_match.name_man_of_the_match(write, team=team, player=card.player(box, side))


def _why_no_award(report: Report, side: Side) -> str:
    if report.fans is None and (report.winner or report.every_strike):
        return "nobody counted the fans"
    if report.fans and (theirs := report.fans[SIDES.index(side)]) < max(report.fans):
        return f"they had {words.count(theirs, 'fan')} to {max(report.fans)}"
    return "there is none after a draw"


def _require_a_rank(team: Team, id: UUID) -> None:
    now = read_team(team)
    if (player := now.player(id)) in sequence.advancing(now):
        return
    if not (chance := now.granted(Chance)) or id not in chance.players:
        raise Refusal(f"{player} takes no rank now, having had one from this match, or died, or sat it out.")
    cost = sequence.rank_cost(player.rank + 1, xp_per_rank=chance.xp_per_rank)
    raise Refusal(f"{player} has {player.xp} XP, and the next rank costs {cost}.")


def _ranks(write: Write, card: Reader, side: Side, team: Team) -> None:
    tables = tables_of(write.competition)
    for row in card.rows(f"{side}-rank"):
        with card.at(row + "who"):
            player = card.player(row + "who", side)
            _require_a_rank(team, player)
            taker = prospect(read_team(team), player=player, tables=tables)
        if card.text(row + "roll") == "-":
            with card.at(row + "roll"):
                post_match.pass_advancement(write, team=team, player=player)
            continue
        table = (
            card.one_of(row + "table", {each: each for each in TABLES})
            if card.text(row + "table")
            else taker.player.role
        )
        face = (
            0 if taker.has_free_pick(table) else card.one_of(row + "roll", {str(n): n for n in range(1, 7)})
        )
        with card.at(row + "table"):
            post_match.roll_advancement(write, team=team, player=player, table=table, face=face)
        gains = {gain.name: gain.key for gain in taker.outcome(table, face).gains}
        if read_team(team).granted(Choice):
            post_match.choose_advancement(
                write, team=team, player=player, gain=card.one_of(row + "choice", gains)
            )
        elif card.text(row + "choice"):
            card.one_of(row + "choice", gains)


def _revenue(write: Write, card: Reader, side: Side, team: Team) -> None:
    faces, total = card.faces(f"{side}-faces"), card.number_if_any(f"{side}-total")
    is_owed = read_team(team).granted(Revenue) is not None
    # A team with no dice to roll may well write 0.
    if faces or total or (total == 0 and is_owed):
        with card.at(f"{side}-faces" if faces else f"{side}-total"):
            if not is_owed:
                raise Refusal(f"{team} earned no revenue dice from this match.")
            post_match.bank_revenue(write, team=team, faces=faces or None, total=total)


def _dead(write: Write, card: Reader, side: Side, team: Team) -> None:
    for row in card.rows(f"{side}-dead"):
        player, now = card.player(row + "who", side), read_team(team)
        with card.at(row + "who"):
            if all(death.player != player for death in now.all_granted(Death)):
                raise Refusal(
                    f"{now.player(player)} is not among the dead. A kill is an injury of 4 or more hits."
                )
        settle = post_match.revive_player if card.one_of(row + "fate", IS_REVIVED) else post_match.sell_player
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
