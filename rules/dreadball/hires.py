"""The underdog bonus, and the MVPs and free agents that it brings for one match."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from rules.dreadball.settings import Settings

MVP, FREE_AGENT = "MVP", "free agent"


@dataclass(frozen=True, kw_only=True)
class Hire:
    """As they were when hired. An MVP who will not play for the team is still paid for."""

    id: UUID
    kind: str
    name: str
    role: str
    move: int
    strength: int
    speed: int
    skill: int
    armour: int
    abilities: tuple[str, ...] = ()
    plays: bool = True


@dataclass(frozen=True, kw_only=True)
class FreeAgent:
    """One roll, and the part of the bonus that it used. `taken` is None until the coach decides."""

    face: int
    by_app: bool
    bonus_used: int
    hire: Hire
    taken: bool | None = None


def underdog_bonus(*, ranking: int, opponent_ranking: int) -> int:
    return max(0, opponent_ranking - ranking)


def free_agent_rolls(bonus_left: int, settings: Settings) -> int:
    """One for each full 10mc left."""
    return bonus_left // settings.free_agent_step if settings.free_agents else 0


def places_taken(*, players: int, hires: Sequence[str], settings: Settings) -> int:
    """`hires` are their kinds."""
    return players + sum(kind != MVP or settings.mvps_count_in_line_up for kind in hires)
