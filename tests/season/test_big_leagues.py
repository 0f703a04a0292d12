"""Pages read only some of a season's matches, and share its table. Neither may change what they say."""

import pickle
from collections import Counter
from datetime import date

import pytest
from django.core.cache import cache
from django.db.models.signals import post_init

from league.core.competitions import desk
from league.core.corrections import correcting
from league.season.actions import attendance, disputes, play_offs, schedule
from league.season.actions.write_ups import write_up
from league.season.models import ClosingRanking, Match, Team
from league.season.queries import calendars
from league.season.queries.lean_season import LeanSeason
from league.season.queries.season import Season
from tests.club import browser, correct, preview, set_rules, undo_correction
from tests.core.test_sharing import read
from tests.divisions import league as divided
from tests.season.test_calendars import EVENING, events
from tests.sheets.importing import import_sheet, undo

pytestmark = pytest.mark.postgresql("Matches in brief are cast by the database.")
HISTORY = "round,home,away,home score,away score / 1,Comets,Dogs,3,0 / 1,Kings,Anvils,0,2 / 2,Dogs,Kings,1,0"
PAGES = (
    "",
    "teams/comets/",
    "desk/",
    "table/",
    "table/?after=1",
    "fixtures/",
    "news/",
    "rounds/1/",
    "screen/",
)


def by_hand(league):
    """Each team's wins, losses and points, in a league where any win by a little is worth the same."""
    teams = Team.objects.filter(competition=league).exclude(withdrawal="struck")
    won, lost = Counter(), Counter()
    for match in league.matches.filter(has_result=True, home__in=teams, away__in=teams).exclude(round=None):
        won[match.teams[match.winner]] += 1
        lost[match.opponent_of(match.teams[match.winner])] += 1
    win, loss = league.settings["points_win"], league.settings["points_loss"]
    ruled = {team: sum(each.points for each in team.rulings.all()) for team in teams}
    return {
        team: (won[team], lost[team], won[team] * win + lost[team] * loss + ruled[team]) for team in teams
    }


def test_the_shared_table_is_the_sum_of_the_results_after_every_kind_of_change(club):
    def upset():
        return club.change(club.match("comets"), winner="away", fans=(1, 0))

    changes = (
        lambda: import_sheet(club, HISTORY),
        lambda: undo(club),
        lambda: import_sheet(club, HISTORY),
        lambda: (club.pair(), club.report("comets"), club.report("kings")),
        lambda: correct(club, upset()),
        lambda: undo_correction(club),
        lambda: set_rules(club, points_win=5),
        lambda: attendance.rule_on_points(club.by(), team=club.team("kings"), points=-1, reason="Late"),
        lambda: club.withdraw(club.match("kings")),
        lambda: club.report("kings", winner="away", fans=(1, 0)),
        lambda: attendance.withdraw_team(club.by(), team=club.team("dogs"), results="struck"),
        lambda: attendance.reinstate_team(club.by(), team=club.team("dogs")),
    )
    readers, last = [browser("comets"), browser()], None

    def assert_right():
        wanted = by_hand(club.by().competition)
        for reader, path in zip(readers, ("", "table/"), strict=True):
            shown = reader.get(club.url(path)).context["table"]
            assert {team: (line.won, line.lost, line.points) for team, line in shown} == wanted
        return wanted

    for change in changes:
        change()
        now = assert_right()
        assert now != last
        last = now
    cache.clear()
    preview(correcting.correct, club.by(), change=upset(), reason="A slip", keep={})
    assert assert_right() == last
    stored = pickle.dumps(cache.get(f"sums-{club.league.pk}"))
    assert b"TableRow" in stored
    assert b"models" not in stored


@pytest.mark.slow
def test_pages_say_what_they_would_if_they_read_every_match(club, monkeypatch):
    def with_no_coach():
        """So that the organiser is left to confirm a result of a closed round."""
        Team.objects.filter(slug="dogs").update(coach=None)
        club.pair()
        club.report("comets", by="comets")
        club.report("kings", by="kings")
        club.settle()
        write_up(club.by("kings"), match=club.match("kings"), team=club.team("kings"), text="We won.")
        club.friendly()
        club.report(club.league.matches.last())
        club.settle()
        club.pair("comets", "kings", "dogs", "anvils")

    def dispute():
        match = club.match("anvils", 3)
        disputes.dispute_result(club.by("anvils"), match=match, team=match.away, seen=1, reason="No")

    def play_off():
        seeds = [club.team("kings"), club.team("anvils")]
        play_offs.start_play_offs(
            club.by(), seeds=seeds, third_place=False, number=5, despite_unfinished=True
        )

    visits = [(browser("organiser"), path) for path in PAGES] + [(browser("comets"), "")]
    said = ""
    club.league.qualifying = 2
    club.league.save(update_fields=["qualifying"])
    for change in (lambda: import_sheet(club, HISTORY), with_no_coach, dispute, play_off):
        change()
        with monkeypatch.context() as patch:
            patch.setattr(
                LeanSeason, "all_matches", property(lambda season: pytest.fail("It read them all."))
            )
            lean = [read(client, club.url(path)) for client, path in visits]
        with monkeypatch.context() as patch:
            for name in ("_read", "all_briefs"):
                patch.setattr(LeanSeason, name, property(lambda season: season.all_matches))
            patch.setattr(LeanSeason, "rulings", Season.rulings)
            cache.clear()
            assert [read(client, club.url(path)) for client, path in visits] == lean
        cache.clear()
        said += "".join(lean)
    for told in ("Check the result", "Settle a dispute", "Its round has closed", "We won.", "Qualified"):
        assert told in said


def test_the_main_pages_read_no_more_rows_as_the_rounds_go_by(new_club):
    club, made, counts = new_club(kind=divided.Divided, sizes=(2, 2)), Counter(), []

    def count(sender, **_):
        made[sender] += 1

    for _ in range(2):
        for _ in range(3):
            divided.play_round(club)
        club.open_round()
        made.clear()
        post_init.connect(count)
        try:
            for path in ("", "desk/", "table/", "calendar.ics"):
                assert browser("organiser").get(club.url(path)).status_code == 200
        finally:
            post_init.disconnect(count)
        counts.append((made[Match], made[ClosingRanking]))
        divided.publish(club)
        divided.report_all(club)
    assert counts[0] == counts[1]
    assert all(counts[0])


def test_a_big_leagues_feed_has_the_matches_of_the_nearest_rounds_and_any_still_to_play(grind, monkeypatch):
    monkeypatch.setattr(calendars, "MOST_MATCHES", 4)
    for number in (1, 2, 3):
        grind.pair()
        schedule.set_dates(grind.by(), round=grind.round(), plays_on=date(2120, 1, number), deadline=None)
        if number == 1:
            grind.round().matches.update(starts_at=EVENING)
            grind.report("comets")
    found = events(grind.url("calendar.ics"))
    rounds = [found.pop(f"Round {number} · {grind.league}") for number in (1, 2, 3)]
    assert [str(each.get("description", "")).count(" v ") for each in rounds] == [0, 2, 2]
    assert list(found) == ["Kings v Anvils"]
    assert events(grind.url("calendar.ics?of=comets"))["Comets v Dogs"]


def test_a_long_pile_on_the_desk_is_cut_short_until_it_is_asked_for(grind, monkeypatch):
    monkeypatch.setattr(desk, "MOST_IN_A_PILE", 1)
    grind.pair()
    short, whole = (browser("organiser").get(grind.url(path)).text for path in ("desk/", "desk/?all"))
    assert (short.count(">Report it<"), whole.count(">Report it<")) == (1, 2)
    assert ('href="?all#missing">Show all 2<' in short, "Show all" in whole) == (True, False)
