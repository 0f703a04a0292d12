"""Gives a league its own copy of the game data."""

from collections.abc import Collection

from league.core.competitions.game_data import copy_content
from league.core.models import Competition
from league.dreadball.actions import planting
from league.dreadball.models import Ability, FreeAgentFace, Mvp, Position, Staff, TableFace, TeamType
from league.dreadball.models.content import SEASONS
from league.dreadball.queries import seeds
from rules import words


def plant(league: Competition) -> None:
    """A new league has the rulebook's content, and the ready team types of every later season."""
    if league.previous:
        kinds = [Ability, Staff, TeamType, Position, Mvp, TableFace, FreeAgentFace]
        copy_content(kinds, of=league.previous, to=league)
    else:
        plant_book(league)


def plant_book(league: Competition) -> None:
    book = seeds.of_pack(seeds.RULEBOOK)
    abilities = planting.abilities(league, (each["key"] for each in book["abilities"]))
    types = _plant_ready_types(league, [seeds.RULEBOOK, *SEASONS])
    plant_mvps(league, seeds.RULEBOOK)
    win_over(league, types)
    TableFace.objects.bulk_create(
        TableFace(
            competition=league,
            table=table,
            face=face,
            ability=abilities.get(gives),
            other="" if gives in abilities else gives,
        )
        for table, faces in book["tables"].items()
        for face, gives in enumerate(faces, start=1)
    )
    positions = {
        (of, name): id for of, name, id in league.positions.values_list("team_type__name", "name", "id")
    }
    FreeAgentFace.objects.bulk_create(
        FreeAgentFace(competition=league, face=face, position_id=positions[team_type, name])
        for face, (team_type, name) in enumerate(book["free_agents"], start=1)
    )


def plant_team_types(league: Competition, pack: str) -> None:
    """Here and below, whatever the league has of the same name stays, and the seed is passed over."""
    win_over(league, _plant_ready_types(league, [pack]))


def plant_mvps(league: Competition, pack: str) -> None:
    had = planting.by_name(league.mvps.all())
    new = [each for each in seeds.of_pack(pack)["mvps"] if each["name"].casefold() not in had]
    planting.mvps(league, new, pack=pack, as_printed=True)


def plant_staff(league: Competition, pack: str) -> None:
    planting.staff(league, (key for key, (its, _) in seeds.staff().items() if its == pack))


def _plant_ready_types(league: Competition, packs: Collection[str]) -> list[TeamType]:
    had = planting.by_name(league.team_types.filter(is_placeholder=False))
    new = [
        (each.pack, each.team_type)
        for name, each in seeds.team_types().items()
        if each.pack in packs and each.is_ready and name.casefold() not in had
    ]
    return planting.team_types(league, new, as_printed=True)


def win_over(league: Competition, types: list[TeamType]) -> None:
    """An MVP whose loyalty the organiser has changed keeps that."""
    label = Mvp.label_of("only_for")
    for row in types:
        seed = seeds.team_types().get(row.name)
        for name in seed.wins_over if seed else ():
            mvp = planting.by_name(league.mvps.exclude(as_printed=None)).get(name.casefold())
            if not (mvp and mvp.as_printed):
                continue
            had = sorted(each.printed_name for each in mvp.only_for.all())
            if had and words.listed(had) == mvp.as_printed.get(label):
                mvp.only_for.add(row)
                mvp.as_printed[label] = words.listed(sorted([*had, row.name]))
                mvp.save(update_fields=["as_printed"])
