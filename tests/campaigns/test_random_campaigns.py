from collections import Counter
from random import Random

import pytest

from campaigns.actions import armies, battle_reports, battles, handicap, log
from campaigns.demo import made_up_report, made_up_turn
from campaigns.journal.book import folded
from campaigns.models import Battle
from campaigns.queries.logs import field_of
from league.core.journal.verify import verify
from rules.grunt import taps
from rules.grunt.army import LevelUp
from rules.grunt.settings import KIT, RANKS
from rules.refusal import Refusal

pytestmark = pytest.mark.slow

HOSTS = ("comets", "dogs", "kings")
MUST_HAPPEN = ("report_battle", "record_tap", "take_level", "recruit", "undo_step", "reopen_report")


def next_move(grunt, slug, rng):
    army, now, luck = grunt.army(slug), grunt.now(slug), rng.random()
    last = Battle.of(army).last()
    if now.in_battle:
        return in_battle(Battle.of(army).get(uuid=now.in_battle), rng)
    if luck < 0.12 and (step := army.actions.filter(is_step=True, is_live=True).last()):
        return armies.undo_step, {"army": army, "step": step}
    if luck < 0.2 and last:
        return battle_reports.reopen_report, {"battle": last}
    if not now.units:
        return armies.muster_army, {"army": army}
    if now.grants and isinstance(grant := now.grants[0], LevelUp):
        return armies.take_level, {
            "army": army,
            "unit": grant.unit,
            "level": grant.level,
            "bonus": rng.randint(0, 3),
        }
    if now.grants:
        return armies.cash_cards, {"army": army}
    return rng.choices(
        [
            (armies.recruit, {"army": army, "rank": rng.choice(RANKS)}),
            (armies.buy_kit, {"army": army, "thing": rng.choice(list(KIT))}),
            (armies.promote_general, {"army": army, "unit": rng.choice(list(now.units))}),
            (armies.adjust_money, {"army": army, "change": rng.randint(-9, 9), "reason": "At random"}),
            (battles.challenge, {"home": army, "away": grunt.army(rng.choice(HOSTS)), "at_once": True}),
        ],
        [4, 1, 1, 1, 4],
    )[0]


def in_battle(battle, rng):
    side, seen = rng.choice(["home", "away"]), {"battle": battle, "seen": battle.version}
    tap = rng.choice(
        [made_up_turn(field_of(battle), rng)[0], taps.NextTurn(), taps.Purchase(side=side, thing="card")]
    )
    return rng.choices(
        [
            (log.record_tap, {"battle": battle, "tap": tap}),
            (log.undo_tap, {"battle": battle}),
            (
                log.reinforce,
                {"battle": battle, "side": side, "rank": rng.choice(RANKS), "is_bought": rng.random() < 0.7},
            ),
            (handicap.agree_to_ranks, {"battle": battle}),
            (handicap.add_higher_rank, {"battle": battle, "rank": "Soldier"}),
            (battles.call_off, {"battle": battle}),
            (battle_reports.report_battle, seen | {"report": made_up_report(field_of(battle), rng)}),
        ],
        [4, 1, 2, 1, 1, 0.3, 4],
    )[0]


@pytest.mark.parametrize(("seed", "grunts"), [(1, "gone"), (2, "made_up"), (3, "uncounted")])
def test_a_random_campaign_keeps_every_rule(new_grunt, seed, grunts):
    grunt, rng, done = new_grunt(seed=seed, grunts=grunts, starting_money=10), Random(seed), Counter()
    for number in range(160):
        slug = rng.choice(HOSTS)
        act, arguments = next_move(grunt, slug, rng)
        caller = grunt.by(rng.choice([slug, "organiser", "organiser"]), key=str(number))
        try:
            recorded = act(caller, **arguments)
        except Refusal:
            continue
        done.update(each.verb for each in recorded)
        if recorded and rng.random() < 0.3:
            assert act(caller, **arguments) == recorded
        for row in map(grunt.army, HOSTS):
            army = folded(row)
            counted = [unit for unit in army.living if grunts != "uncounted" or unit.rank != "Grunt"]
            fought = Battle.of(row).filter(status="over").count()
            assert (
                row.worth
                == sum(unit.attack + unit.defense + unit.hit_points for unit in counted) + 10 * fought
            )
            assert army.money >= 0
            assert all(
                (unit.points, unit.level, unit.worth) == (0, 1, 6)
                for unit in army.units.values()
                if unit.rank == "Grunt"
            )
            assert sum(unit.rank == "Leader" for unit in army.living) <= 1
        if number % 10 == 0:
            assert verify(grunt.campaign) == []
    assert min(done[verb] for verb in MUST_HAPPEN) >= 1, done
