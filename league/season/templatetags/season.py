import re
from collections.abc import Sequence

from django import template

from league.core.models import Competition
from league.season.game import game_of
from league.season.models import Match, Round, Team
from rules.standings import TableRow

register = template.Library()


@register.filter
def split_at_scores(told: str) -> list[tuple[str, str]]:
    """Each run of words, and the score that follows it, if any."""
    parts = re.split(r"(\d+–\d+)", told)
    return list(zip(parts[::2], [*parts[1::2], ""], strict=True))


@register.filter
def has_draws(table: Sequence[tuple[Team, TableRow]], league: Competition) -> bool:
    """A league that forbids them now can have some from before."""
    return bool(league.settings["allow_draws"]) or any(line.drawn for _, line in table)


@register.filter
def overdue(matches: Sequence[Match]) -> list[int]:
    return [match.pk for match in matches if match.is_overdue]


@register.filter
def closing(round: Round | None) -> str:
    return game_of(round.competition).rounds.tell_closing(round) if round else ""
