"""Founding a team, and changing who and what is on its roster."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from rules import words
from rules.dreadball import sequence
from rules.dreadball.content import Position, TeamType
from rules.dreadball.entries import (
    CardBought,
    DieBought,
    Opened,
    PlayerBought,
    Released,
    Renamed,
    Shirt,
    TeamEntry,
)
from rules.dreadball.grants import Turn
from rules.dreadball.match import turn_to_buy
from rules.dreadball.settings import Settings
from rules.dreadball.team import Player, Team
from rules.refusal import Refusal


def found(team_type: TeamType, *, settings: Settings, new_id: Callable[[], UUID]) -> Opened:
    starters = [position for position in team_type.positions for _ in range(position.starts_with)]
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
        grants=(turn_to_buy(None, settings),),
    )


def recruit(position: Position, *, id: UUID, number: int, name: str = "") -> Player:
    return Player(
        id=id,
        number=number,
        name=name or position.name,
        position=position.key,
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
        raise Refusal("The match has kicked off, so the roster is fixed until it is reported.")
    return turn


def player_offer(team: Team, position: Position, settings: Settings) -> Offer:
    held = sum(player.position == position.key for player in team.roster)
    closed = ""
    if len(team.roster) >= settings.max_players:
        closed = f"A roster holds {settings.max_players} players at most."
    elif held >= position.limit:
        closed = f"The limit is {words.count(position.limit, position.name)}."
    return Offer(position.cost, held, position.limit, closed or _short(team, position.cost))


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
    return [PlayerBought(match=turn.match, player=player, price=price)]


def buy_card(team: Team, *, settings: Settings) -> list[TeamEntry]:
    price = _accept(card_offer(team, settings))
    return [CardBought(match=turn_due(team).match, price=price, value=price)]


def buy_die(team: Team, *, settings: Settings) -> list[TeamEntry]:
    price = _accept(die_offer(team, settings))
    return [DieBought(match=turn_due(team).match, price=price, value=price)]


def release(team: Team, *, player: UUID) -> list[TeamEntry]:
    return [Released(match=turn_due(team).match, player=team.player(player).id)]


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
