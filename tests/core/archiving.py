"""Scenes with a bit of everything in them, and ways to look at what an archive made of one."""

import html
import json
import re
from collections import Counter
from functools import partial

from django.apps import apps
from django.urls import resolve

from league.core.archive import file
from league.core.archive.loading import load_archive
from league.core.archive.packing import archive_of
from league.core.corrections import appeals
from league.core.models import User
from league.dreadball.actions import hires
from league.grind.actions.matches import report_match
from league.season.actions import attendance, ending, play_offs, result_corrections, scoresheets
from league.season.actions.awards import give_award
from league.season.queries.season import Season
from rules.dreadball import scoresheet
from rules.grind.report import Report
from rules.grunt.taps import Attack
from tests.club import account, browser, correct, undo_correction

UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")


def give_names():
    for user in User.objects.all():
        User.objects.filter(pk=user.pk).update(name=f"{user.username.title()} Person")


def a_league(club):
    """Corrections, an appeal and a ruling, then an open auction and a scoresheet in round 2."""
    give_names()
    club.give("dogs", 22)
    club.give("anvils", 11)
    club.pair(auction=True)
    club.league.lots.update(first_bidder=None)
    club.leave("comets", {"Buzzcut": 20})
    club.end_auction()
    club.report("comets", fans=(3, 0))
    club.report("kings")
    club.settle()
    correct(club, club.change(club.match("kings"), margin=3))
    undo_correction(club)
    correct(club, club.change(club.match("comets"), margin=7))
    club.settle()
    step = club.team("comets").actions.filter(is_step=True, is_live=True).last()
    appeals.ask_for_correction(club.by("comets"), entrant=club.team("comets"), step=step, reason="Misread")
    attendance.rule_on_points(club.by(), team=club.team("kings"), points=-1, reason="Late")
    club.give("kings", 60)
    club.pair("comets", "kings", "dogs", "anvils", auction=True)
    club.league.lots.update(first_bidder=None)
    club.bid("comets", "Buzzcut", club.lot("Buzzcut").opening)
    match = club.match("dogs")
    for slug in ("dogs", "anvils"):
        hires.waive_hires(club.by(slug), match=match, agree=True)
    scoresheets.start_scoresheet(club.by("dogs"), match=match)
    tap = scoresheet.Strike(player=club.now("dogs").roster[-1].id, points=2)
    scoresheets.record_tap(club.by("dogs"), match=club.match("dogs"), tap=tap)
    return club.by().competition


def two_seasons(grind):
    """The first has a correction and play-offs."""
    give_names()
    grind.fit("comets")
    grind.pair()
    grind.report("comets")
    grind.report("kings", (0, 2))
    match = grind.match("comets")
    changed = partial(
        report_match, match=match, report=Report(home_score=3, away_score=1), seen=match.version
    )
    correct(grind, result_corrections.correction_of(match, changed))
    seeds = [grind.team("anvils"), grind.team("comets")]
    play_offs.start_play_offs(grind.by(), seeds=seeds, third_place=False, number=2)
    grind.report("anvils")
    ending.end_season(grind.by(), champion=grind.team("anvils"))
    give_award(grind.by(), title="Best painted", team=grind.team("dogs"), player="Rex", note="For the rust")
    carried = dict.fromkeys(Season(grind.league).teams.values(), True)
    ending.start_next_season(grind.by(), name="Works again", carried=carried)
    grind.league = grind.by().competition.next
    grind.pair()
    grind.report("comets")
    return grind.by().competition


def a_campaign(grunt):
    """A corrected battle, and another under way."""
    give_names()
    correct(grunt, grunt.change(grunt.false_kill(), turns=9))
    grunt.set_up("dogs", "kings")
    grunt.tap(
        Attack(attacker=grunt.unit("dogs", "General 1"), target=grunt.unit("kings", "Grunt 1")), by="dogs"
    )
    return grunt.by().competition


def copy_of(caller, **options):
    return load_archive(account("organiser"), archive_of(caller), **options)


def resealed(data, change):
    """Edited by someone who knows how the checksum is made."""
    seasons = file.read(data)
    change(*seasons)
    return file.write(seasons)


def rows_on_the_site():
    return {model: model.objects.count() for model in apps.get_models(include_auto_created=True)}


def without_uuids(seasons):
    """Each is numbered as it first appears."""
    numbers = {}
    return UUID.sub(lambda it: str(numbers.setdefault(it[0], len(numbers))), json.dumps(seasons, indent=0))


def pages_of(competition, username=None, *, of_each=2):
    """What a few pages of each kind say, found by following links."""
    client, start = browser(username), competition.get_absolute_url()
    waiting, seen, kinds, pages = [start], {start}, Counter(), []
    for url in waiting:
        response = client.get(url)
        assert response.status_code < 500, url
        if "html" not in response["Content-Type"] or response.status_code != 200:
            continue
        main = response.text.partition("<main")[2]
        # How long ago something was moves on while the test runs.
        main = re.sub(r'<time datetime="([^"]*)".*?</time>', r"\1", main)
        pages.append(
            (resolve(url.partition("?")[0]).url_name, " ".join(re.sub(r"<[^>]*>", " ", main).split()))
        )
        for link in map(html.unescape, re.findall(rf'href="({start}[^"#]*)', response.text)):
            kind = resolve(link.partition("?")[0]).url_name
            if link not in seen and kinds[kind] < of_each:
                waiting.append(link)
                seen.add(link)
                kinds.update([kind])
    return pages
