"""Two people's forms, opened and saved in any order: nothing saved goes unless its remover was shown it."""

from html import unescape
from random import Random

import pytest

from league.core.models import COLOURS
from league.dreadball.queries.matches import facts_of
from league.grind.queries import report_of
from rules.grunt.taps import Wounds
from tests.club import account, browser
from tests.core.test_routes import addresses  # noqa: F401
from tests.forms import form_in, forms_in, opened
from tests.season.test_scoresheets import started

pytestmark = pytest.mark.slow

WORDS = [f"Zq{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
NUMBERS = [str(n) for n in range(11, 21)]
ZONES = [f"Etc/GMT+{n}" for n in range(1, 10)]
# By route: what may be typed in the boxes whose names start that way.
EDITED = {
    "edit-entrant": {"name": WORDS, "colour": COLOURS[2:]},
    "campaigns:edit-entrant": {"name": WORDS, "colour": COLOURS[2:]},
    "story": {"motto": WORDS, "story": WORDS},
    "settings": {"name": WORDS, "time_zone": ZONES},
    "change-rules": {"card_price": NUMBERS, "die_price": NUMBERS, "sale_price": NUMBERS},
    "campaigns:change-rules": {"starting_money": NUMBERS, "grunt_price": NUMBERS},
    "rename-players": {"name-": WORDS},
    "campaigns:describe": {"name-": WORDS},
    "campaigns:chapter": {"title": WORDS, "text": WORDS},
    "edit-about": {"where": WORDS, "text": WORDS},
    "edit-article": {"title": WORDS, "text": WORDS},
    "campaigns:card": {"name": WORDS, "copies": NUMBERS},
    "load-out": {"name": WORDS},
    "edit-content": {"name": WORDS, "cost": NUMBERS},
    "edit-arm": {"name": WORDS, "summary": WORDS},
}


class Person:
    """Keeps their own note of what they typed, and of all that pages have shown them."""

    def __init__(self, username, url):
        self.client, self.url, self.form = browser(username), url, None

    def open(self):
        page = self.client.get(self.url)
        self.form, self.typed, self.shown = form_in(page), {}, unescape(page.text)

    def save(self, **button):
        answer = self.form.save(**button)
        self.form = None if answer.status_code == 302 else form_in(answer)
        self.shown += unescape(answer.text)
        return answer


def test_no_setting_or_name_is_changed_unseen(addresses, paired, grind, grunt):  # noqa: F811
    grind.fit("comets")
    account("second", is_superuser=True)
    for route, options in EDITED.items():
        rng, url, stale, used = Random(route), addresses[route], 0, set()
        people = [Person(name, url) for name in ("organiser", "second")]
        stored = opened(people[0].client, url)
        boxes = {
            box: each
            for start, each in options.items()
            for box in sorted(stored.boxes)
            if box.startswith(start)
        }
        boxes = dict(rng.sample(sorted(boxes.items()), min(3, len(boxes))))
        assert len(boxes) >= 2, route
        for person in people:
            person.open()
        for person in rng.choices(people, k=8):
            if person.form is None:
                person.open()
            box = rng.choice(sorted(boxes))
            person.typed[box] = rng.choice([each for each in boxes[box] if each not in used])
            used.add(person.typed[box])
            person.form.type(**{box: person.typed[box]})
            shown = person.shown
            answer = person.save()
            was, stored = stored, opened(person.client, url)
            stale += answer.status_code == 409
            for box in stored.boxes:
                if answer.status_code != 302 or box not in person.typed:
                    assert stored.values[box] == was.values[box], (route, box)
                elif stored[box] != was[box]:
                    assert (stored[box], was[box] in shown) == (person.typed[box], True), (route, box)
            assert person.form is None or all(person.form[box] == text for box, text in person.typed.items())
        assert stale, route


class DreadBall:
    """Its facts are who was injured."""

    def __init__(self, club):
        self.club = club
        self.facts = {f"Dogs {each}": each.id for each in club.now("dogs").roster}

    def tap(self, fact):
        return f"injury&hits=3&player={self.facts[fact]}"

    def type(self, form, fact):
        row = next(n for n in range(60) if not form[f"victim{n}"])
        form.type(**{f"victim{row}": "a" + self.facts[fact].hex[:8]})

    def finish(self, form):
        form.type(mode="margin", winner="home", margin=1, fans_home=0, fans_away=0)

    def in_form(self, form):
        chosen = {form[f"victim{n}"] for n in range(60)}
        return {fact for fact, id in self.facts.items() if "a" + id.hex[:8] in chosen}

    def saved(self):
        report = facts_of(self.club.match("comets")).report
        return {
            fact
            for fact, id in self.facts.items()
            if report and id in [each.victim for each in report.injuries]
        }


class Grind:
    """Its facts are who scored."""

    def __init__(self, club):
        self.club = club
        club.fit("comets")
        self.facts = {f"Comets #{n} Jack {n}": n for n in range(1, 6)}

    def tap(self, fact):
        return f"goal&side=home&steamjack={self.facts[fact]}"

    def type(self, form, fact):
        row = next(n for n in range(20) if not form[f"scorer{n}"])
        form.type(**{f"scorer{row}": f"home:{self.facts[fact]}"})

    def finish(self, form):
        form.type(home_score=9, away_score=0)

    def in_form(self, form):
        return {
            fact
            for fact, n in self.facts.items()
            if f"home:{n}" in [form[f"scorer{row}"] for row in range(20)]
        }

    def saved(self):
        report = report_of(self.club.match("comets"))
        return {
            fact
            for fact, n in self.facts.items()
            if report and n in [goal.steamjack for goal in report.goals]
        }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", [DreadBall, Grind])
def test_nothing_tapped_or_reported_is_dropped_unseen(new_club, new_grind, kind, seed):
    club, rng = (new_club if kind is DreadBall else new_grind)(), Random(seed)
    club.pair()
    game, url = kind(club), club.match("comets").url("report")
    people, seen = [Person(name, url) for name in ("comets", "dogs")], {}
    for person in people:
        person.open()
        seen[person] = set()
    phone, spare, recorded = started(club), rng.sample(sorted(game.facts), 5), set()
    phone.taps(*["opening&side=home"] * (kind is Grind))
    for _ in range(12):
        person, luck = rng.choice(people), rng.random()
        if spare and luck < 0.4 and club.match("comets").is_under_way:
            recorded.add(spare[-1])
            phone.taps(game.tap(spare.pop()))
        elif person.form is None:
            person.open()
            seen[person] = game.in_form(person.form)
        else:
            if spare and luck > 0.6:
                game.type(person.form, spare.pop())
            game.finish(person.form)
            is_bare = kind is DreadBall and not club.match("comets").has_details and rng.random() < 0.4
            answer = person.save(**{"result_only": "yes"} if is_bare else {})
            if answer.status_code == 302:
                told = {fact for fact in game.facts if f"{fact} injured" in person.shown}
                assert recorded - game.saved() <= seen[person] | told
                recorded = game.saved()
            else:
                differences = unescape(answer.text).partition('class="differences"')[2].partition("</ul>")[0]
                seen[person] |= {fact for fact in game.facts if fact in differences}
    assert club.match("comets").has_result


@pytest.mark.parametrize("seed", range(3))
def test_no_death_in_a_battles_log_is_dropped_unseen(new_grunt, seed):
    """Nobody here unticks a death, so every one that was tapped before the report must be in it."""
    rng = Random(seed)
    grunt = new_grunt(grunts=rng.choice(["gone", "made_up"]))
    battle, tapped = grunt.set_up(), set()
    alive = list(grunt.units("dogs", *(f"Soldier {n}" for n in range(1, 13))))
    people = [Person(name, battle.url("report")) for name in ("comets", "dogs")]
    for person in people:
        person.open()
    while not grunt.battle().is_over:
        if not tapped or (alive and rng.random() < 0.5):
            tapped.add(victim := alive.pop())
            grunt.tap(Wounds(unit=victim, change=3))
        else:
            person = rng.choice(people)
            person.form.type(ending="agreed:home", turns=5)
            assert person.save().status_code in (302, 409)
    assert set(grunt.battle().report.accounts["away"].fallen) == tapped


NOT_FILLED_IN = {
    "it saves nothing, or only adds a kept team": "build-alone",
    "it only adds something": """add-content add-position campaigns:challenge campaigns:found found
        load-archive campaigns:reinforce new-event new-event-of paste-names event-sign-up
        new-exhibition new-one-off new-team-type start start-friendly tokens
        photographs entrant-photographs campaigns:photographs campaigns:entrant-photographs
        new-article campaigns:new-article""",
    "it has a preview": "campaigns:import import campaigns:past-step past-step plan re-pair standing",
    "its action asks what was done since": """campaigns:discord discord campaigns:field post-match clock
        crest pictures campaigns:crest campaigns:pictures""",
    "each line carries its match's version": "scores",
    "it takes the present password": "password sign-in",
}
NO_DRAFT = {
    "its address holds what is typed": "build-alone",
    "most of its boxes are choices, or folded away": "divisions found campaigns:found new-exhibition start",
    "its taps are queued": "campaigns:field",
    "it is secret, and a phone can be shared": "maximums",
}


def test_every_form_says_what_it_was_filled_from_and_a_long_one_keeps_a_draft(addresses):  # noqa: F811
    client, unguarded, undrafted = browser("organiser"), set(), set()
    for route, url in addresses.items():
        page = client.get(url)
        for form in forms_in(page) if page.get("Content-Type", "").startswith("text/html") else ():
            if form.boxes and not form["filled_from"]:
                unguarded.add(route)
            if len(form.boxes) >= 6 and "data-draft" not in form.attrs:
                undrafted.add(route)
    assert unguarded <= set(" ".join(NOT_FILLED_IN.values()).split())
    assert undrafted <= set(" ".join(NO_DRAFT.values()).split())
