"""Reading the rules' Team from the models, which hold a saved copy of it."""

import json
from collections.abc import Sequence
from dataclasses import fields
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from league.core.journal.stored_json import as_text, from_text
from league.core.models import Entrant
from league.dreadball import models
from league.season.models import Team as TeamRow
from rules.dreadball.grants import Grant
from rules.dreadball.team import Advancement, Gain, Player, StaffMember, Team

HOLDINGS = ("cash", "cards", "cards_value", "dice", "dice_value")
PLAIN = [field.name for field in fields(Player) if field.name not in ("id", "abilities", "advancements")]


OF_AN_ADVANCEMENT = ("rank", "table", "face", "name", "ability", "stat", "replaces", "armour")

# One query, with a row for each advancement of each player. It is slow to build, so each use filters this.
WHOLE = models.Roster.objects.order_by(
    "pk", "players__number", "players__id", "players__advancements__rank"
).values_list(
    *("pk", as_text("staff"), as_text("grants"), *HOLDINGS),
    *(as_text("players__uuid"), as_text("players__abilities")),
    *(f"players__{name}" for name in PLAIN),
    *(f"players__advancements__{name}" for name in OF_AN_ADVANCEMENT),
)


def read_team(row: Entrant | models.Roster) -> Team:
    return _team(list(WHOLE.filter(pk=row.pk)))


def read_teams(rows: Sequence[TeamRow]) -> dict[int, Team]:
    found = WHOLE.filter(team__in=rows)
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
