"""The standing cast, in a campaign. Every rolled stat is 3, so each army is worth 21 * 9 + 25 * 6 = 339."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

from campaigns.actions import armies, battle_reports, battles, log
from campaigns.models import Army
from campaigns.queries.army_state import read_army
from campaigns.queries.campaign import Campaign
from league.core.journal.write import Caller
from rules.grunt import muster
from rules.grunt.report import Account, Report, Tally
from tests.club import account, browser
from tests.factories import ArmyFactory, CompetitionFactory
from tests.forms import form_in, opened


class GruntClub:
    def __init__(self, slug="war", *, teams=("comets", "dogs", "kings"), seed=1, **settings):
        self.rng = Random(seed)
        organiser = account("organiser", may_create_leagues=True)
        self.campaign = CompetitionFactory(organiser=organiser, game="grunt", slug=slug, settings=settings)
        for name in teams:
            self.found(name)
            armies.muster_army(self.by(name), army=self.army(name), faces=[3] * 63)

    @property
    def competition(self):
        return self.campaign

    def found(self, name):
        self.campaign.refresh_from_db()
        ArmyFactory(competition=self.campaign, coach=account(name))

    def by(self, username="organiser", key=""):
        self.campaign.refresh_from_db()
        return Caller(account(username), self.campaign, key, self.rng)

    def url(self, path=""):
        return f"/campaigns/{self.campaign.slug}/{path}"

    def army(self, slug):
        return Army.objects.get(competition=self.campaign, slug=slug)

    def now(self, slug):
        return read_army(self.army(slug))

    def unit(self, slug, name):
        return next(unit.id for unit in self.now(slug).units.values() if unit.name == name)

    def units(self, slug, *names):
        return tuple(self.unit(slug, name) for name in names)

    def grunts(self, slug):
        """How many are Infantry, and how many Archers."""
        types = Counter(unit.type for unit in self.now(slug).living if unit.is_grunt)
        return types["Infantry"], types["Archer"]

    def train(self, slug, archers):
        """That many of its Grunts are to be Archers."""
        grunts = [unit for unit in self.now(slug).living if unit.is_grunt]
        types = muster.with_archers(grunts, archers)
        units = [replace(muster.description_of(unit), is_archer=types[unit.id]) for unit in grunts]
        self.step(slug, armies.describe_units, units=units)

    def name(self, slug, unit, **description):
        described = muster.description_of(self.now(slug).units[self.unit(slug, unit)])
        self.step(slug, armies.describe_units, units=[replace(described, **description)])

    def step(self, slug, act, by=None, **what):
        return act(self.by(by or slug), army=self.army(slug), **what)

    def undo(self, slug):
        self.step(
            slug, armies.undo_step, step=self.army(slug).actions.filter(is_step=True, is_live=True).last()
        )

    def battle(self):
        return self.campaign.battles.latest("id")

    def set_up(self, home="comets", away="dogs"):
        battles.challenge(self.by(), home=self.army(home), away=self.army(away), at_once=True)
        return self.battle()

    def tap(self, tap, by="comets"):
        return log.record_tap(self.by(by), battle=self.battle(), tap=tap)[0].summary

    def report(
        self, battle=None, *, ending="agreed", winner="home", turns=5, home=None, away=None, by="organiser"
    ):
        battle = battle or self.battle()
        accounts = {"home": Account(**home or {}), "away": Account(**away or {})}
        report = Report(ending=ending, winner=winner, turns=turns, accounts=accounts)
        battle_reports.report_battle(self.by(by), battle=battle, report=report, seen=battle.version)

    def fight(self, home="comets", away="dogs", **boxes):
        """Sets up a battle, and reports it on its page. An underscore stands for a box's hyphen."""
        battle = self.set_up(home, away)
        form = opened(browser("organiser"), battle.url("report"))
        assert _typed(form, {"ending": "agreed:home", "turns": 5} | boxes).save().status_code == 302
        return self.battle()

    def correct_on_its_page(self, battle, **boxes):
        """Gives the preview."""
        shown = _typed(opened(browser("organiser"), battle.url("correct")), boxes).save()
        assert form_in(shown).type(why="A slip").save(apply="yes").status_code == 302
        return shown.context["preview"]

    def false_kill(self):
        """General 1 of Comets reaches level 2 on three kills, and then fights another battle."""
        general, first = self.unit("comets", "General 1"), self.set_up()
        dead = self.units("dogs", "Grunt 23", "Grunt 24", "Grunt 25")
        self.report(home={"tallies": {general: Tally(kills=(3, 0, 0, 0))}}, away={"fallen": dead})
        self.step("comets", armies.take_level, unit=general, level=2, bonus=0)
        self.report(self.set_up("comets", "kings"))
        return first

    def change(self, battle, *, home=None, away=None, **changes):
        """A correction to its report."""
        battle.refresh_from_db()
        was = battle.report.accounts
        accounts = {"home": replace(was["home"], **home or {}), "away": replace(was["away"], **away or {})}
        report = replace(battle.report, accounts=accounts, **changes)
        return battle_reports.correction_of(
            battle, partial(battle_reports.replace_report, battle=battle, report=report, seen=battle.version)
        )

    def withdrawal(self, battle):
        battle.refresh_from_db()
        return battle_reports.correction_of(
            battle, partial(battle_reports.withdraw_report, battle=battle, seen=battle.version)
        )

    def table(self):
        return [
            (line.position, army.slug, line.wins, line.worth)
            for army, line in Campaign(self.by().competition).table
        ]


def _typed(form, boxes):
    names = {name.replace("-", "_"): name for name in form.boxes}
    return form.type(**{names[name.replace("-", "_")]: value for name, value in boxes.items()})
