"""The models and the rules' Team say the same thing. This reads one from the other, both ways."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from league.core.books import as_text, from_text, to_json
from league.core.prepared import Prepared
from league.core.verify import differences
from league.dreadball import models
from league.season.models import Team as TeamRow
from rules.dreadball import sequence
from rules.dreadball.grants import Grant, Turn
from rules.dreadball.team import Advancement, Gain, Player, StaffMember, Team

HOLDINGS = ("cash", "cards", "cards_value", "dice", "dice_value")
PLAIN = [field.name for field in fields(Player) if field.name not in ("id", "abilities", "advancements")]


OF_AN_ADVANCEMENT = ("rank", "table", "face", "name", "ability", "stat", "replaces", "armour")


def _whole(rosters: QuerySet[models.Roster]) -> QuerySet[models.Roster, Any]:
    """One query, with a row for each advancement of each player."""
    return rosters.order_by(
        "pk", "players__number", "players__id", "players__advancements__rank"
    ).values_list(
        *("pk", as_text("staff"), as_text("grants"), *HOLDINGS),
        *(as_text("players__uuid"), as_text("players__abilities")),
        *(f"players__{name}" for name in PLAIN),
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
        staff=from_text(staff, list[StaffMember]),
        grants=from_text(grants, list[Grant]),
        **dict(zip(HOLDINGS, holdings, strict=True)),
    )
    end = start + 2 + len(PLAIN)
    for id, its in groupby(rows, key=itemgetter(start)):
        theirs = list(its)
        plain = dict(zip(PLAIN, theirs[0][start + 2 : end], strict=True))
        if id and plain["status"] != models.teams.UNDONE:
            player = Player(
                id=UUID(id),
                abilities=tuple(json.loads(theirs[0][start + 1])),
                advancements=tuple(_advancement(*each[end:]) for each in theirs if each[end]),
                **plain,
            )
            team.players[player.id] = player
    return team


def _advancement(
    rank: int, table: str, face: int, name: str, ability: str, stat: str, replaces: str, armour: int | None
) -> Advancement:
    gain = Gain(name=name, ability=ability, stat=stat, replaces=replaces, armour=armour)
    return Advancement(rank=rank, table=table, face=face, gain=gain)


def bring_into_line(row: TeamRow, team: Team, shown: Team) -> None:
    """`shown` is what the models say now."""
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
    return differences(row, vars(row) | vars(present(row)), vars(team) | _summary(team), members="players")


def _summary(team: Team) -> dict[str, int | str]:
    step = sequence.due(team)
    return {
        "ranking": team.ranking,
        "due": sequence.TO_DO[step] if step else "",
        "spare_cash": team.cash if team.granted(Turn) and not step else 0,
    }
