"""A team's book, open for an action to write in."""

from collections.abc import Sequence
from typing import get_args

from league.core.books import Books, live_entries
from league.core.models import Action
from league.core.write import Write
from league.dreadball import present
from league.dreadball.market import Market
from league.dreadball.models import Roster
from league.season.models import Team as TeamRow
from rules.dreadball import audit, story
from rules.dreadball.book import apply, fold
from rules.dreadball.entries import TeamEntry
from rules.dreadball.team import ON_ROSTER, Team
from rules.refusal import Refusal

BOOKS: Books[TeamEntry] = Books(get_args(TeamEntry))


def folded(row: TeamRow, *, before: Action | None = None) -> Team:
    return fold(BOOKS.read(row, before=before))


def bring_into_line(row: TeamRow) -> None:
    """Refuses, and so rolls the action back, if it has taken away what a later entry rests on."""
    team = Team()
    for entry in live_entries(row):
        if wrong := audit.apply_if_sound(team, BOOKS.decode(entry)):
            raise Refusal(
                f"Something later rests on that, and {wrong}. Undo this first: {entry.action.summary}"
            )
    if wrong := audit.loose_end(team):
        raise Refusal(f"That cannot be done, since {wrong}.")
    _require_room(row, team)
    _keep(row, team)


def enter(
    write: Write, row: TeamRow, team: Team, entries: Sequence[TeamEntry], *, is_step: bool = True
) -> None:
    """Records what the rules decided for `team`, the fold of the book, and brings the models into line."""
    told = []
    for entry in entries:
        apply(team, entry)
        told.append(story.tell(entry, team))
    done = write.record(
        " ".join(told), acting_for=row, subject=getattr(entries[0], "match", None), is_step=is_step
    )
    BOOKS.append(row, done, entries)
    _keep(row, team)


def cash_held(row: TeamRow) -> int:
    market = Market.latest(row.competition)
    return market.cash_held(row.pk) if market else 0


def _keep(row: TeamRow, team: Team) -> None:
    if team.cash < Roster.objects.values_list("cash", flat=True).get(pk=row.pk) and team.cash < (
        held := cash_held(row)
    ):
        raise Refusal(
            f"That would leave {row} with {team.cash}mc, and their leading bids hold {held}mc of their cash."
        )
    present.bring_into_line(row, team)


def _require_room(row: TeamRow, team: Team) -> None:
    """A player whom an undo brings back may find his place taken."""
    there = set(row.roster.players.filter(status__in=ON_ROSTER).values_list("uuid", flat=True))
    for back in (player for player in team.roster if there and player.id not in there):
        limit = row.roster.team_type.positions.get(key=back.position).limit
        alike = sum(player.position == back.position for player in team.roster)
        if alike > limit or len(team.roster) > row.competition.settings["max_players"]:
            raise Refusal(f"That would bring back {back}, and the roster no longer has room for him.")
