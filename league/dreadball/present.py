"""The models and the rules' Team say the same thing. This reads one from the other, both ways."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from league.core.books import from_json, to_json
from league.core.prepared import Prepared
from league.core.verify import differences
from league.dreadball import models
from league.season.models import Team as TeamRow
from rules.dreadball import sequence
from rules.dreadball.grants import Grant, Turn
from rules.dreadball.team import Advancement, Gain, Player, StaffMember, Team

HOLDINGS = ("cash", "cards", "cards_value", "dice", "dice_value")
PLAIN = [field.name for field in fields(Player) if field.name not in ("id", "abilities", "advancements")]


OF_AN_ADVANCEMENT = ("rank", "table", "face", *(field.name for field in fields(Gain)))


def _whole(rosters: QuerySet[models.Roster]) -> QuerySet[models.Roster, Any]:
    """One query, with a row for each advancement of each player."""
    return rosters.order_by(
        "pk", "players__number", "players__id", "players__advancements__rank"
    ).values_list(
        *("pk", "staff", "grants", *HOLDINGS),
        *(f"players__{name}" for name in ("uuid", "abilities", *PLAIN)),
        *(f"players__advancements__{name}" for name in OF_AN_ADVANCEMENT),
    )


_ONE = Prepared(lambda id: _whole(models.Roster.objects.filter(pk=id)))


def present(row: TeamRow | models.Roster) -> Team:
    return _team(list(_ONE.values(row.pk)))


def all_present(rows: Sequence[TeamRow]) -> dict[int, Team]:
    found = _whole(models.Roster.objects.filter(team__in=rows))
    return {id: _team(list(its)) for id, its in groupby(found, key=itemgetter(0))}


def _team(rows: Sequence[Sequence[Any]]) -> Team:
    _, staff, grants, *holdings = rows[0][: (start := 3 + len(HOLDINGS))]
    team = Team(
        staff=from_json(staff, list[StaffMember]),
        grants=from_json(grants, list[Grant]),
        **dict(zip(HOLDINGS, holdings, strict=True)),
    )
    for id, abilities, *rest in (each[start:] for each in rows):
        plain = dict(zip(PLAIN, rest, strict=False))
        if id and plain["status"] != models.teams.UNDONE:
            if id not in team.players:
                team.players[id] = Player(id=id, abilities=tuple(abilities), **plain)
            taken = dict(zip(OF_AN_ADVANCEMENT, rest[len(PLAIN) :], strict=True))
            if rank := taken.pop("rank"):
                table, face = taken.pop("table"), taken.pop("face")
                team.players[id].advancements += (
                    Advancement(rank=rank, table=table, face=face, gain=Gain(**taken)),
                )
    return team


def bring_into_line(row: TeamRow, team: Team) -> None:
    holdings = {name: getattr(team, name) for name in HOLDINGS}
    models.Roster.objects.filter(pk=row.pk).update(
        **holdings, staff=to_json(team.staff, list[StaffMember]), grants=to_json(team.grants, list[Grant])
    )
    TeamRow.objects.filter(pk=row.pk).update(**_summary(team))

    shown = present(row).players
    stale = [id for id, each in shown.items() if each != team.players.get(id)]
    if stale:
        # Off the roster first, so that two players can swap shirts under the unique constraint.
        models.Player.objects.filter(uuid__in=stale).update(status=models.teams.UNDONE)
        models.Advancement.objects.filter(player__uuid__in=stale).delete()
    keys = dict(models.Player.objects.filter(roster=row.pk).values_list("uuid", "pk"))
    for id, player in team.players.items():
        if id in stale or id not in shown:
            saved = models.Player(
                pk=keys.get(id),
                roster_id=row.pk,
                uuid=id,
                abilities=list(player.abilities),
                **{name: getattr(player, name) for name in PLAIN},
            )
            saved.save()
            for each in player.advancements:
                saved.advancements.create(
                    rank=each.rank, table=each.table, face=each.face, **asdict(each.gain)
                )


def disagreements(row: TeamRow, team: Team) -> Iterator[str]:
    """`team` is the fold of the book."""
    return differences(row, vars(row) | vars(present(row)), vars(team) | _summary(team), members="players")


def _summary(team: Team) -> dict[str, int | str]:
    step = sequence.due(team)
    return {
        "ranking": team.ranking,
        "due": sequence.TO_DO[step] if step else "",
        "spare_cash": team.cash if team.granted(Turn) and not step else 0,
    }
