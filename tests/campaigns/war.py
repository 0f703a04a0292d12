"""The standing cast, in a campaign. Every rolled stat is 3, so each army is worth 21 * 9 + 25 * 6 = 339."""

from dataclasses import replace
from functools import partial
from random import Random

from campaigns.actions import armies, battles, log
from campaigns.campaign import Campaign
from campaigns.models import Army
from campaigns.present import present
from league.core.actions import create_competition
from league.core.write import Caller
from rules.grunt.report import Account, Report, Tally
from tests.club import account


class War:
    def __init__(self, slug="war", *, hosts=("comets", "dogs", "kings"), seed=1, **settings):
        self.rng = Random(seed)
        self.campaign = create_competition(
            account("organiser", may_create_leagues=True),
            game="grunt",
            name=slug.title(),
            slug=slug,
            settings={key: str(value) for key, value in settings.items()},
        )
        for name in hosts:
            self.found(name)
            armies.muster_army(self.by(name), army=self.army(name), faces=[3] * 63)

    def found(self, name):
        self.campaign.memberships.get_or_create(user=account(name))
        armies.found_army(self.by(name), name=name.title(), colour="moss")

    def by(self, username="organiser", key=""):
        self.campaign.refresh_from_db()
        return Caller(account(username), self.campaign, key, self.rng)

    def url(self, path=""):
        return f"/campaigns/{self.campaign.slug}/{path}"

    def army(self, slug):
        return Army.objects.get(competition=self.campaign, slug=slug)

    def now(self, slug):
        return present(self.army(slug))

    def unit(self, slug, name):
        return next(unit.id for unit in self.now(slug).units.values() if unit.name == name)

    def units(self, slug, *names):
        return tuple(self.unit(slug, name) for name in names)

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
        battles.report_battle(self.by(by), battle=battle, report=report, seen=battle.version)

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
        return battles.correction_of(
            battle, partial(battles.replace_report, battle=battle, report=report, seen=battle.version)
        )

    def withdrawal(self, battle):
        battle.refresh_from_db()
        return battles.correction_of(
            battle, partial(battles.withdraw_report, battle=battle, seen=battle.version)
        )

    def table(self):
        return [
            (line.position, army.slug, line.wins, line.worth)
            for army, line in Campaign(self.by().competition).table
        ]
