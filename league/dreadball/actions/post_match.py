"""The post-match sequence. A roll that is left as None is rolled by the app."""

from collections.abc import Sequence
from uuid import UUID

from league.core.journal.action import action
from league.core.journal.books import live_entries
from league.core.journal.rolls import RollFor
from league.core.journal.write import Write
from league.dreadball.journal import closed_rounds
from league.dreadball.journal.book import BOOKS, cash_held
from league.dreadball.queries.content import tables_of
from league.dreadball.queries.team_state import read_team
from league.season.actions.steps import require_step_taker
from league.season.models import Team
from rules.audit import WrittenOff
from rules.dice import Roll
from rules.dreadball import advancement, post_match
from rules.dreadball.entries import Played, RevenueBanked
from rules.dreadball.grants import Revenue
from rules.dreadball.sequence import ADVANCE, AWARD, DEAD, REVENUE
from rules.refusal import Refusal


@action("name_man_of_the_match")
def name_man_of_the_match(write: Write, *, team: Team, player: UUID | None = None) -> None:
    require_step_taker(write, team)
    now = read_team(team)
    award = post_match.award_due(now)
    lots = RollFor(team, award.match, AWARD)
    if player:
        lots.allow_typing(write)
    drawn = player or lots.draw(write, among=award.in_the_draw)
    BOOKS.enter(write, team, now, post_match.name_man_of_the_match(now, player=drawn, by_app=player is None))


def advancement_die(team: Team, taker: advancement.Prospect) -> RollFor:
    """A roll that was bought belongs to the purchase, not to the player."""
    return RollFor(
        team, taker.chance.match, ADVANCE, str(taker.player.id) if team.competition.is_listed else ""
    )


@action("roll_advancement")
def roll_advancement(write: Write, *, team: Team, player: UUID, table: str, face: int | None = None) -> None:
    require_step_taker(write, team)
    now, tables = read_team(team), tables_of(write.competition)
    taker = advancement.prospect(now, player=player, tables=tables)
    if reason := taker.closed(table):
        raise Refusal(reason)
    dice = advancement_die(team, taker)
    roll = dice.take(write, [] if taker.has_free_pick(table) else _typed(face), dice=1, table=table)
    BOOKS.enter(
        write,
        team,
        now,
        advancement.roll_advancement(now, player=player, table=table, roll=roll, tables=tables),
    )


@action("choose_advancement")
def choose_advancement(write: Write, *, team: Team, player: UUID, gain: str) -> None:
    require_step_taker(write, team)
    now, tables = read_team(team), tables_of(write.competition)
    BOOKS.enter(
        write, team, now, advancement.choose_advancement(now, player=player, gain=gain, tables=tables)
    )


@action("pass_advancement")
def pass_advancement(write: Write, *, team: Team, player: UUID) -> None:
    require_step_taker(write, team)
    now, tables = read_team(team), tables_of(write.competition)
    taker = advancement.prospect(now, player=player, tables=tables)
    if (rolled := advancement_die(team, taker).stored()) and not taker.closed(rolled.table):
        write.require(
            write.is_organiser, f"The app has rolled on the {rolled.table} table, and that roll stands."
        )
    BOOKS.enter(write, team, now, advancement.pass_advancement(now, player=player, tables=tables))


def revenue_dice(team: Team, revenue: Revenue) -> RollFor:
    """Dice that a correction added are a roll of their own."""
    return RollFor(team, revenue.match, REVENUE, str(revenue.banked or ""))


def _place_of_owed(team: Team, revenue: Revenue) -> int | None:
    """Where cash has been written off since its match, revenue goes in ahead of that, and makes it good."""
    if not (written_off := live_entries(team).filter(kind=WrittenOff.kind).last()):
        return None
    played = live_entries(team).get(kind=Played.kind, action__subject=revenue.match).action
    if written_off.action.place < played.place:
        return None
    banked = live_entries(team).filter(kind=RevenueBanked.kind, action__subject=revenue.match).last()
    return (banked.action if banked else played).place


@action("bank_revenue")
def bank_revenue(
    write: Write, *, team: Team, faces: Sequence[int] | None = None, total: int | None = None
) -> None:
    require_step_taker(write, team)
    now = read_team(team)
    revenue = post_match.revenue_due(now)
    dice = revenue_dice(team, revenue)
    roll: Roll | int
    if faces is None and total is not None:
        dice.allow_typing(write)
        roll = total
    else:
        roll = dice.take(write, faces, dice=revenue.dice)
    entries = post_match.bank_revenue(now, roll=roll)
    if faces and total not in (None, sum(faces)):
        raise Refusal(f"Those faces add up to {sum(faces)}, not {total}. Give the faces or the total.")
    follow = closed_rounds.watch_revenue(team)
    BOOKS.enter(write, team, now, entries, place=_place_of_owed(team, revenue))
    follow()


@action("roll_revival")
def roll_revival(write: Write, *, team: Team, player: UUID, face: int | None = None) -> None:
    require_step_taker(write, team)
    now = read_team(team)
    death = post_match.death_due(now, player)
    roll = RollFor(team, death.match, DEAD, str(player)).take(write, _typed(face), dice=1)
    BOOKS.enter(write, team, now, post_match.roll_revival(now, player=player, roll=roll))


@action("revive_player")
def revive_player(write: Write, *, team: Team, player: UUID) -> None:
    require_step_taker(write, team)
    now = read_team(team)
    BOOKS.enter(write, team, now, post_match.revive(now, player=player))


@action("sell_player")
def sell_player(write: Write, *, team: Team, player: UUID) -> None:
    require_step_taker(write, team)
    now = read_team(team)
    BOOKS.enter(write, team, now, post_match.sell(now, player=player, cash_held=cash_held(team)))


def _typed(face: int | None) -> list[int] | None:
    return None if face is None else [face]
