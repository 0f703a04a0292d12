from dataclasses import replace

import pytest

from rules.grunt import taps
from rules.grunt.battle_events import passages
from rules.grunt.field import Field
from rules.grunt.handicap import Force
from tests.rules.grunt.game import SETTINGS, unit

GENERAL, LEADER, GRUNTS = unit("General", 9, 9, 9), unit("Leader", 1, 1, 1), [unit() for _ in range(3)]
FIELD = Field(
    {
        "home": Force(name="Greyvale", worth=0, money=0, units=(GENERAL,)),
        "away": Force(name="Ashfell", worth=0, money=0, units=(LEADER, *GRUNTS)),
    },
    SETTINGS,
    [
        *(taps.Wounds(unit=each.id, change=2) for each in GRUNTS[:2]),
        taps.NextTurn(),
        taps.City(side="home", how="taken"),
        taps.NextTurn(),
        # It is the reply that kills.
        taps.Attack(attacker=LEADER.id, target=GENERAL.id, rolls=(1, 6)),
    ],
)


def with_fallen(*units):
    report = FIELD.report()
    theirs = replace(report.accounts["away"], fallen=tuple(each.id for each in units))
    return replace(report, accounts=report.accounts | {"away": theirs})


@pytest.mark.parametrize("report", [FIELD.report(), with_fallen(LEADER, *GRUNTS[1:])])
def test_the_log_is_told_turn_by_turn_whichever_grunts_the_report_names(report):
    (passage,) = passages(FIELD, report)
    assert [(each.when, each.side, each.text) for each in passage.events] == [
        ("1", "away", "Ashfell lose 2 Grunts"),
        ("2", "home", "Greyvale take a city"),
        ("3", "home", "General kills Leader"),
    ]


@pytest.mark.parametrize("report", [with_fallen(*GRUNTS[:2]), replace(FIELD.report(), turns=2)])
def test_a_log_that_the_report_contradicts_is_not_told(report):
    assert passages(FIELD, report) == []
