"""Adding game data to a league, a whole kind at a time, since every new league gets a hundred rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, TypeVar

from league.core.models import Competition
from league.core.text import free_slug
from league.dreadball.models import Ability, Content, Mvp, Position, Staff, TeamType
from league.dreadball.models.content import LOYALTIES
from league.dreadball.queries import seeds
from rules.dreadball import content as rules
from rules.dreadball.advancement import CHOICES

C = TypeVar("C", bound=Content)
# A row that is not saved yet, and the rows that each of its many-to-many fields is to hold.
Linked = tuple[C, dict[str, list[Any]]]


def by_name(rows: Iterable[C]) -> dict[str, C]:
    """Under each name in small letters, and under the name that it was seeded with, if that has changed."""
    rows = list(rows)
    printed = {row.printed_name.casefold(): row for row in rows if row.as_printed}
    return printed | {row.name.casefold(): row for row in rows}


def save_all(made: Sequence[Linked[C]], *, as_printed: bool) -> None:
    """They are all of one kind."""
    if not made:
        return
    kind = type(made[0][0])
    for row, links in made if as_printed else ():
        row.as_printed = row.facts(links)
    kind._default_manager.bulk_create(row for row, _ in made)
    for field in kind._meta.many_to_many:
        through: Any = field.remote_field.through
        ends = f"{field.m2m_field_name()}_id", f"{field.m2m_reverse_field_name()}_id"
        through.objects.bulk_create(
            through(**dict(zip(ends, (row.pk, other.pk), strict=True)))
            for row, links in made
            for other in dict.fromkeys(links[field.name])
        )


def abilities(league: Competition, keys: Iterable[str]) -> dict[str, Ability]:
    """The league's ability for each key. One that it lacks, by key and by name, is added from the seeds."""
    rows = list(league.abilities.all())
    by_key, named, found = {row.key: row for row in rows}, by_name(rows), {}
    new = []
    for key in dict.fromkeys(keys):
        if key in by_key:
            found[key] = by_key[key]
            continue
        pack, seed = seeds.abilities()[key]
        if (row := named.get(seed["name"].casefold())) is None:
            row = _ability(league, pack, seed)
            new.append((row, seed))
        found[key] = row
    # One that replaces another waits for the other to be saved.
    Ability.objects.bulk_create(row for row, seed in new if "replaces" not in seed)
    for row, seed in new:
        if "replaces" in seed:
            row.replaces = (by_key | found)[seed["replaces"]]
            row.as_printed = row.facts()
            row.save()
    return found


def free_ability_key(name: str, *, taken: Iterable[str]) -> str:
    """Never one that the advancement tables or the seeds give another meaning."""
    return free_slug(name, taken={*taken, *rules.STATS, *CHOICES, *seeds.abilities()}, fallback="own")


def _ability(league: Competition, pack: str, seed: seeds.Seed) -> Ability:
    row = Ability(
        competition=league, pack=pack, key=seed["key"], name=seed["name"], armour=seed.get("armour")
    )
    row.roles = list(seed.get("roles", rules.ROLES))
    row.summary = seeds.summary_of(pack, seed)
    # Where only the name is known, writing down the rest is no departure from the book.
    row.as_printed = row.facts() if "summary" in seed else {"name": row.name}
    return row


def staff(league: Competition, keys: Iterable[str]) -> dict[str, Staff]:
    """The league's staff for each key. One that it lacks is added from the seeds, and is not for sale."""
    if not (keys := list(dict.fromkeys(keys))):
        return {}
    rows = list(league.staff.all())
    found, named = {row.key: row for row in rows}, by_name(rows)
    for key in keys:
        if key not in found:
            pack, seed = seeds.staff()[key]
            found[key] = named.get(seed.name.casefold()) or Staff(
                competition=league, pack=pack, is_retired=True, **asdict(seed)
            )
    save_all([(found[key], {}) for key in keys if found[key].pk is None], as_printed=True)
    return {key: found[key] for key in keys}


def team_types(
    league: Competition, wanted: Sequence[tuple[str, rules.TeamType]], *, as_printed: bool
) -> list[TeamType]:
    """Each comes with its pack. Its abilities and staff are the league's own or the seeds', by their keys."""
    born_with = abilities(
        league, (key for _, each in wanted for position in each.positions for key in position.abilities)
    )
    coaches = staff(league, (member.key for _, each in wanted for member in each.staff))
    types: list[Linked[TeamType]] = []
    positions: list[Linked[Position]] = []
    for pack, each in wanted:
        figures = {name: value for name, value in vars(each).items() if name not in ("positions", "staff")}
        row = TeamType(competition=league, pack=pack, **figures)
        types.append((row, {"staff": [coaches[member.key] for member in each.staff]}))
        for position in each.positions:
            figures = asdict(position)
            links = {"abilities": [born_with[key] for key in figures.pop("abilities")]}
            positions.append((Position(competition=league, pack=pack, team_type=row, **figures), links))
    with in_place_of_placeholders(league, [row for row, _ in types]):
        save_all(types, as_printed=as_printed)
    save_all(positions, as_printed=as_printed)
    return [row for row, _ in types]


def mvps(league: Competition, wanted: Sequence[seeds.Seed], *, pack: str, as_printed: bool) -> None:
    """Each seed names its abilities by their keys, and its loyalties by the names of team types."""
    born_with = abilities(league, (key for each in wanted for key in each.get("abilities", ())))
    types = _types_called(
        league, [name for each in wanted for field in LOYALTIES for name in each.get(field, ())]
    )
    made: list[Linked[Mvp]] = []
    for each in wanted:
        figures = dict(each)
        links: dict[str, list[Any]] = {
            field: [types[name.casefold()] for name in figures.pop(field, ())] for field in LOYALTIES
        }
        links["abilities"] = [born_with[key] for key in figures.pop("abilities", ())]
        made.append((Mvp(competition=league, pack=pack, **figures), links))
    save_all(made, as_printed=as_printed)


def _types_called(league: Competition, names: Sequence[str]) -> Mapping[str, TeamType]:
    """Each that the league lacks gets a placeholder, or an MVP who plays only for it would play for any."""
    types = by_name(league.team_types.all())
    absent = {
        name.casefold(): TeamType(
            competition=league, name=name, cards=0, dice=0, is_retired=True, is_placeholder=True
        )
        for name in names
        if name.casefold() not in types
    }
    TeamType.objects.bulk_create(absent.values())
    return types | absent


@contextmanager
def in_place_of_placeholders(league: Competition, rows: Sequence[TeamType]) -> Iterator[None]:
    """Around the saving of team types. Each takes over the loyalties of any placeholder of its name."""
    called = {row.name.casefold(): row for row in rows}
    loyal: list[tuple[Any, TeamType]] = []
    for placeholder in league.team_types.filter(is_placeholder=True):
        if row := called.get(placeholder.name.casefold()):
            loyal += [
                (getattr(mvp, field), row)
                for field in LOYALTIES
                for mvp in league.mvps.filter(**{field: placeholder})
            ]
            placeholder.delete()
    yield
    for loyalty, row in loyal:
        loyalty.add(row)
