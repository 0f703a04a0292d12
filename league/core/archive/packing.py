"""Writing a competition's archive."""

from collections import defaultdict
from itertools import count
from typing import Any

from django.db.models import Q

from league.core.archive import file
from league.core.archive.columns import Move
from league.core.archive.parts import Table, tables_of
from league.core.archive.upgrades import Season
from league.core.game.interface import game_of
from league.core.journal.write import Caller, NotAllowed
from league.core.models import Action, Competition, Entrant, Membership, User
from league.core.system.locks import snapshot
from rules.refusal import Refusal


@snapshot()
def archive_of(caller: Caller) -> bytes:
    """With its earlier seasons, as far back as this person organises them."""
    if not caller.is_organiser:
        raise NotAllowed("Only an organiser can do that.")
    if not caller.competition.is_listed:
        raise Refusal("A one-off match has no archive.")
    seasons, move = [], None
    chain = [Competition.objects.get(pk=caller.competition.pk)]
    while chain[0].previous_id:
        earlier = Competition.objects.get(pk=chain[0].previous_id)
        if not Caller(caller.user, earlier, is_site=caller.is_site).is_organiser:
            break
        chain.insert(0, earlier)
    names, usernames = _people(chain)
    for competition in chain:
        move = Move(competition, move, names, usernames)
        seasons.append(_season(move))
    return file.write(seasons)


def _people(chain: list[Competition]) -> tuple[dict[int, str], dict[str, str]]:
    """Those with no name are numbered afresh. Release 0.1.0 put their usernames in the history."""
    people = User.objects.filter(
        Q(pk__in=Action.objects.filter(competition__in=chain).values("actor"))
        | Q(pk__in=Entrant.objects.filter(competition__in=chain).values("coach"))
        | Q(pk__in=Membership.objects.filter(competition__in=chain).values("user"))
    ).order_by("pk")
    numbers = count(1)
    names = {each.pk: each.name or f"Member {next(numbers)}" for each in people}
    usernames = {each.username: names[each.pk] for each in people if each.username not in names.values()}
    return names, usernames | {str(each): names[each.pk] for each in people if not each.name}


def _season(move: Move) -> Season:
    tables = tables_of(game_of(move.competition)).values()
    rows = {table.name: list(table.rows_of(move.competition).values()) for table in tables}
    for table in tables:
        key = table.model._meta.pk
        old = [row[key.attname] for row in rows[table.name]]
        if table.key and table.key in table.columns:
            move.keys[table.model] = {each: table.columns[table.key].pack(each, {}, move) for each in old}
        else:
            # Numbered afresh, so that the file says nothing of the rest of the site.
            move.keys[table.model] = {each: number for number, each in enumerate(old, start=1)}
    return {table.name: _packed(table, rows[table.name], move) for table in tables}


def _packed(table: Table, rows: list[dict[str, Any]], move: Move) -> list[dict[str, Any]]:
    for field in (table.fields[name] for name in table.columns if table.fields[name].many_to_many):
        ours, theirs, linked = field.m2m_field_name(), field.m2m_reverse_field_name(), defaultdict(list)
        links = field.remote_field.through.objects.filter(**{f"{ours}__in": table.rows_of(move.competition)})
        for one, other in links.order_by("pk").values_list(ours, theirs):
            linked[one].append(other)
        for row in rows:
            row[field.attname] = linked[row[table.model._meta.pk.attname]]
    columns = [(name, table.fields[name].attname, column) for name, column in table.columns.items()]
    return [
        ({"id": move.key(table.model, row["id"])} if table.key == "id" else {})
        | {
            name: None if row[its] is None else column.pack(row[its], row, move)
            for name, its, column in columns
        }
        for row in rows
    ]
