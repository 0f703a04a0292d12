"""Two campaigns are played move for move, but for one wrong report. Its correction must make them one."""

from collections import Counter
from random import Random

import pytest

from campaigns.actions import armies, battle_reports, log
from campaigns.forms.report import ReportForm
from campaigns.journal.book import BOOKS
from campaigns.journal.spoils import spoils_of
from campaigns.queries import disputes
from campaigns.queries.campaign import Campaign
from campaigns.queries.logs import field_of
from campaigns.queries.tasks import tasks
from league.core.corrections import appeals
from rules.grunt.army import LevelUp
from tests.club import correct, set_rules, undo_correction
from tests.sheets.importing import exports

pytestmark = pytest.mark.slow

HOSTS = ("comets", "dogs", "kings")
WAYS = ("gone", "made_up", "uncounted")
RANKED = ("Leader", "General", "Soldier")
SMALL_ARMIES = {"new_army": "2 3 12", "starting_money": "12"}
BATTLES = 5


def any_settings(rng):
    return {
        "grunt_stats": f"{rng.randint(1, 3)} 2 {rng.randint(1, 3)}",
        "soldier_dice": rng.choice(["4 4 6", "6 6 6"]),
        "soldier_points": f"{rng.randint(1, 2)} 2 2 3",
        "level_points": rng.choice(["3 7 12", "2 4 6"]),
        "hit_points_bonus": str(rng.randint(2, 5)),
        "battle_worth": str(rng.randint(0, 20)),
        "city_income": str(rng.randint(1, 2)),
        "card_money": str(rng.randint(1, 3)),
        "grunt_price": str(rng.randint(1, 3)),
        "table_order": rng.choice(["wins,castles,worth", "worth,wins,castles"]),
    }


class Twins:
    """Each move is one that both can make, so that none rests on how they differ."""

    def __init__(self, new_grunt, rng, **settings):
        self.rng, self.won, self.castles = rng, Counter(), Counter()
        self.right, self.wrong = self.both = [
            new_grunt(slug, teams=(), **settings) for slug in ("right", "wrong")
        ]
        for grunt in self.both:
            for slug in HOSTS:
                grunt.found(slug)
                grunt.step(slug, armies.muster_army, faces=[3] * 18)
                grunt.train(slug, 5)

    def alive(self, slug, *ranks):
        first, second = ({u.name for u in grunt.now(slug).living if u.rank in ranks} for grunt in self.both)
        return sorted(first & second)

    def story(self, sides):
        """What a commander would type, with units by name."""
        rng, winner = self.rng, self.rng.choice(list(sides))
        # A surrender gives points to every survivor.
        is_alike = all(
            len(self.alive(sides[winner], *RANKED)) == ranked(grunt, sides[winner]) for grunt in self.both
        )
        how = rng.choice(["castle", "agreed", *["surrender"] * is_alike])
        boxes = {
            "ending": f"{how}:{winner}",
            "turns": rng.randint(3, 6),
            f"{winner}-unused_cards": rng.randint(0, 2),
        }
        for side, enemy in (("home", "away"), ("away", "home")):
            counts = map(min, *(grunt.grunts(sides[enemy]) for grunt in self.both))
            lost = [rng.randint(0, min(4, max(0, most - 1))) for most in counts]
            boxes |= {f"{enemy}-infantry-grunts": lost[0], f"{enemy}-archer-grunts": lost[1]}
            if names := self.alive(sides[side], *RANKED):
                boxes[sides[side], rng.choice(names), 0] = rng.randint(0, sum(lost))
                boxes[sides[side], rng.choice(names), "fell"] = rng.choice(["on", ""])
        return boxes

    def fight(self, *, is_misreported):
        sides = dict(zip(("home", "away"), self.rng.sample(HOSTS, 2), strict=True))
        truth, joins = self.story(sides), self.rng.random() < 0.4
        for grunt, boxes in zip(
            self.both, [truth, self.story(sides) if is_misreported else truth], strict=True
        ):
            battle = grunt.set_up(*sides.values())
            if joins:
                log.reinforce(
                    grunt.by(), battle=battle, side="home", rank="Grunt", is_bought=False, is_archer=True
                )
            report = read(grunt, grunt.battle(), boxes, field_of(battle).report())
            battle_reports.report_battle(
                grunt.by(sides["home"]), battle=battle, report=report, seen=grunt.battle().version
            )
        how, _, winner = truth["ending"].partition(":")
        self.won[sides[winner]] += 1
        self.castles[sides[winner]] += how == "castle"
        self.answer(sides["away"])
        for slug in sides.values():
            self.settle(slug)
            self.spend(slug)
        return self.wrong.battle(), truth

    def answer(self, slug):
        grunt, battle = self.wrong, self.wrong.battle()
        if self.rng.random() < 0.5:
            battle_reports.confirm_report(grunt.by(slug), battle=battle, seen=battle.version)
        else:
            report = grunt.campaign.actions.get(subject=battle.uuid, verb=disputes.REPORT)
            appeals.ask_for_correction(grunt.by(slug), entrant=grunt.army(slug), step=report, reason="Not so")

    def settle(self, slug):
        for grunt in self.both:
            for grant in grunt.now(slug).grants:
                if isinstance(grant, LevelUp):
                    grunt.step(slug, armies.take_level, unit=grant.unit, level=grant.level, bonus=2)
                else:
                    grunt.step(slug, armies.cash_cards)

    def spend(self, slug):
        count = self.rng.randint(1, 2)
        price = count * self.right.by().competition.settings["grunt_price"]
        if self.rng.random() < 0.5 and all(grunt.army(slug).money >= price for grunt in self.both):
            for grunt in self.both:
                grunt.step(slug, armies.recruit, rank="Grunt", count=count)
        fresh = min(sum(u.is_grunt and not u.battles for u in grunt.now(slug).living) for grunt in self.both)
        more = self.rng.randint(0, fresh)
        for grunt in self.both:
            grunt.train(slug, grunt.grunts(slug)[1] + more)


def ranked(grunt, slug):
    return sum(not unit.is_grunt for unit in grunt.now(slug).living)


def read(grunt, battle, boxes, draft):
    data = {
        key if isinstance(key, str) else f"{grunt.unit(*key[:2]).hex[:10]}-{key[2]}": value
        for key, value in boxes.items()
    }
    form = ReportForm(
        data | {"seen": 0}, forces=battle.forces, settings=battle.settings, draft=draft, initial={}
    )
    assert form.is_valid(), form.errors
    return form.report()


def sheets(grunt):
    """A Grunt's name is only its number, in the order that the app came to hear of it."""
    return Counter(
        (name, *(row | {"name": ""} if row.get("rank") == "Grunt" else row).values())
        for name, rows in exports(grunt.campaign).items()
        for row in rows
    )


def everything(grunt):
    campaign = Campaign(grunt.by().competition)
    return (
        exports(grunt.campaign),
        [grunt.now(slug) for slug in HOSTS],
        [(each.report, each.home_agrees, each.away_agrees) for each in grunt.campaign.battles.all()],
        sorted(appeals.open_appeals(grunt.campaign).values_list("action__subject", "entrant")),
        [tasks(grunt.by(slug), campaign) for slug in HOSTS],
    )


def earlier_battles(grunt):
    fought = [
        (
            each.told,
            each.report,
            each.worths,
            each.forces,
            each.handicap,
            spoils_of(each, side, BOOKS.steps(army)),
        )
        for each in grunt.campaign.battles.all()
        for side, army in each.armies.items()
    ]
    return fought, [grunt.now(slug) for slug in HOSTS]


def wins_and_castles(grunt):
    table = Campaign(grunt.by().competition).table
    return Counter({a.slug: line.wins for a, line in table}), Counter(
        {a.slug: line.castles for a, line in table}
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_corrected_campaign_ends_as_one_that_was_reported_rightly(new_grunt, seed):
    rng = Random(seed)
    twins = Twins(new_grunt, rng, grunts=WAYS[seed % 3], **SMALL_ARMIES, **any_settings(rng))
    right, wrong = twins.both
    battle, truth = twins.fight(is_misreported=True)
    for _ in range(BATTLES - 1):
        if rng.random() < 0.5:
            before = earlier_battles(right)
            settings = any_settings(rng) | ({"grunts": rng.choice(WAYS)} if seed > 2 else {})
            for grunt in twins.both:
                set_rules(grunt, **settings)
            assert earlier_battles(right) == before
            assert wins_and_castles(right) == (twins.won, twins.castles)
        twins.fight(is_misreported=False)
    assert sheets(wrong) != sheets(right)

    before = everything(wrong)
    correct(wrong, wrong.change(battle, **as_changes(read(wrong, battle, truth, battle.report))))
    undo_correction(wrong)
    assert everything(wrong) == before

    undo_correction(wrong)
    for slug in HOSTS:
        twins.settle(slug)
    assert (sheets(wrong) - sheets(right), sheets(right) - sheets(wrong)) == ({}, {})
    assert wins_and_castles(wrong) == (twins.won, twins.castles)


def as_changes(report):
    accounts = {side: vars(account) for side, account in report.accounts.items()}
    return accounts | {"ending": report.ending, "winner": report.winner, "turns": report.turns}
