"""From divisions through the play-offs into a second season."""

import re

import pytest

from league.core.models import Competition
from league.season.actions import attendance, ending, schedule
from league.season.actions.places import set_places
from league.season.forms.ending import NextSeasonForm
from league.season.queries.qualifying import bracket_played, suggested_seeds
from rules.bracket import Meeting
from rules.refusal import Refusal
from tests.club import browser
from tests.season.ladder import FIRST, SECOND, divide, open_round, play, score_of
from tests.season.test_awards import honours, won
from tests.season.test_ending import end, next_stage, season, start, ties


def as_filled(form):
    return {box.html_name: "" if box.value() is None else box.value() for box in form}


def members(league):
    return {each.name: sorted(team.slug for team in each.teams.all()) for each in league.divisions.all()}


def marks_on(page):
    """By team, as the table's rows have them."""
    rows = re.findall(
        r'<th scope="row" class="text"><a class="row" href="[^"]*/teams/(\w+)/">(.*?)</th>', page
    )
    found = {slug: re.findall(r'class="tag mark[^"]*">(?:<i[^>]*>.</i> )?([^<]+)', row) for slug, row in rows}
    return {slug: marks for slug, marks in found.items() if marks}


@pytest.mark.slow
def test_thirteen_teams_in_two_divisions_go_through_play_offs_into_a_second_season(new_grind):
    club, organiser = new_grind(teams=dict.fromkeys(FIRST + SECOND)), browser("organiser")

    def send(path, **data):
        answer = organiser.post(club.url(path), data)
        if answer.status_code == 200 and "preview" in answer.context:
            answer = organiser.post(club.url(path), data | {"previewed": answer.context["preview"].digest})
        assert answer.status_code == 302, answer.text
        page = organiser.get(answer.url, follow=True).text
        assert 'class="notice error" role="status"' not in page, page

    def enter_scores():
        scores = {}
        for match in club.round().matches.filter(has_result=False):
            typed = zip(("home_score", "away_score", "seen"), (*score_of(match), match.version), strict=True)
            scores |= {f"{match.pk}-{name}": value for name, value in typed}
        send(f"rounds/{club.round().number}/scores/", **scores)

    send("divisions/", do="start", count=2)
    one, two = (each.pk for each in club.league.divisions.all())
    placing = {f"team{club.team(slug).pk}": one if slug in FIRST else two for slug in FIRST + SECOND}
    send("divisions/", do="place", **placing)
    send(
        "places/",
        **{f"qualifying{one}": 3, f"qualifying{two}": 3, f"going_down{one}": 2, f"going_up{two}": 2},
    )
    send("plan/", cycles=1, days_apart=7)
    for number in range(1, 8):
        send("next-round/", number=number)
        send(f"rounds/{number}/publish/")
        enter_scores()

    # Three points for each team below, and in the division of seven three more for a bye.
    assert list(club.points().items()) == list(
        zip(FIRST + SECOND, (21, 18, 15, 12, 9, 6, 3, 15, 12, 9, 6, 3, 0), strict=True)
    )
    assert marks_on(organiser.get(club.url("table/")).text) == {
        **{slug: ["Qualified"] for slug in ["anvils", "bolts", "comets"]},
        **{slug: ["Out of the play-offs", "Safe"] for slug in ["dogs", "embers"]},
        **{slug: ["Relegated"] for slug in ["foundry", "gears"]},
        **{slug: ["Qualified", "Promoted"] for slug in ["hammers", "ingots"]},
        "jacks": ["Qualified", "Can’t go up"],
        **{slug: ["Out of the play-offs", "Can’t go up"] for slug in ["kings", "lathes", "magnets"]},
    }

    send("play-offs/seed/", **as_filled(organiser.get(club.url("play-offs/seed/")).context["form"]))
    for number, expected in enumerate(
        [["Ingots v Comets", "Bolts v Jacks"], ["Anvils v Comets", "Hammers v Bolts"], ["Anvils v Bolts"]], 8
    ):
        if number > 8:
            send("play-offs/next/", number=number)
        assert ties(club) == expected
        enter_scores()
    send("end/", champion=club.team("anvils").pk)
    assert won(club) == {
        "Top scorer": [("Anvils", "16 goals")],
        "Winners of Division 1": [("Anvils", "21 league points")],
        "Winners of Division 2": [("Hammers", "15 league points")],
        "Wooden spoon, Division 1": [("Gears", "3 league points")],
        "Wooden spoon, Division 2": [("Magnets", "0 league points")],
    }
    (its,) = honours(club)
    assert [its[each] for each in ("Champions", "Runners-up", "Third", "Winners of Division 2")] == [
        *("Anvils", "Bolts", "Comets and Hammers", "Hammers")
    ]

    send("end/", **as_filled(organiser.get(club.url("end/")).context["form"]))
    club.league = Competition.objects.get(previous=club.league)
    assert members(club.league) == {
        "Division 1": ["anvils", "bolts", "comets", "dogs", "embers", "hammers", "ingots"],
        "Division 2": ["foundry", "gears", "jacks", "kings", "lathes", "magnets"],
    }
    assert [list(each.places.values()) for each in club.league.divisions.all()] == [[3, 0, 2], [3, 2, 0]]
    assert "and went up to Division 1" in club.team("hammers").actions.first().summary
    send("plan/", cycles=1, days_apart=7)
    send("next-round/", number=1)
    send("rounds/1/publish/")
    pairs = club.round().matches.exclude(away=None)
    assert [match.home.division == match.away.division for match in pairs] == [True] * 6


@pytest.fixture
def six(new_grind):
    club = new_grind(teams=dict.fromkeys("abcdef"))
    divide(club, "abc", "def", going_up=1, going_down=1)
    schedule.plan_round_robin(club.by(), cycles=1)
    return club


def play_out(club):
    for _ in range(3):
        open_round(club)
        play(club)


def start_next(club, **changes):
    sent = as_filled(NextSeasonForm(None, season=season(club)))
    sent |= {f"{name[:-2]}{club.team(name[-1]).pk}": value for name, value in changes.items()}
    return browser("organiser").post(club.url("end/"), sent)


def test_with_no_play_offs_the_top_division_of_a_ladder_has_the_champions(six):
    play_out(six)
    assert end(six).slug == "a"
    (its,) = honours(six)
    assert [its[each] for each in ("Runners-up", "Third", "Winners of Division 2")] == ["B", "C", "D"]


def test_between_equal_divisions_the_organiser_chooses(six):
    set_places(six.by(), places={each: {} for each in six.league.divisions.all()})
    play_out(six)
    assert [team.slug for team in ending.contenders(season(six))] == ["a", "d"]
    ending.end_season(six.by(), champion=six.team("d"))
    assert honours(six)[0]["Runners-up"] == "E"


def test_a_tie_across_the_line_is_left_to_the_organiser(six):
    play_out(six)
    attendance.rule_on_points(six.by(), team=six.team("e"), points=3, reason="Sporting")
    six.league.settings["table_order"] = "points"
    six.league.save()
    end(six)
    assert "level with E across the line for Division 1" in browser("organiser").get(six.url("end/")).text
    start_next(six, division_e=six.league.divisions.first().pk)
    assert members(six.by().competition.next) == {"Division 1": list("abe"), "Division 2": list("cdf")}


def test_a_team_that_withdrew_holds_no_place_and_a_division_of_one_is_refused(six):
    play_out(six)
    attendance.withdraw_team(six.by(), team=six.team("d"), results="kept")
    end(six)
    refused = start_next(six, team_f="leave")
    assert "Division 2 would have only C, with nobody to play." in refused.text
    assert Competition.objects.count() == 1
    start_next(six)
    assert members(six.by().competition.next) == {"Division 1": list("abe"), "Division 2": list("cf")}


def test_withdrawing_in_the_play_offs_moves_nobody_else(six):
    play_out(six)
    start(six, "a", "b", "d")
    six.report("b")
    attendance.withdraw_team(six.by(), team=six.team("d"), results="kept")
    next_stage(six)
    six.report("a")
    end(six)
    start_next(six, team_d="carry")
    assert members(six.by().competition.next) == {"Division 1": list("abd"), "Division 2": list("cef")}


def test_seeds_can_be_asked_for_by_number_and_mates_are_pointed_out(six):
    play_out(six)
    for how_many, expected in [(None, "adbe"), (1, "ad"), (9, "adbecf")]:
        assert "".join(team.slug for team in suggested_seeds(season(six), how_many=how_many)) == expected
    sent = {f"seed{six.team(slug).pk}": seed for seed, slug in enumerate("adeb", start=1)}
    page = browser("organiser").post(six.url("play-offs/seed/"), sent | {"number": 4, "redraw": "yes"}).text
    assert "Division mates meet in the first stage: A v B and D v E." in page


def test_a_sheet_with_only_the_first_stage_still_gives_the_winners_their_byes(six):
    play_out(six)
    a, b, c, d, e, f = (six.team(slug).pk for slug in "abcdef")
    seeds, _, _ = bracket_played(season(six), [Meeting(b, f, True, b), Meeting(e, c, True, c)])
    assert seeds == [a, d, b, e, c, f]


def test_places_that_cannot_be_are_refused_with_every_reason(six):
    open_round(six)
    top, bottom = six.league.divisions.all()
    with pytest.raises(Refusal) as refusal:
        set_places(six.by(), places={top: {"going_up": 1}, bottom: {"qualifying": 4}})
    assert str(refusal.value) == (
        "Division 1 has no division above it. Division 2 has 3 teams, so 4 cannot qualify."
    )
    with pytest.raises(Refusal, match="two teams or more"):
        set_places(six.by(), places={top: {"qualifying": 1}, bottom: {}})
