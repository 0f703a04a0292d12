"""A made-up campaign. The chances here only make it lively; they are no guide to play."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from typing import Any

from django.utils import timezone

from campaigns.actions import armies as steps
from campaigns.actions import battle_reports, battles, log
from campaigns.actions.chapters import write_chapter
from campaigns.actions.turns import shift_kingdoms
from campaigns.journal.book import folded
from campaigns.models import Army, Battle
from campaigns.models.chapters import Spot
from campaigns.queries.campaign import Campaign
from campaigns.queries.logs import field_of
from campaigns.queries.shifts import Shift, seated
from league.core.competitions.demo import made_up_coach, made_up_name
from league.core.journal.write import Caller
from league.core.models import COLOURS
from league.core.system.folders import SEEDS
from rules.grunt import muster, taps
from rules.grunt.army import LevelUp
from rules.grunt.field import Field
from rules.grunt.report import AGREED, CASTLE, SURRENDER, Report
from rules.grunt.settings import GENERAL, GRUNT, SOLDIER
from rules.refusal import Refusal
from rules.results import SIDES, other


def play(caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
    made_up = tomllib.loads((SEEDS / "grunt" / "demo.toml").read_text("utf-8"))
    for n in range(teams):
        _found(caller, n, made_up)
    write_chapter(caller, **made_up["prologue"], spot=Spot())
    for number in range(1, rounds + 1):
        for n, battle in enumerate(_shift(caller)):
            # The latest turn that was fought out is sure to have a conquest.
            _fight(caller, _set_up(caller, battle), made_up["notes"], must_conquer=(number, n) == (rounds, 0))
        yield number
    # Of an even number, one stays away so that another has to rest.
    first, *others = _shift(
        caller, absent=teams > 2 and teams % 2 == 0, day=timezone.localdate() + timedelta(7)
    )
    first = _set_up(caller, first)
    for tap in made_up_turn(field_of(first), caller.rng):
        log.record_tap(caller, battle=first, tap=tap)
    for battle in others[:-1]:
        _set_up(caller, battle)
    if rounds:
        write_chapter(caller, **made_up["latest"], spot=Spot(rounds + 1))


def _shift(caller: Caller, *, absent: int = 0, day: date | None = None) -> list[Battle]:
    shift = Shift(Campaign(caller.competition))
    present = list(shift.armies.values())
    pairs, resting = seated(shift.draft(present[: len(present) - absent]))
    shift_kingdoms(caller, number=shift.number, pairs=pairs, resting=resting, day=day)
    return list(caller.competition.battles.filter(turn__number=shift.number))


def _set_up(caller: Caller, battle: Battle) -> Battle:
    battles.accept_challenge(caller, battle=battle)
    return caller.competition.battles.get(pk=battle.pk)


def _found(caller: Caller, n: int, names: Mapping[str, Any]) -> None:
    name = " ".join(made_up_name(n, names["colours"], names["hosts"]))
    steps.found_army(
        caller,
        name=name,
        kingdom="".join(made_up_name(n, names["kingdom_starts"], names["kingdom_ends"])),
        colour=COLOURS[n % len(COLOURS)],
        is_mine=False,
        coach_label=made_up_coach(n),
    )
    army = Army.objects.get(competition=caller.competition, name=name)
    steps.muster_army(caller, army=army)
    officers = iter(caller.rng.sample(names["officers"], len(names["officers"])))
    units = [
        replace(
            muster.description_of(unit),
            name=next(officers, unit.name) if not unit.is_grunt else unit.name,
            is_archer=caller.rng.random() < 0.3,
        )
        for unit in folded(army).living
    ]
    steps.describe_units(caller, army=army, units=units)


def made_up_turn(field: Field, rng: Random) -> list[taps.Tap]:
    """Plays one turn on the field, and gives its taps."""
    played: list[taps.Tap] = []
    for side in rng.choices(SIDES, k=3):
        ours, theirs = field.living(side), field.living(other(side))
        if len(ours) < 4 or len(theirs) < 4:
            break
        # The best units lead the charge, against whoever is weakest.
        attacker = max(rng.choices(ours, k=4), key=lambda each: each.unit.attack + each.left)
        target = min(rng.choices(theirs, k=2), key=lambda each: each.left)
        is_shot = attacker.unit.is_archer
        rolls = tuple(rng.randint(1, 6) for _ in range(1 if is_shot else 2))
        played.append(
            taps.Attack(attacker=attacker.unit.id, target=target.unit.id, rolls=rolls, is_shot=is_shot)
        )
        field.play(played[-1])
    for tap in (taps.CardMoney(side=rng.choice(SIDES), amount=rng.randint(4, 9)), taps.NextTurn()):
        field.play(tap)
        played.append(tap)
    return played


def made_up_report(field: Field, rng: Random) -> Report:
    for _ in range(rng.randint(3, 6)):
        made_up_turn(field, rng)
    report = field.report()
    home, away = (len(report.accounts[side].fallen) for side in SIDES)
    winner = SIDES[home > away]
    if home == away or not field.living(winner):
        return report
    report.accounts[winner] = replace(report.accounts[winner], unused_cards=rng.randint(0, 4))
    return replace(report, winner=winner, ending=rng.choice([CASTLE, SURRENDER, AGREED]))


def _fight(caller: Caller, battle: Battle, notes: Mapping[str, list[str]], *, must_conquer: bool) -> None:
    rng = caller.rng
    report = made_up_report(field_of(battle), rng)
    if must_conquer:
        report = replace(report, ending=CASTLE, winner=report.winner or "home")
    battle_reports.report_battle(caller, battle=battle, report=report, seen=battle.version)
    battle.winner = report.winner or ""
    for side, row in battle.armies.items():
        if must_conquer or rng.random() < 0.2:
            battle_reports.write_note(
                caller, battle=battle, army=row, note=rng.choice(notes[battle.verdict(side)])
            )
    for row in battle.armies.values():
        army = folded(row)
        for grant in army.grants:
            if isinstance(grant, LevelUp):
                steps.take_level(
                    caller, army=row, unit=grant.unit, level=grant.level, bonus=rng.choice([0, 0, 1, 2])
                )
            else:
                steps.cash_cards(caller, army=row)
        if not army.leader and (generals := [unit for unit in army.living if unit.rank == GENERAL]):
            steps.promote_general(caller, army=row, unit=generals[0].id)
        for rank in (rng.choice([GENERAL, SOLDIER]), SOLDIER, SOLDIER, GRUNT):
            with suppress(Refusal):
                steps.recruit(caller, army=row, rank=rank)
