"""An organiser's changes to a team, outside the rules of play but within its limits."""

from uuid import UUID

from rules.dreadball.content import Position
from rules.dreadball.entries import (
    HoldingsAdjusted,
    PlayerAdded,
    PlayerRemoved,
    PlayerRestored,
    TeamEntry,
    XpAdjusted,
)
from rules.dreadball.grants import Award, Choice, Death
from rules.dreadball.roster import recruit, room_for, why_no_room
from rules.dreadball.settings import Settings
from rules.dreadball.team import ON_ROSTER, Player, Team
from rules.refusal import Refusal

MOST = 10_000


def holdings(
    team: Team, *, cash: int, cards: int, dice: int, reason: str, settings: Settings
) -> list[TeamEntry]:
    if not (cash or cards or dice):
        raise Refusal("Give a change, such as 5 or -5.")
    _within("cash", team.cash, cash, MOST)
    _within("cards", team.cards, cards, settings.max_cards)
    _within("coaching dice", team.dice, dice, settings.max_dice)
    return [
        HoldingsAdjusted(
            cash=cash,
            cards=cards,
            cards_value=_worth(cards, price=settings.card_price, held=team.cards, value=team.cards_value),
            dice=dice,
            dice_value=_worth(dice, price=settings.die_price, held=team.dice, value=team.dice_value),
            most_cards=settings.max_cards,
            most_dice=settings.max_dice,
            reason=reason,
        )
    ]


def xp(team: Team, *, player: UUID, change: int, reason: str) -> list[TeamEntry]:
    member = _outside_a_step(team, player)
    if not change:
        raise Refusal("Give a change, such as 1 or -1.")
    _within(f"XP of {member}", member.xp, change, MOST)
    return [XpAdjusted(player=player, xp=change, reason=reason)]


def add_player(
    team: Team, *, position: Position, id: UUID, name: str, reason: str, settings: Settings
) -> list[TeamEntry]:
    if closed := why_no_room(team, position, settings):
        raise Refusal(closed)
    player = recruit(position, id=id, number=team.free_number(), name=name)
    return [PlayerAdded(player=player, room=room_for(position, settings), reason=reason)]


def remove_player(team: Team, *, player: UUID, reason: str) -> list[TeamEntry]:
    _outside_a_step(team, player)
    if team.granted(Award):
        raise Refusal("Draw the Man of the Match first: this player is in the draw.")
    return [PlayerRemoved(player=player, reason=reason)]


def restore_player(
    team: Team, *, player: UUID, position: Position, reason: str, settings: Settings
) -> list[TeamEntry]:
    if player not in team.players or team.players[player].status in ON_ROSTER:
        raise Refusal("That is not a former player of this team.")
    if closed := why_no_room(team, position, settings):
        raise Refusal(closed)
    return [PlayerRestored(player=player, room=room_for(position, settings), reason=reason)]


def _outside_a_step(team: Team, player: UUID) -> Player:
    member = team.player(player)
    if any(isinstance(grant, Choice | Death) and grant.player == player for grant in team.grants):
        raise Refusal(f"{member} is in the middle of a post-match step. Finish it or undo it first.")
    return member


def _within(what: str, held: int, change: int, most: int) -> None:
    if held + change < 0:
        raise Refusal(f"That would take the {what} below 0, from {held}.")
    if change > 0 and held + change > most:
        raise Refusal(f"That would take the {what} over the limit of {most:,}.")


def _worth(change: int, *, price: int, held: int, value: int) -> int:
    """What is given is worth today's price; what is taken, its share of what was paid."""
    return change * price if change >= 0 else -share_of(-change, held=held, value=value)


def share_of(count: int, *, held: int, value: int) -> int:
    return value * count // held if count else 0
