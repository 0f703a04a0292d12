"""The models and the rules' Team say the same thing. This reads one from the other, both ways."""

from collections.abc import Iterator
from dataclasses import asdict, fields

from league.core.books import from_json, to_json
from league.core.verify import differences
from league.dreadball import models
from league.season.models import Team as TeamRow
from rules.dreadball import sequence
from rules.dreadball.grants import Grant, Turn
from rules.dreadball.team import Advancement, Gain, Player, StaffMember, Team

HOLDINGS = ("cash", "cards", "cards_value", "dice", "dice_value")
PLAIN = [field.name for field in fields(Player) if field.name not in ("id", "abilities", "advancements")]


def present(roster: models.Roster) -> Team:
    rows = roster.players.exclude(status=models.teams.UNDONE).prefetch_related("advancements")
    return Team(
        players={row.uuid: _player(row) for row in rows},
        staff=from_json(roster.staff, list[StaffMember]),
        grants=from_json(roster.grants, list[Grant]),
        **{name: getattr(roster, name) for name in HOLDINGS},
    )


def bring_into_line(row: TeamRow, team: Team) -> None:
    holdings = {name: getattr(team, name) for name in HOLDINGS}
    models.Roster.objects.filter(pk=row.pk).update(
        **holdings, staff=to_json(team.staff, list[StaffMember]), grants=to_json(team.grants, list[Grant])
    )
    TeamRow.objects.filter(pk=row.pk).update(**_summary(team))

    rows = {
        each.uuid: each
        for each in models.Player.objects.filter(roster=row.pk).prefetch_related("advancements")
    }
    stale = [id for id, each in rows.items() if _player(each) != team.players.get(id)]
    # Off the roster first, so that two players can swap shirts under the unique constraint.
    models.Player.objects.filter(uuid__in=stale).update(status=models.teams.UNDONE)
    models.Advancement.objects.filter(player__uuid__in=stale).delete()
    for id, player in team.players.items():
        if id in stale or id not in rows:
            saved = models.Player(
                pk=rows[id].pk if id in rows else None,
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
    return differences(
        row, vars(row) | vars(present(row.roster)), vars(team) | _summary(team), members="players"
    )


def _summary(team: Team) -> dict[str, int | str]:
    step = sequence.due(team)
    return {
        "ranking": team.ranking,
        "due": sequence.TO_DO[step] if step else "",
        "spare_cash": team.cash if team.granted(Turn) and not step else 0,
    }


def _player(row: models.Player) -> Player:
    advancements = tuple(
        Advancement(
            rank=each.rank,
            table=each.table,
            face=each.face,
            gain=Gain(**{field.name: getattr(each, field.name) for field in fields(Gain)}),
        )
        for each in row.advancements.all()
    )
    return Player(
        id=row.uuid,
        abilities=tuple(row.abilities),
        advancements=advancements,
        **{name: getattr(row, name) for name in PLAIN},
    )
