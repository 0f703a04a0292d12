"""A tap early in a battle between the largest armies, and at the end of the longest log."""

import sys
import time
from random import Random
from statistics import median

from django.db import transaction
from django.db.models import F

from campaigns.actions import armies
from campaigns.queries.logs import field_of
from league.core.journal.scoresheets import MOST_TAPS
from league.core.journal.stored_json import to_json
from league.core.models import Action, AppRoll, Competition, Tap
from rules.grunt import taps
from rules.grunt.army import MOST_UNITS
from rules.results import SIDES
from tests.bench import timing
from tests.campaigns.club import GruntClub
from tests.club import browser

TURN = 50


def battle(units=MOST_UNITS, ends=(50, MOST_TAPS), stretch=25):
    """Each figure is the mean of the `stretch` taps before an end, since some of them save a checkpoint."""
    print(f"Fighting with {units} units a side…", file=sys.stderr)
    with transaction.atomic():
        grunt = GruntClub("long-war", teams=("comets", "dogs"), grunt_price=0)
        for name in ("comets", "dogs"):
            for left in range(units - 46, 0, -100):
                grunt.step(name, armies.recruit, rank="Grunt", count=min(left, 100))
        fight = Fight(grunt.set_up())
        early, late = (fight.measure(end, stretch) for end in ends)
        transaction.set_rollback(True)
    figures = [
        {"name": name, "times as long": late[name] / early[name], "L at first": early[name], "L": late[name]}
        for name in early
    ]
    yield timing.Target(f"Tap {ends[1]:,} of a battle, against tap {ends[0]}", {"times as long": 2}, figures)


def _cpu(do):
    """Seconds of the processor, which other programs disturb less than they do the clock."""
    start = time.process_time()
    do()
    return time.process_time() - start


class Fight:
    def __init__(self, battle):
        self.battle, self.phone, self.rng = battle, browser("comets"), Random(1)
        self.field, self.made = field_of(battle), 0

    def next_tap(self):
        """Mostly feeble blows, so that hundreds are wounded and both armies last."""
        self.made += 1
        if self.made % TURN == 1:
            tap = taps.NextTurn()
        else:
            attacker, target = (self.rng.choice(self.field.living(side)).unit.id for side in SIDES)
            rolls = tuple(self.rng.choices((1, 1, 1, 2), k=2))
            tap = taps.Attack(attacker=attacker, target=target, rolls=rolls)
        self.field.play(tap)
        return tap

    def send(self, tap=None):
        """With no tap, it is an undo."""
        data = {"do": "next-turn" if tap else "undo", "form_key": self.rng.random()}
        if isinstance(tap, taps.Attack):
            data |= {"do": "melee:{}{}".format(*tap.rolls), "unit": tap.attacker, "target": tap.target}
        answer = self.phone.post(self.battle.url("tap"), data, headers={"Touchline-Queue": "1"})
        assert answer.status_code == 204, answer.text

    def look(self):
        assert self.phone.get(self.battle.url("field")).status_code == 200

    def skip_to(self, end):
        """Stores all that those taps would have, without the wait. The last is a real one."""
        if numbers := range(self.made + 1, end):
            competition, battle = self.battle.competition, self.battle
            sheet, _ = competition.scoresheets.get_or_create(subject=battle.uuid)
            Tap.objects.bulk_create(
                Tap(scoresheet=sheet, number=n, data=to_json(self.next_tap())) for n in numbers
            )
            done = {"competition": competition, "actor": battle.home.coach, "subject": battle.uuid}
            Action.objects.bulk_create(
                Action(**done, verb="record_tap", request_key=n, place=n, is_minor=True) for n in numbers
            )
            AppRoll.objects.bulk_create(
                AppRoll(entrant=battle.home, match=battle.uuid, purpose="attack", subject=n) for n in numbers
            )
            Competition.objects.filter(pk=competition.pk).update(version=F("version") + len(numbers))
        self.send(self.next_tap())
        self.look()

    def measure(self, end, stretch):
        self.skip_to(end - stretch)
        made, spent, loops = [self.next_tap() for _ in range(stretch)], {}, []
        for name, each_tap in (("a tap", made), ("an undo", [None] * stretch)):
            runs = [
                (_cpu(lambda tap=tap: self.send(tap)), _cpu(self.look), _cpu(timing.loop)) for tap in each_tap
            ]
            sending, looking, loop = zip(*runs, strict=True)
            spent |= {name: sum(sending), f"{name}, and the page after it": sum(sending + looking)}
            loops += loop
        for tap in made:
            self.send(tap)
        return {name: total / stretch / median(loops) for name, total in spent.items()}
