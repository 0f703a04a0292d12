import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar

from league.core.competitions import members
from league.core.models import Competition, User
from league.dreadball.actions.deadlines import set_deadline
from league.season.actions import match_times, pairings, rounds, schedule
from league.season.models import Team
from tests.club import account, browser

DAY = date(2120, 7, 4)
EVENING = datetime(2120, 7, 5, 19, 30, tzinfo=ZoneInfo("Asia/Tokyo"))


def events(path, person=None):
    response = browser(person).get(path)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return {str(each["summary"]): each for each in Calendar.from_ical(response.content).walk("VEVENT")}


def starts(path):
    return {title: each["dtstart"].dt for title, each in events(path).items()}


def secret_addresses(person, club, do="make"):
    """The league's, if it needs one, and then their own."""
    sent = {"do": do, "next": club.url("calendar/")}
    return re.findall(
        r'value="http://testserver(/calendars/\S+)"',
        browser(person).post("/account/calendar/", sent, follow=True).text,
    )


def date_the_round(club, day=DAY):
    schedule.set_dates(club.by(), round=club.round(), plays_on=day, deadline=EVENING + timedelta(days=2))


def test_a_leagues_feed_has_its_days_deadlines_and_agreed_times(auction, settings):
    club, feed = auction, auction.url("calendar.ics")
    date_the_round(club)
    set_deadline(club.by(), round=club.round(), deadline=EVENING - timedelta(days=2))
    match_times.propose_time(club.by(), match=club.match("comets"), starts_at=EVENING)
    match_times.propose_time(club.by("kings"), match=club.match("kings"), starts_at=EVENING)
    assert starts(feed) == {
        "Round 1 · Club": DAY,
        "Round 1 auction closes · Club": datetime(2120, 7, 3, 10, 30, tzinfo=UTC),
        "Comets v Dogs": datetime(2120, 7, 5, 10, 30, tzinfo=UTC),
        "Round 1 results are due · Club": datetime(2120, 7, 7, 10, 30, tzinfo=UTC),
    }
    assert events(feed)["Round 1 · Club"]["description"] == "Comets v Dogs\nKings v Anvils"
    assert "testserver" not in browser().get(feed).text
    settings.PUBLIC_URL = "https://league.test"
    assert events(feed)["Round 1 · Club"]["url"] == "https://league.test/leagues/club/rounds/1/"


def test_an_event_keeps_its_uid_when_it_moves_or_is_renamed(grind):
    grind.pair()
    date_the_round(grind)
    match_times.propose_time(grind.by(), match=grind.match("comets"), starts_at=EVENING)
    before = list(events(grind.url("calendar.ics")).values())
    name = "A;B,C: \\New 😀" + "é" * 60
    Team.objects.filter(slug="comets").update(name=name)
    date_the_round(grind, DAY - timedelta(days=1))
    match_times.propose_time(grind.by(), match=grind.match("comets"), starts_at=EVENING + timedelta(hours=1))
    after = list(events(grind.url("calendar.ics")).values())
    assert [each["uid"] for each in after] == [each["uid"] for each in before]
    assert len({each["uid"] for each in after}) == 3
    assert after[0]["sequence"] > before[0]["sequence"]
    assert after[0]["summary"].replace("\u200b", "") == f"{name} v Dogs"


def test_a_match_with_a_day_of_its_own_lasts_that_day(grind):
    grind.pair()
    date_the_round(grind)
    grind.league.matches.update(played_on=DAY + timedelta(days=1))
    for feed in (grind.url("calendar.ics"), *secret_addresses("comets", grind)):
        assert starts(feed)["Comets v Dogs"] == DAY + timedelta(days=1)


def test_draft_pairings_are_in_no_feed(grind):
    grind.open_round("comets", "dogs", "kings", "anvils")
    date_the_round(grind)
    pairings.pick_opponent(
        grind.by(), round=grind.round(), team=grind.team("comets"), opponent=grind.team("dogs")
    )
    for feed in (grind.url("calendar.ics"), *(own := secret_addresses("comets", grind))):
        assert "Dogs" not in browser().get(feed).text
    rounds.publish_round(grind.by(), round=grind.round())
    assert "Comets v Dogs" in events(own[0])


def test_a_coachs_feed_has_their_matches_in_every_league_until_they_leave(paired, grind):
    grind.pair("comets", "kings", "dogs", "anvils")
    date_the_round(grind)
    date_the_round(paired)
    match_times.propose_time(grind.by(), match=grind.match("comets"), starts_at=EVENING)
    (feed,) = secret_addresses("comets", grind)
    assert feed in browser("comets").get("/account/").text
    due = EVENING + timedelta(days=2)
    in_club = {"Comets v Dogs": DAY, "Round 1 results are due · Club": due}
    assert starts(feed) == in_club | {"Comets v Kings": EVENING, "Round 1 results are due · Works": due}
    grind.league.memberships.filter(user=account("comets")).delete()
    assert starts(feed) == in_club


def test_a_members_only_league_needs_a_members_secret(grind):
    grind.pair()
    date_the_round(grind)
    Competition.objects.update(is_public=False)
    feed, _ = secret_addresses("comets", grind)
    assert browser().get(grind.url("calendar.ics")).status_code == 404
    assert "Round 1 · Works" in events(feed)
    members.remove_member(grind.by(), member=grind.league.memberships.get(user=account("comets")))
    assert events(feed) == {}
    assert browser().get(feed).text == browser().get(feed.replace("works", "no-such")).text


def test_a_secret_address_can_be_reset_or_stopped_and_opens_nothing_else(grind):
    (old,) = secret_addresses("comets", grind)
    assert secret_addresses("comets", grind) == [old]
    assert browser().post(f"/sign-in/{old.split('/')[2]}/").status_code == 410
    (new,), (other,) = secret_addresses("comets", grind, "reset"), secret_addresses("dogs", grind)
    assert [browser().get(each).status_code for each in (old, new, other)] == [410, 200, 200]
    assert secret_addresses("comets", grind, "stop") == []
    User.objects.filter(username="dogs").update(is_active=False)
    assert [browser().get(each).status_code for each in (new, other)] == [410, 410]


def test_a_planned_season_is_in_the_feeds_at_no_more_queries(new_club, django_assert_max_num_queries):
    club = new_club()
    schedule.plan_round_robin(club.by(), cycles=2, first_day=DAY)
    (own,) = secret_addresses("comets", club)
    for feed in (own, club.url("calendar.ics")):
        with django_assert_max_num_queries(6):
            assert browser().get(feed).text.count("BEGIN:VEVENT") == 12


def test_a_coachs_own_feed_drops_a_deadline_that_their_match_has_put_off(grind):
    grind.pair()
    date_the_round(grind)
    match_times.propose_time(grind.by(), match=grind.match("comets"), starts_at=EVENING + timedelta(days=3))
    assert list(starts(secret_addresses("comets", grind)[-1])) == ["Comets v Dogs"]
    assert f"Round 1 results are due · {grind.league}" in starts(secret_addresses("kings", grind)[-1])


def test_a_calendar_with_no_events_still_has_a_component(club):
    calendar = Calendar.from_ical(browser().get(club.url("calendar.ics?of=nobody")).content)
    assert [part.name for part in calendar.walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]
    assert "only once or twice a day" in browser().get(club.url("calendar/")).text
