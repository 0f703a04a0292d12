"""Copying team types and MVPs from another of an organiser's leagues."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from league.core.journal.action import action
from league.core.journal.write import Caller, Write
from league.core.models import Competition
from league.core.text import free_slug
from league.dreadball.actions import planting
from league.dreadball.actions.offers import follow_the_rules
from league.dreadball.actions.seeds import win_over
from league.dreadball.actions.team_types import why_not_called
from league.dreadball.models import Ability, Mvp, Staff, TeamType
from league.dreadball.models.content import LOYALTIES, STAT_FIELDS
from league.dreadball.queries import seeds
from league.dreadball.queries.content import settings_of, staff_from, team_type_of
from league.dreadball.queries.designs import spelling
from rules import words
from rules.dreadball import starters
from rules.refusal import Refusal


def sources(caller: Caller) -> QuerySet[Competition]:
    """The other DreadBall leagues and events that this person organises."""
    theirs = Competition.objects.filter(
        game=caller.competition.game,
        is_listed=True,
        memberships__user=caller.user.pk if caller.user else 0,
        memberships__is_organiser=True,
    )
    return theirs.exclude(pk=caller.competition.pk).order_by("-id")


@action("copy_content")
def copy_content(write: Write, *, source: str, team_types: Collection[int], mvps: Collection[int]) -> None:
    """`source` is a slug, and the rest are ids there. Nothing that this league has is changed."""
    write.require_organiser()
    league, other = write.competition, sources(write).filter(slug=source).first()
    if other is None:
        raise Refusal("You can copy only from another DreadBall league that you organise.")
    types = list(other.team_types.filter(pk__in=team_types, is_retired=False))
    stars = list(other.mvps.filter(pk__in=mvps, is_retired=False))
    if len(types) + len(stars) != len({*team_types}) + len({*mvps}):
        raise Refusal(f"Some of those are no longer offered in {other}.")
    if not (types or stars):
        raise Refusal("Tick at least one team type or MVP.")
    had = {spelling(name) for name in league.mvps.values_list("name", flat=True)}
    kept = [each for each in types if why_not_called(league, each.name)]
    kept_mvps = [each for each in stars if spelling(each.name) in had]
    types, stars = (
        [each for each in types if each not in kept],
        [each for each in stars if each not in kept_mvps],
    )
    namesakes = f"This league keeps its own {words.listed([*kept, *kept_mvps])}." * bool(kept or kept_mvps)
    if not (types or stars):
        raise Refusal(f"Nothing was copied. {namesakes}")
    _copy_types(league, other, types)
    _copy_mvps(league, stars)
    # This history may be read by people who cannot know of a members-only league.
    called = other if other.is_public else "another league"
    write.record(f"Copied {words.listed([*types, *stars])} from {called}. {namesakes}".strip())
    if stars:
        follow_the_rules(write)


def _copy_types(league: Competition, other: Competition, rows: list[TeamType]) -> None:
    theirs, wanted, faults = {each.key: each for each in other.abilities.all()}, [], []
    for row in rows:
        design = team_type_of(row)
        positions = tuple(
            replace(each, abilities=_keys(league, map(theirs.__getitem__, each.abilities)))
            for each in design.positions
            if not each.is_retired
        )
        design = replace(
            design,
            positions=positions,
            staff=tuple(staff_from(_staff(league, each)) for each in row.staff.all()),
        )
        faults += [
            f"{row}: {each}" for each in starters.faults(design, settings_of(league), at_any_worth=True)
        ]
        wanted.append((row.pack, design))
    if faults:
        raise Refusal(" ".join(faults))
    win_over(league, planting.team_types(league, wanted, as_printed=False))


def _copy_mvps(league: Competition, rows: list[Mvp]) -> None:
    here = planting.by_name(league.team_types.all())

    def called(row: TeamType) -> str:
        """One that the other league renamed is still the same team type."""
        return row.name if row.name.casefold() in here else row.printed_name

    wanted: list[dict[str, Any]] = [
        {name: getattr(row, name) for name in ("name", "cost", *STAT_FIELDS)}
        | {field: [called(each) for each in getattr(row, field).all()] for field in LOYALTIES}
        | {"abilities": _keys(league, row.abilities.all())}
        for row in rows
    ]
    planting.mvps(league, wanted, pack="", as_printed=False)


def _keys(league: Competition, abilities: Iterable[Ability]) -> tuple[str, ...]:
    return tuple(_ability(league, each).key for each in abilities)


def _ability(league: Competition, theirs: Ability) -> Ability:
    """This league's of the same name, or from the same seed, or else a copy."""
    ours = list(league.abilities.all())
    same = [each for each in ours if spelling(each.name) == spelling(theirs.name)]
    same += [each for each in ours if each.key == theirs.key and each.as_printed and theirs.as_printed]
    if same:
        league.abilities.filter(pk=same[0].pk).update(is_retired=False)
        return same[0]
    # The odds know an ability by its key, so a seeded one keeps that.
    taken = [each.key for each in ours]
    is_seeded = theirs.key in seeds.abilities() and theirs.key not in taken
    key = theirs.key if is_seeded else planting.free_ability_key(theirs.name, taken=taken)
    figures = {
        name: getattr(theirs, name) for name in ("name", "summary", "roles", "armour", "pack", "as_printed")
    }
    copy = league.abilities.create(key=key, **figures)
    if theirs.replaces:
        copy.replaces = _ability(league, theirs.replaces)
        copy.save(update_fields=["replaces"])
    return copy


def _staff(league: Competition, theirs: Staff) -> Staff:
    """This league's of the same name, or else a copy that is not for sale."""
    ours = list(league.staff.all())
    if same := planting.by_name(ours).get(theirs.name.casefold()):
        return same
    key = free_slug(theirs.name, taken=[each.key for each in ours], fallback="own")
    figures = {name: getattr(theirs, name) for name in ("name", "cost", "limit", "pack", "as_printed")}
    return league.staff.create(key=key, is_retired=True, **figures)
