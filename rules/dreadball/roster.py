"""Founding a team, and changing who and what is on its roster."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from rules import words
from rules.dreadball import sequence
from rules.dreadball.content import Position, Staff, TeamType, count_of
from rules.dreadball.entries import (
    CardBought,
    DieBought,
    Opened,
    PlayerBought,
    Released,
    Renamed,
    Room,
    Shirt,
    StaffBought,
    TeamEntry,
)
from rules.dreadball.grants import Turn
from rules.dreadball.match import turn_to_buy
from rules.dreadball.settings import Settings
from rules.dreadball.team import ACTIVE, Player, StaffMember, Team
from rules.refusal import Refusal


def found(team_type: TeamType, *, settings: Settings, new_id: Callable[[], UUID]) -> Opened:
    starters = [each for each in team_type.positions if not each.is_retired for _ in range(each.starts_with)]
    if not starters:
        raise Refusal(f"{team_type.name} have no starter roster yet. An organiser must give them one.")
    if len(starters) > settings.max_players:
        raise Refusal(
            f"{team_type.name} start with {len(starters)} players, over the limit of {settings.max_players}."
        )
    return Opened(
        players=tuple(
            recruit(position, id=new_id(), number=n) for n, position in enumerate(starters, start=1)
        ),
        cash=settings.starting_cash,
        cards=team_type.cards,
        cards_value=team_type.cards * settings.card_price,
        dice=team_type.dice,
        dice_value=team_type.dice * settings.die_price,
        staff=tuple(StaffMember(key=each.key, name=each.name, value=each.cost) for each in team_type.staff),
        grants=(turn_to_buy(None, settings),),
    )


def carry_over(team: Team, *, settings: Settings, new_id: Callable[[], UUID]) -> Opened:
    """Into a new season, with its living players and all that it holds."""
    return Opened(
        players=tuple(replace(player, id=new_id()) for player in team.roster if player.status == ACTIVE),
        cash=team.cash,
        cards=team.cards,
        cards_value=team.cards_value,
        dice=team.dice,
        dice_value=team.dice_value,
        staff=tuple(team.staff),
        grants=(turn_to_buy(None, settings),),
    )


def recruit(position: Position, *, id: UUID, number: int, name: str = "") -> Player:
    return Player(
        id=id,
        number=number,
        name=name or position.name,
        position=position.key,
        position_name="" if position.name == position.role else position.name,
        role=position.role,
        move=position.move,
        strength=position.strength,
        speed=position.speed,
        skill=position.skill,
        armour=position.armour,
        cost=position.cost,
        value=position.cost,
        abilities=position.abilities,
    )


def rename(team: Team, *, shirts: Sequence[Shirt], settings: Settings) -> list[TeamEntry]:
    changed = [
        s for s in shirts if (s.number, s.name) != (team.player(s.player).number, team.player(s.player).name)
    ]
    for shirt in changed:
        if shirt.number != team.player(shirt.player).number and not 1 <= shirt.number <= settings.max_players:
            raise Refusal(
                f"Shirt numbers run from 1 to {settings.max_players}, so {shirt.number} will not do."
            )
    numbers = {player.id: player.number for player in team.roster} | {s.player: s.number for s in changed}
    for number, wearers in Counter(numbers.values()).items():
        if wearers > 1:
            raise Refusal(f"{wearers} players would wear number {number}.")
    return [Renamed(shirts=tuple(changed))] if changed else []


@dataclass(frozen=True)
class Offer:
    """Something for sale. `closed` says why this team cannot buy it now."""

    price: int
    held: int
    limit: int
    closed: str


def turn_due(team: Team) -> Turn:
    sequence.require(team, None)
    turn = team.granted(Turn)
    if turn is None:
        raise Refusal("The team has no turn to buy until after its next match.")
    return turn


def room_for(position: Position, settings: Settings) -> Room:
    return Room(of_his_position=position.limit, in_all=settings.max_players)


def why_no_room(team: Team, position: Position, settings: Settings) -> str:
    if len(team.roster) >= settings.max_players:
        return f"A roster holds {settings.max_players} players at most."
    if _held(team, position) >= position.limit:
        return f"The limit is {count_of(position.limit, position.name)}."
    return ""


def player_offer(team: Team, position: Position, settings: Settings) -> Offer:
    closed = "That position is retired." if position.is_retired else why_no_room(team, position, settings)
    return Offer(position.cost, _held(team, position), position.limit, closed or _short(team, position.cost))


def staff_offer(team: Team, staff: Staff) -> Offer:
    held = sum(member.key == staff.key for member in team.staff)
    closed = f"The limit is {staff.limit}." if held >= staff.limit else ""
    return Offer(staff.cost, held, staff.limit, closed or _short(team, staff.cost))


def card_offer(team: Team, settings: Settings) -> Offer:
    return _kit_offer(
        team, settings.card_price, team.cards, settings.max_cards, turn_due(team).cards, "cards"
    )


def die_offer(team: Team, settings: Settings) -> Offer:
    return _kit_offer(
        team, settings.die_price, team.dice, settings.max_dice, turn_due(team).dice, "coaching dice"
    )


def buy_player(
    team: Team, *, position: Position, id: UUID, name: str = "", settings: Settings
) -> list[TeamEntry]:
    turn, price = turn_due(team), _accept(player_offer(team, position, settings))
    player = recruit(position, id=id, number=team.free_number(), name=name)
    return [PlayerBought(match=turn.match, player=player, price=price, room=room_for(position, settings))]


def buy_card(team: Team, *, settings: Settings) -> list[TeamEntry]:
    price = _accept(card_offer(team, settings))
    return [CardBought(match=turn_due(team).match, price=price, value=price, limit=settings.max_cards)]


def buy_die(team: Team, *, settings: Settings) -> list[TeamEntry]:
    price = _accept(die_offer(team, settings))
    return [DieBought(match=turn_due(team).match, price=price, value=price, limit=settings.max_dice)]


def buy_staff(team: Team, *, staff: Staff) -> list[TeamEntry]:
    turn, price = turn_due(team), _accept(staff_offer(team, staff))
    return [
        StaffBought(
            match=turn.match,
            member=StaffMember(key=staff.key, name=staff.name, value=price),
            price=price,
            limit=staff.limit,
        )
    ]


def why_not_release(team: Team, settings: Settings) -> str:
    if not settings.may_release:
        return "Players cannot be released here."
    if len(team.roster) <= settings.min_players:
        return f"A roster must keep {words.count(settings.min_players, 'player')}."
    return ""


def release(team: Team, *, player: UUID, settings: Settings) -> list[TeamEntry]:
    turn, member = turn_due(team), team.player(player)
    if reason := why_not_release(team, settings):
        raise Refusal(reason)
    return [Released(match=turn.match, player=player, price=min(settings.release_price, member.value))]


def _held(team: Team, position: Position) -> int:
    return sum(player.position == position.key for player in team.roster)


def _kit_offer(team: Team, price: int, held: int, limit: int, left: int, things: str) -> Offer:
    closed = ""
    if held >= limit:
        closed = f"The limit for {things} is {limit}."
    elif left < 1:
        closed = f"No more {things} can be bought until after the next match."
    return Offer(price, held, limit, closed or _short(team, price))


def _short(team: Team, price: int) -> str:
    return f"It costs {price}mc, and the team has {team.cash}mc." if price > team.cash else ""


def _accept(offer: Offer) -> int:
    if offer.closed:
        raise Refusal(offer.closed)
    return offer.price
