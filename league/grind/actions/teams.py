"""Founding a team, and its steamjacks' names and arms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from league.core.competitions import entrants
from league.core.journal.action import action
from league.core.journal.stored_json import to_json
from league.core.journal.write import Write
from league.core.text import clean_name
from league.events.queries.locks import why_too_late
from league.grind.models import Arm, Steamjack
from league.grind.queries import bare_load_out, usual_load_out
from league.season.models import Match, Round, Team
from rules.grind import steamjacks as rules
from rules.refusal import Refusal


@action("found_team")
def found_team(write: Write, **founding: Unpack[entrants.Founding]) -> None:
    team = Team()
    entrants.enter(write, team, **founding)
    build_steamjacks(team)
    write.record(f"Created {team}.", acting_for=team)


def build_steamjacks(team: Team, like: Team | None = None) -> None:
    """`like` is the same team in the last season."""
    made = [Steamjack(team=team, number=each.number, name=each.name) for each in bare_load_out()]
    if like:
        arms = {arm.name: arm for arm in team.competition.arms.all()}
        for new, old in zip(made, like.steamjacks.select_related("left", "right"), strict=True):
            new.name = old.name
            new.left, new.right = (arms.get(arm.name) if arm else None for arm in (old.left, old.right))
    Steamjack.objects.bulk_create(made)


@dataclass(frozen=True)
class Fitting:
    """One steamjack's name and arms."""

    name: str
    arms: Sequence[Arm]


@action("set_load_out")
def set_load_out(
    write: Write,
    *,
    team: Team,
    fittings: Sequence[Fitting],
    match: Match | None = None,
    as_usual: bool = True,
) -> None:
    """For that match, for its later ones `as_usual`, or both. `fittings` are by number."""
    write.require_coach(team)
    if reason := why_too_late(write):
        raise Refusal(reason)
    offered = {arm.pk: arm for arm in write.competition.arms.filter(is_retired=False)}
    if any(arm.pk not in offered for each in fittings for arm in each.arms):
        raise Refusal("One of those arms is no longer offered in this league.")
    steamjacks = [
        rules.Steamjack(
            number=number,
            name=clean_name(each.name, f"The name of #{number}"),
            arms=tuple(offered[arm.pk].in_play for arm in each.arms),
        )
        for number, each in enumerate(fittings, start=1)
    ]
    rules.check_load_out(steamjacks)
    told = "; ".join(f"{each}: {each.arms[0].name} and {each.arms[1].name}" for each in steamjacks)
    if match:
        _require_changeable(write, match, team)
        match.load_outs.update_or_create(
            team=team, defaults={"kept": to_json(steamjacks, list[rules.Steamjack])}
        )
        write.record(f"{team} set their load-out for {match}. {told}.", acting_for=team, subject=match.uuid)
    if as_usual and steamjacks != usual_load_out(team):
        for steamjack, each in zip(steamjacks, fittings, strict=True):
            row = team.steamjacks.filter(number=steamjack.number)
            row.update(name=steamjack.name, left=each.arms[0], right=each.arms[1])
        write.record(f"{team} set their usual load-out. {told}.", acting_for=team, is_minor=bool(match))


def load_outs_are_closed(match: Match) -> bool:
    """To all but an organiser."""
    return bool(match.has_result and match.round and match.round.status == Round.Status.CLOSED)


def _require_changeable(write: Write, match: Match, team: Team) -> None:
    if team not in match.teams.values() or match.is_walkover or not match.is_published:
        raise Refusal(f"That is not a match for {team} to play.")
    if load_outs_are_closed(match):
        write.require(
            write.is_organiser, f"{match.round} is closed, so only an organiser can change its load-outs."
        )
