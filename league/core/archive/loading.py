"""Loading an archive: all of it, as a competition of its own, or none."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import UUID

import pydantic
from django.db import DataError, IntegrityError, OperationalError, models, transaction

from league.core.archive import file
from league.core.archive.columns import Move
from league.core.archive.file import Damaged
from league.core.archive.parts import Table, Unsound, checks_of, tables_of
from league.core.archive.upgrades import Season
from league.core.competitions.creating import require_free_slug
from league.core.game.interface import GAMES, game_of
from league.core.journal.action import action, even_after_the_end
from league.core.journal.verify import verify
from league.core.journal.write import Caller, NotAllowed, Write
from league.core.models import Action, Competition, Picture, Site, User
from league.core.text import free_slug
from league.core.writing.markdown import with_pictures_moved
from rules.refusal import Refusal

ROOT = Competition._meta.label_lower
NEWER = "If a newer Touchline wrote it, ask the site admin to upgrade this one."
# The end of a UUID. Its start orders it, and stands for it in the subject of a roll.
FRESH_BITS = 62


def load_archive(
    user: User | None, data: bytes, *, slug: str = "", request_key: str = "", limit: int = file.UNPACKED_LIMIT
) -> Competition:
    """Gives its latest season, which takes the `slug`. No user is the command line."""
    if user and not user.can_create_leagues:
        raise NotAllowed("The site admin decides who may start leagues and campaigns. Ask them.")
    seasons = file.read(data, limit=limit)
    with transaction.atomic():
        Site.lock()
        if request_key and (first_time := Action.objects.filter(actor=user, request_key=request_key).last()):
            return first_time.competition
        taken = set(Competition.objects.values_list("slug", flat=True))
        require_free_slug(slug, taken=taken)
        move, mask = None, secrets.randbits(FRESH_BITS)
        pictures = _pictures_moved(seasons, mask)
        for season in seasons:
            move = Move(_competition(season, move), move, mask=mask, pictures=pictures)
            competition = move.competition
            _load(season, move, slug=slug if season is seasons[-1] else "", taken=taken | {slug})
            taken.add(competition.slug)
            _check(competition)
            if user:
                competition.memberships.create(user=user, is_organiser=True)
            arrive(Caller(user, competition, request_key, is_site=user is None))
        return Competition.objects.get(pk=competition.pk)


@action("arrive")
@even_after_the_end
def arrive(write: Write) -> None:
    write.require_organiser()
    told = f"Loaded {write.competition} from an archive. All that comes before is as the archive told it."
    write.record(f"{told} {game_of(write.competition).events.arrived(write)}".strip())


def _pictures_moved(seasons: list[Season], mask: int) -> dict[str, str]:
    """A UUID that is not one is refused later, with its row."""
    moved = {}
    for row in (row for season in seasons for row in season.get(Picture._meta.label_lower, [])):
        with suppress(ValueError):
            old = UUID(str(row.get("uuid")))
            moved[str(old)] = str(UUID(int=old.int ^ mask))
    return moved


def _competition(season: Season, earlier: Move | None) -> Competition:
    """As much of it as is needed to read the rest."""
    if len(rows := season.get(ROOT, [])) != 1 or not isinstance(game := rows[0].get("game"), str):
        raise Damaged("it does not say what it is an archive of")
    if game not in GAMES:
        raise Refusal(f"That archive is of a game that this site does not have, “{game[:40]}”. {NEWER}")
    if earlier and earlier.competition.game != game:
        raise Damaged("its seasons are of different games")
    # An event can have settings that a league lacks.
    is_event = rows[0].get("is_event") is True
    return Competition(game=game, is_event=is_event, previous=earlier.competition if earlier else None)


def _load(season: Season, move: Move, *, slug: str, taken: set[str]) -> None:
    competition, tables = move.competition, tables_of(game_of(move.competition))
    for name, rows in season.items():
        if name not in tables:
            raise Refusal(f"That archive has a table that this site does not know, “{name[:40]}”. {NEWER}")
        if rows and (unknown := set(rows[0]) - {tables[name].key, *tables[name].columns}):
            raise Refusal(f"In that archive, {name} has an unknown column, “{min(unknown)[:40]}”. {NEWER}")
    vars(competition).update(_values(tables[ROOT], season[ROOT][0], 1, move, late=False))
    if slug or competition.slug in taken:
        competition.slug = slug or free_slug(competition.slug, taken=taken, fallback="league")
    made: dict[str, list[models.Model]] = {ROOT: [competition]}
    with _saving(ROOT):
        competition.save_base(raw=True, force_insert=True)
    for name, table in tables.items():
        if name != ROOT:
            made[name] = _insert(table, season.get(name, []), move)
    for name, table in tables.items():
        _link(table, season.get(name, []), made[name], move)


def _insert(table: Table, rows: list[dict[str, Any]], move: Move) -> list[models.Model]:
    model, own = table.model, {"competition": move.competition} if "competition" in table.fields else {}
    made = [model(**own, **_values(table, row, n, move, late=False)) for n, row in enumerate(rows, start=1)]
    with _saving(table.name):
        # A raw save leaves a parent's row and a timestamp as they are.
        if model._meta.parents or any(getattr(each, "auto_now_add", False) for each in table.fields.values()):
            for each in made:
                each.save_base(raw=True, force_insert=True)
        else:
            model._default_manager.bulk_create(made, batch_size=500)
    if table.key:
        keys = [row.get(table.key) for row in rows]
        if any(type(key) is not int for key in keys) or len(set(keys)) < len(keys):
            raise Damaged(f"the rows of {table.name} do not each have their own {table.key}")
        move.keys[model] = {row[table.key]: each.pk for row, each in zip(rows, made, strict=True)}
    return made


def _link(table: Table, rows: list[dict[str, Any]], made: list[models.Model], move: Move) -> None:
    """Fills in the columns that had to wait for every row."""
    many = {each.attname: each for each in table.fields.values() if each.many_to_many}
    links: dict[str, list[Any]] = {name: [] for name in many}
    with _saving(table.name):
        for number, (row, each) in enumerate(zip(rows, made, strict=True), start=1):
            values = _values(table, row, number, move, late=True)
            for name, field in many.items():
                ends = f"{field.m2m_field_name()}_id", f"{field.m2m_reverse_field_name()}_id"
                pairs = (zip(ends, (each.pk, other), strict=True) for other in values.pop(name, ()))
                links[name] += [field.remote_field.through(**dict(pair)) for pair in pairs]
            if changed := {name: value for name, value in values.items() if value != getattr(each, name)}:
                vars(each).update(changed)
                table.model._default_manager.filter(pk=each.pk).update(**changed)
        for name, field in many.items():
            field.remote_field.through.objects.bulk_create(links[name], batch_size=500)


def _values(table: Table, row: dict[str, Any], number: int, move: Move, *, late: bool) -> dict[str, Any]:
    """A field that is newer than the archive is left to its default."""
    values = {}
    for name, column in table.columns.items():
        if column.is_late != late:
            continue
        field = table.fields[name]
        try:
            if row.get(name) is not None:
                values[field.attname] = column.unpack(row[name], row, move)
                if isinstance(field, models.TextField):
                    values[field.attname] = with_pictures_moved(values[field.attname], move.pictures)
            elif name in row and field.null:
                values[field.attname] = None
            elif name in row or not (field.has_default() or field.blank or field.null):
                raise ValueError("it is missing")
        except (ValueError, Refusal) as error:
            why = _told(error) if isinstance(error, pydantic.ValidationError) else str(error)
            where = f"“{name}” in row {number} of {table.name}"
            raise Damaged(f"{where} is wrong ({why[:200].rstrip('.')})") from error
    return values


def _told(error: pydantic.ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")


@contextmanager
def _saving(name: str) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError) as error:
        raise Damaged(f"the rows of {name} repeat or contradict each other") from error


def _check(loaded: Competition) -> None:
    """Reads it as its pages will, and adds what an older archive lacks."""
    competition = Competition.objects.get(pk=loaded.pk)
    try:
        if faults := verify(competition):
            raise Unsound(faults[0])
        for check in checks_of(game_of(competition)):
            check(competition)
        game_of(competition).format.catch_up(competition)
    except Unsound as error:
        raise Damaged(f"its parts disagree ({str(error)[:300]})") from error
    except OperationalError:
        raise
    except Exception as error:
        # The rules take what is stored on trust, so there is no telling how they fail on what is not so.
        logging.getLogger(__name__).info("An archive could not be read through.", exc_info=True)
        raise Damaged(f"its parts do not fit together ({error!r:.200})") from error
