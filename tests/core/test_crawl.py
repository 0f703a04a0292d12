"""Every name and note in all three games ends in markup, and every page is visited."""

import re
from collections import Counter
from html import escape, unescape
from pathlib import Path
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.apps import apps
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.urls import Resolver404, resolve

from campaigns.actions import armies, battle_reports
from league.core import text
from league.core.accounts import links, tokens
from league.core.competitions import entrants, members
from league.core.corrections import appeals
from league.core.models import Competition, Link, User
from league.core.one_offs import starting
from league.core.one_offs.reading import contest_of
from league.core.one_offs.starting import Side
from league.dreadball.actions import exhibitions, roster
from league.season.actions import attendance, disputes, ending
from rules.dreadball.entries import Shirt
from rules.grunt.entries import Description
from tests.club import account, browser
from tests.core.test_routes import ROUTES, addresses  # noqa: F401
from tests.kept.building import BUILT, address, keep
from tests.pictures.scenes import add_pictures
from tests.plain_words import unplain

pytestmark = pytest.mark.slow

# It would end an attribute and open a tag. With no letter in it, it leaves slugs as they are.
MARK = "\"'<_>"
RAW = re.compile(r"\"'<_|\"'&lt;_|<_|&amp;lt;_")
INLINE = re.compile(r"<[^<>]*\s(style|on\w+)=|<style|<script(?![^>]*\s(src=|type=\"application/json))")
# Typed into a model's form, and not through `clean_name`.
TYPED_ROWS = {
    "core.User": ["name"],
    "core.Action": ["actor_label"],
    "dreadball.TeamType": ["name", "adjective"],
    "dreadball.Position": ["name"],
    "dreadball.Ability": ["name", "summary"],
    "dreadball.Mvp": ["name"],
    "dreadball.Staff": ["name"],
    "grind.Arm": ["name", "summary"],
    "season.Team": ["type_name"],
    "sheets.Upload": ["name"],
}


@pytest.fixture
def markup_in_every_name(monkeypatch, no_snapshots):
    checked = text._checked
    monkeypatch.setattr(
        text, "_checked", lambda said, *rest: said and checked(said.removesuffix(MARK) + MARK, *rest)
    )


@pytest.fixture
def marked(markup_in_every_name, addresses, paired, grunt, grind):  # noqa: F811
    """The address of every route, and of some pages that no link leads to."""
    club, more = paired, []
    for slug in ("comets", "dogs", "kings", "anvils"):
        shirts = [Shirt(player=each.id, name="Player", number=each.number) for each in club.now(slug).roster]
        roster.rename_players(club.by(), team=club.team(slug), shirts=shirts)
    club.give("comets", 5)
    add_pictures(club, club.match("comets"))
    add_pictures(grunt, grunt.battle())
    grind.fit("comets")
    for league in (club, grind):
        league.report("kings", by="kings")
        match = league.match("kings")
        disputes.dispute_result(
            league.by("anvils"), match=match, team=league.team("anvils"), seen=match.version, reason="No"
        )
        attendance.rule_on_points(league.by(), team=league.team("dogs"), points=-1, reason="Late")
    step = club.team("comets").actions.filter(is_step=True, is_live=True).first()
    appeals.ask_for_correction(club.by("comets"), entrant=club.team("comets"), step=step, reason="Oops")
    units = [
        Description(unit=each.id, name=each.name, figure="Tin", is_archer=False)
        for each in grunt.now("kings").living
    ]
    grunt.step("kings", armies.describe_units, units=units)
    grunt.step("kings", armies.adjust_money, by="organiser", change=5, reason="A prize")
    grunt.step("dogs", armies.name_kingdom, kingdom="Ashfell")
    first = grunt.campaign.battles.earliest("id")
    battle_reports.write_note(grunt.by("comets"), battle=first, army=grunt.army("comets"), note="A rout")
    for each in (club, grind, grunt):
        caller = each.by()
        kings = caller.competition.entrants.get(slug="kings")
        caller.competition.entrants.filter(pk=kings.pk).update(coach=None)
        entrants.edit_entrant(
            caller, entrant=kings, name="Kings", colour="red", opponent_may_act=False, coach_label="Sam"
        )
        members.issue_link(caller, purpose="claim", entrant=kings)
    more += map(links.path_of, Link.objects.all())
    for game in BUILT:
        kept = keep(game, "comets", name="Kept")
        more += [kept.link, address(game, "print/"), kept.get_absolute_url() + "edit/"]
        more += [
            {"dreadball": club, "grind": grind, "grunt": grunt}[game].competition.url("found")
            + f"?kept={kept.pk}"
        ]
    tokens.issue(account("organiser"), name="Script")
    cell = '"x{}"'.format(MARK.replace('"', '""'))
    for league in (club, grind):
        cells = f"team,type,coach,{cell}\n{cell},{cell},{cell},{cell}"
        more.append(browser("organiser").post(league.url("data/import/"), {"cells": cells}).url)
    for label, fields in TYPED_ROWS.items():
        apps.get_model(label).objects.update(**{each: Concat(F(each), Value(MARK)) for each in fields})
    return [*addresses.values(), *more]


def kind_of(url):
    """Addresses of one kind are drawn by the same template, from the same game."""
    parts = urlsplit(url)
    try:
        route = resolve(parts.path)
    except Resolver404:
        return None
    fixed = [value for name, value in route.kwargs.items() if name in ("slug", "section", "kind", "game")]
    query = parse_qs(parts.query)
    if route.namespace == "admin":
        return None if query or route.url_name.endswith(("_history", "_delete")) else route.view_name
    return route.view_name, *fixed, *sorted(query), *query.get("roll", ())


def crawl(client, start, *, of_a_kind=2):
    waiting, seen, kinds = list(start), set(), Counter()
    while waiting:
        url = waiting.pop(0)
        if url in seen or (kind := kind_of(url)) is None:
            continue
        if kinds[kind] >= (1 if url.startswith("/admin/") else of_a_kind) and url not in start:
            continue
        seen.add(url)
        kinds[kind] += 1
        response = client.get(url)
        yield url, response
        found = re.findall(r'(?:href|hx-get)="([/?][^"#]*)', response.text) if is_a_page(response) else []
        waiting += [urljoin(url, unescape(each)) for each in (*found, response.get("Location", url))]


def is_a_page(response):
    return response.get("Content-Type", "").startswith("text/html")


@pytest.mark.postgresql("Every page's queries.")
def test_every_page_keeps_markup_as_text_needs_nothing_blocked_and_uses_plain_words(marked, grind):
    User.objects.filter(username="organiser").update(is_superuser=True, is_staff=True)
    showing, unclear = set(), {}
    events = tuple(each.get_absolute_url() for each in Competition.objects.all() if each.is_event)

    def visit(person, start, **options):
        for url, response in crawl(browser(person), start, **options):
            assert response.status_code < 500, url
            assert response["X-Content-Type-Options"] == "nosniff", url
            if is_a_page(response):
                assert "default-src 'self'" in response["Content-Security-Policy"], url
                assert "unsafe" not in response["Content-Security-Policy"], url
                assert not RAW.search(response.text), url
                assert not INLINE.search(response.text), url
                unclear.update(dict.fromkeys(unplain(response.text, is_event=url.startswith(events)), url))
                if escape(MARK) in response.text.partition("<main")[2]:
                    showing.add(response.resolver_match.view_name)

    visit("organiser", marked)
    visit("comets", marked, of_a_kind=0)
    ending.end_season(grind.by(), champion=grind.team("kings"), despite_unfinished=True)
    ending.start_next_season(grind.by(), name="Next", carried={grind.team("kings"): True})
    sides = [Side("Humans", name) for name in ("Home", "Away")]
    one_off = exhibitions.start_exhibition(account("comets"), budget=20, sides=sides, extra_players=True)
    ended = [grind.url(each) for each in ("", "records/", "records/honours/", "end/")]
    own = [one_off.get_absolute_url(), one_off.url("delete-one-off"), "/one-offs/"]
    for game, kind in (("grind", "Gunners"), ("grunt", "Rangers")):
        played = starting.start(account("comets"), game=game, sides=[Side(kind, "Home"), Side(kind, "Away")])
        own += [played.get_absolute_url(), contest_of(played).url]
    visit("comets", ["/", *own, *ended], of_a_kind=0)
    assert {"league", "match", "campaigns:army", "desk", "join", "admin:core_user_change"} <= showing
    assert len(showing) > 100
    assert events
    assert not unclear, "\n".join(f"{url}: {words}" for words, url in unclear.items())


def test_no_script_writes_text_as_markup():
    scripts = [*Path(apps.get_app_config("core").path).parent.rglob("*.js")]
    assert scripts
    for script in scripts:
        assert not re.search(r"(inner|outer|insertAdjacent)HTML|document\.write", script.read_text()), script


def test_no_name_or_note_of_a_members_only_league_reaches_an_outsider(marked):
    Competition.objects.update(is_public=False)
    # A built team's address holds its own names, and no league's.
    open_to_all = [each for each in marked if not each.startswith(("/join/", "/build/"))]
    for person in (None, "outsider"):
        for url, response in crawl(browser(person), [*open_to_all, "/api/v1/leagues", "/api/v1/campaigns"]):
            assert not re.search(r"<_|&lt;_|u003C_", response.text), url


@pytest.mark.parametrize("person", [None, "outsider"])
def test_a_members_only_league_answers_as_one_that_is_not_there(addresses, person):  # noqa: F811
    Competition.objects.update(is_public=False)
    client = browser(person)

    def answer(method, url, slug):
        response = getattr(client, method)(url)
        said = response.status_code, response.get("Location", ""), response.text
        return re.sub(rf'/{slug}/|value="[^"]*"', "", str(said))

    for name, url in addresses.items():
        if "slug" in ROUTES[name][1]:
            slug = url.split("/")[2]
            for method in ("get", "post"):
                nowhere = url.replace(f"/{slug}/", "/nowhere/")
                assert answer(method, url, slug) == answer(method, nowhere, "nowhere"), (name, method)


def test_a_signed_out_member_is_led_back_to_their_league(club):
    Competition.objects.update(is_public=False)
    assert f'href="/sign-in/?next={club.url()}"' in browser().get(club.url()).text


@pytest.mark.parametrize("hidden", ["works", "hidden-name"])
def test_a_public_season_does_not_name_a_members_only_one(grind, hidden):
    grind.pair()
    grind.report("comets")
    grind.report("kings", (2, 0))
    ending.end_season(grind.by(), champion=grind.team("kings"))
    ending.start_next_season(grind.by(), name="Hidden name", carried={grind.team("kings"): True})
    Competition.objects.filter(slug=hidden).update(is_public=False)
    public = Competition.objects.get(is_public=True).get_absolute_url()
    assert f"/leagues/{hidden}/" in browser("kings").get(public).text
    for url, response in crawl(browser(), ["/", public], of_a_kind=1):
        if is_a_page(response) and not url.startswith("/api/"):
            assert not re.search(hidden.replace("-", ".") + r"[/.<]", response.text, re.IGNORECASE), url
