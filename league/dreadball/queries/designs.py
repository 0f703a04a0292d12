"""A design is a whole team type as it is typed: a rules `TeamType` whose abilities are names, not keys."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.text import slugify

from league.core.journal.stored_json import from_json
from league.core.models import Competition
from league.dreadball.models import Proposal
from league.dreadball.queries import seeds
from league.dreadball.queries.content import staff_from
from league.dreadball.queries.seasons import switched_on
from rules import words
from rules.dreadball.content import STATS, Position, Staff, TeamType

FIGURES = {
    "move": "Move",
    **{stat: stat.capitalize() for stat in (*STATS, "armour")},
    "cost": "Cost in mc",
    "starts_with": "Starts with",
    "limit": "Limit",
}


def spelling(name: str) -> str:
    """The same whatever its capitals and apostrophes."""
    return slugify(name, allow_unicode=True) or name


def design_of(proposal: Proposal) -> TeamType:
    return from_json(proposal.design, TeamType)


def seeded(name: str) -> seeds.SeededType | None:
    return next((each for its, each in seeds.team_types().items() if spelling(its) == spelling(name)), None)


def design_from(seed: seeds.SeededType) -> TeamType:
    positions = tuple(
        replace(each, abilities=tuple(seeds.abilities()[key][1]["name"] for key in each.abilities))
        for each in seed.team_type.positions
    )
    return replace(seed.team_type, positions=positions)


def types_lacking(league: Competition, *, in_any_season: bool = False) -> list[seeds.SeededType]:
    """The books' team types that the league does not have, from the seasons that it plays."""
    rows = list(league.team_types.filter(is_placeholder=False))
    had = {spelling(name) for row in rows for name in (row.name, row.printed_name)}
    packs = {each.pack for each in switched_on(rows)}
    return [
        each
        for name, each in seeds.team_types().items()
        if spelling(name) not in had and (in_any_season or (each.pack in packs and not each.is_ready))
    ]


def known_abilities(league: Competition) -> dict[str, tuple[str, str]]:
    """The key and name of each that the league or the seeds have, by its spelling."""
    known = {spelling(seed["name"]): (key, seed["name"]) for key, (_, seed) in seeds.abilities().items()}
    return known | {spelling(name): (key, name) for key, name in league.abilities.values_list("key", "name")}


def known_staff(league: Competition) -> dict[str, Staff]:
    own = {row.key: staff_from(row) for row in league.staff.all()}
    names = {each.name.casefold() for each in own.values()}
    return {key: each for key, (_, each) in seeds.staff().items() if each.name.casefold() not in names} | own


def tell_position(position: Position) -> str:
    stats = ", ".join(f"{FIGURES[stat]} {getattr(position, stat)}+" for stat in (*STATS, "armour"))
    role = "" if position.role in position.name else f" ({position.role})"
    return (
        f"{position.name}{role}: Move {position.move}, {stats}, {position.cost}mc, "
        f"{position.starts_with} up to {position.limit}{''.join(f', {each}' for each in position.abilities)}."
    )


def changes(was: TeamType, now: TeamType) -> list[str]:
    return list(_changes(was, now))


def _changes(was: TeamType, now: TeamType) -> Iterator[str]:
    for label, a, b in (
        ("name", was.name, now.name),
        ("cards", was.cards, now.cards),
        ("coaching dice", was.dice, now.dice),
        ("staff", *(words.listed(sorted(one.name for one in each.staff)) or "none" for each in (was, now))),
    ):
        if a != b:
            yield f"{label} from {a} to {b}"
    before, after = ({each.name: each for each in its.positions} for its in (was, now))
    yield from (f"no {name}" for name in before if name not in after)
    for name, position in after.items():
        if name not in before:
            yield f"a new {name}"
            continue
        for field, label in {"role": "role", **FIGURES, "abilities": "abilities"}.items():
            a, b = (_figure(each, field) for each in (before[name], position))
            if a != b:
                yield f"{name}: {label} from {a} to {b}"


def _figure(position: Position, field: str) -> str:
    if field == "abilities":
        return words.listed(sorted(position.abilities)) or "none"
    return f"{getattr(position, field)}{'+' * (field in (*STATS, 'armour'))}"
