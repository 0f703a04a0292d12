from collections.abc import Mapping
from dataclasses import dataclass

from league.core.models import Competition
from league.dreadball.models import Ability
from league.dreadball.queries.content import abilities_of, settings_of
from rules.dreadball.sequence import rank_cost
from rules.dreadball.settings import Settings
from rules.dreadball.team import Player


@dataclass(frozen=True)
class PlayerCard:
    """A player, with what pages show beside the name."""

    player: Player
    abilities: list[Ability]
    next_rank_xp: int


def cards(league: Competition, players: list[Player]) -> list[PlayerCard]:
    return cards_with({each.key: each for each in abilities_of(league)}, settings_of(league), players)


def cards_with(
    abilities: Mapping[str, Ability], settings: Settings, players: list[Player]
) -> list[PlayerCard]:
    made = []
    for player in players:
        cost = rank_cost(player.rank + 1, xp_per_rank=settings.xp_per_rank)
        made.append(PlayerCard(player, [abilities[key] for key in player.abilities], cost))
    return made


def abilities_on(cards: list[PlayerCard]) -> list[Ability]:
    """Each once, in order of name. Those of a kept team are not saved, so they are told apart by key."""
    return sorted({each.key: each for card in cards for each in card.abilities}.values(), key=str)


def abilities_on_all(cards: list[PlayerCard]) -> list[Ability]:
    return [each for each in abilities_on(cards) if all(each in card.abilities for card in cards)]
