"""An event in archives, sheets, the API and Discord, and on the pages that it shares with leagues."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.core.archive.packing import archive_of
from league.core.competitions.calendars import of_coach
from league.core.discord import outbox
from league.core.journal.write import NotAllowed
from league.core.models import Action, Post, Webhook
from league.events.actions import door, signing_up
from league.season.actions import ending
from league.season.queries import calendars
from tests.club import MOST_QUERIES, browser, caught_up
from tests.core.archiving import copy_of, give_names, pages_of
from tests.events.hall import Hall

pytestmark = pytest.mark.django_db
GAMES = pytest.mark.parametrize("game", ["dreadball", "grind"])
SHARED_PAGES = {
    "league",
    "fixtures",
    "table",
    "round",
    "match",
    "team",
    "desk",
    "organise",
    "settings",
    "end-season",
}


def a_busy_day(game="grind"):
    """One of each kind of sign-up, in round 1."""
    hall = Hall("Al Bo Cy", game=game, cap=4, rounds=2)
    for name in ("di", "ed", "flo"):
        hall.sign_up(name)
    hall.press("in", "Al Bo Di Ed")
    hall.draw()
    hall.press("drop", "Bo")
    return hall


@GAMES
def test_the_sheet_and_the_api_list_the_sign_ups(game):
    hall, api = a_busy_day(game), "/api/v1/leagues/open/"
    sheet = (
        browser().get(hall.event.url("export", "sign-ups", "csv")).content.decode("utf-8-sig").splitlines()
    )
    assert [re.sub(",.*?,", ",", each, count=1) for each in sheet] == [
        "team,type,status,waiting position,checked in",
        "Al,,has a place,,yes",
        "Bo,,dropped out,,no",
        "Cy,,no-show,,no",
        "Di,,has a place,,yes",
        "Ed,,has a place,,yes",
        "Flo,,waiting,1,no",
    ]
    listed = next(each for each in browser().get(api + "sign-ups").json().values() if isinstance(each, list))
    assert [each["status"] for each in listed] == [
        "placed",
        "dropped_out",
        "no_show",
        "placed",
        "placed",
        "waiting",
    ]
    assert (listed[-1]["team"], listed[-1]["waiting_position"], listed[0]["team"]["slug"]) == (None, 1, "al")
    facts = browser().get(api + "event").json()
    assert [facts[key] for key in ("cap", "rounds", "places_taken", "waiting")] == [4, 2, 3, 1]


def test_the_door_counts_everyone_who_has_paid_with_a_place_or_without():
    hall = Hall("Al Bo Cy", cap=2)
    hall.press("paid", "Al Cy")
    assert "<b>2</b><small>paid</small>" in hall.organiser.get(hall.url("door/")).text


@pytest.mark.slow
def test_who_has_paid_changes_nothing_that_anyone_else_can_see():
    hall = a_busy_day()
    Webhook.objects.create(competition=hall.event)

    def seen():
        addresses = [f"/api/v1/leagues/open/{each}" for each in ("event", "sign-ups", "history", "teams")]
        addresses += [hall.event.url("export", each, "csv") for each in ("sign-ups", "teams")]
        printed = hall.organiser.get(hall.url("door/print/")).text.partition("<table")[2]
        return (
            [browser("di").get(each).content for each in addresses],
            [re.sub(r"\d\d:\d\d", "", text) for _, text in pages_of(hall.event, "di", of_each=1)],
            re.sub(r'value="[^"]*"', "", printed),
            Post.objects.count(),
        )

    before = seen()
    hall.press("paid", "Al Di Flo")
    assert [str(each) for each in hall.listed.all if each.has_paid] == ["Al", "Di", "Flo"]
    assert seen() == before
    assert not Action.objects.filter(verb="mark_paid").exclude(entrants=None).exists()
    with pytest.raises(NotAllowed):
        archive_of(hall.by("di"))
    with pytest.raises(NotAllowed):
        door.mark_paid(hall.by("di"), sign_up=hall.row("Di"), has_paid=False)


@GAMES
def test_an_archive_gives_a_whole_event(game):
    hall = a_busy_day(game)
    give_names()
    hall.press("paid", "Flo")

    def state():
        rows = [
            (str(each), each.coach_name, each.status, each.is_checked_in, each.has_paid)
            for each in hall.listed.all
        ]
        return rows, hall.listed.event.cap, hall.listed.rounds, hall.pairings()

    before, old_code = state(), hall.door_code
    hall.pk = copy_of(hall.by()).pk
    assert state() == before
    assert hall.door_code.split("/")[-2] != old_code.split("/")[-2]
    hall.press("let-in", "Flo")
    assert (hall.row("Flo").team.coach_name, hall.listed.is_full) == ("Flo Person", True)


def test_discord_hears_of_the_list_and_the_roster_deadline():
    hall = Hall("Al Bo Cy", game="dreadball", cap=2, roster_deadline=timezone.now() + timedelta(hours=5))
    Webhook.objects.create(competition=hall.event)
    signing_up.cancel_sign_up(hall.by(), sign_up=hall.row("Al"))
    hall.press("in", "Bo")
    outbox.remind(timezone.now())
    news, reminder = (json.dumps(each.content) for each in Post.objects.order_by("id"))
    assert "Cy moved up from the waiting list" in news
    assert "Cy: no team type yet" in reminder.replace("\\", "")


def test_the_next_event_starts_with_its_teams_on_its_list():
    hall = Hall("Al Bo")
    hall.draw()
    hall.play()
    ending.end_season(hall.by(), champion=hall.season.table[0][0])
    ending.start_next_season(hall.by(), name="Again", carried={hall.row("Al").team: True})
    hall.pk = hall.event.next.pk
    assert (hall.event.is_event, hall.names("placed")) == (True, "Al")


@pytest.mark.slow
@GAMES
def test_its_pages_say_event(game):
    hall = Hall(game=game)
    pages = pages_of(hall.event, "organiser", of_each=1)
    hall.add("Al Bo Cy Di Ed")
    hall.press("in", "Al Bo Cy Di")
    hall.draw()
    hall.play()
    pages += pages_of(hall.event, "organiser", of_each=1)
    ending.end_season(hall.by(), champion=ending.contenders(hall.season)[0])
    pages += pages_of(hall.event, "organiser", of_each=1)
    wrong = {
        (route, found)
        for route, text in pages
        for found in re.findall(
            r"(?i).{0,30}\b(?:(?:the|this|next) (?:league|season)|a event|start a friendly)\b.{0,30}", text
        )
        if route in SHARED_PAGES
    }
    assert {route for route, _ in pages} >= SHARED_PAGES
    assert not wrong


@GAMES
@pytest.mark.parametrize("who", ["organiser", "di", "flo"])
def test_the_overview_keeps_to_its_limit_of_queries_during_a_round(game, who, django_assert_max_num_queries):
    hall, client = a_busy_day(game), browser(who)
    url = hall.url()
    with django_assert_max_num_queries(15):
        client.get(url)


@GAMES
@pytest.mark.parametrize("path", ["", "door/", "sign-ups/", "draw/", "desk/", "door/print/"])
def test_a_page_reads_no_more_as_the_list_grows(game, path):
    hall, counts = Hall("Al Bo", game=game, cap=3), []
    for names in ("cy di", "ed flo gus"):
        for name in names.split():
            hall.sign_up(name)
        url, client = hall.url(path), caught_up(hall.organiser)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        counts.append(len(queries))
        hall.post("details/", {"cap": 6})
    assert counts[0] == counts[1] <= MOST_QUERIES


@pytest.mark.parametrize(("coming", "cap"), [("Al Bo", 3), ("Al Bo Cy Di", 4)])
def test_a_following_event_has_the_same_rounds_and_room_for_all_who_come_along(coming, cap):
    hall = Hall("Al Bo Cy Di", cap=3, rounds=1, starts_at=timezone.now())
    hall.press("in", "Al Bo Di")
    hall.draw()
    hall.play()
    ending.end_season(hall.by(), champion=ending.contenders(hall.season)[0])
    carried = {hall.row(each).team: False for each in coming.split()}
    ending.start_next_season(hall.by(), name="Again", carried=carried)
    hall.pk = hall.event.next.pk
    event = hall.listed.event
    assert (event.cap, event.rounds, event.starts_at, hall.names("placed")) == (cap, 1, None, coming)


@GAMES
def test_calendars_have_its_start_and_its_roster_deadline(game):
    starts = datetime(2040, 7, 1, 9, tzinfo=UTC)
    hall = Hall(game=game, starts_at=starts, roster_deadline=starts - timedelta(days=2))
    hall.sign_up("al")
    wanted = {"The event starts · Open": starts, "Rosters are due · Open": starts - timedelta(days=2)}
    for entries in (calendars.of_league(hall.event), of_coach(hall.by("al").user)):
        assert {each.title: each.starts for each in entries} == wanted
    assert "DTSTART:20400701T090000Z" in browser("al").get(hall.url("calendar.ics")).text
