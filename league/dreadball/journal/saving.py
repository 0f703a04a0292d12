"""Saving a team's fold to the models, and checking that the two agree."""

from collections.abc import Iterator
from dataclasses import asdict

from league.core.journal.books import live_entries
from league.core.journal.stored_json import to_json
from league.core.journal.verify import differences
from league.core.models import Entrant
from league.dreadball import models
from league.dreadball.queries.team_state import HOLDINGS, PLAIN, read_team
from league.season.models import Team as TeamRow
from rules.dreadball import sequence
from rules.dreadball.entries import MvpHired
from rules.dreadball.grants import Grant, Turn
from rules.dreadball.team import StaffMember, Team


def save_team(row: Entrant, team: Team) -> None:
    shown = read_team(row)
    if any(getattr(team, name) != getattr(shown, name) for name in (*HOLDINGS, "staff", "grants")):
        models.Roster.objects.filter(pk=row.pk).update(
            **{name: getattr(team, name) for name in HOLDINGS},
            staff=to_json(team.staff, list[StaffMember]),
            grants=to_json(team.grants, list[Grant]),
        )
    TeamRow.objects.filter(pk=row.pk).update(**_summary(team))
    was, now = shown.players, team.players
    changed = [each for id, each in now.items() if each != was.get(id)]
    # Off the roster first, so that two players can swap shirts under the unique constraint.
    if moved := [
        id
        for id, each in was.items()
        if id not in now or (each.number, each.status) != (now[id].number, now[id].status)
    ]:
        models.Player.objects.filter(uuid__in=moved).update(status=models.teams.UNDONE)
    saved = models.Player.objects.bulk_create(
        [
            models.Player(
                roster_id=row.pk,
                uuid=each.id,
                abilities=list(each.abilities),
                **{name: getattr(each, name) for name in PLAIN},
            )
            for each in changed
        ],
        update_conflicts=True,
        unique_fields=["uuid"],
        update_fields=["abilities", *PLAIN],
    )
    advanced = [
        (saved_row, player)
        for saved_row, player in zip(saved, changed, strict=True)
        if player.id not in was or was[player.id].advancements != player.advancements
    ]
    if advanced:
        models.Advancement.objects.filter(player__in=[each.pk for each, _ in advanced]).delete()
        models.Advancement.objects.bulk_create(
            models.Advancement(
                player=saved_row, rank=each.rank, table=each.table, face=each.face, **asdict(each.gain)
            )
            for saved_row, player in advanced
            for each in player.advancements
        )


def disagreements(row: TeamRow, team: Team) -> Iterator[str]:
    """`team` is the fold of the book."""
    return differences(row, vars(row) | vars(read_team(row)), vars(team) | _summary(team), members="players")


def unpaid_lots(team: TeamRow) -> Iterator[str]:
    """Lots are plain rows, so `verify` holds their prices against the book."""
    paid = [
        (each.data["from_bonus"], each.data["from_cash"])
        for each in live_entries(team).filter(kind=MvpHired.kind)
    ]
    won = models.Lot.objects.filter(buyer=team).values_list("from_bonus", "from_cash")
    if sorted(paid) != sorted(won):
        yield f"{team}: its lots cost {sorted(won)} in bonus and cash, and the book says {sorted(paid)}"


def _summary(team: Team) -> dict[str, int | str]:
    step = sequence.due(team)
    return {
        "ranking": team.ranking,
        "due": sequence.TO_DO[step] if step else "",
        "spare_cash": team.cash if team.granted(Turn) and not step else 0,
    }
