"""The pages that people show to others: a match, the fixtures and a team."""

import re

import pytest
from django.utils.html import strip_tags

from league.dreadball.actions.post_match import name_man_of_the_match
from league.season.actions import attendance
from league.season.queries.match_story import story_of
from rules.dreadball.report import Injury
from tests.club import browser, correct
from tests.season.test_scoresheets import Phone, started, strike


def part(url, pattern, who=None):
    """The words of each part of a page that the pattern finds."""
    found = re.findall(pattern, browser(who).get(url).text, flags=re.DOTALL)
    return [" ".join(strip_tags(each.replace("<", " <")).split()) for each in found]


def scoreboard(match):
    (standing,) = part(match.get_absolute_url(), r'scoreboard.*?<p class="label">(.*?)</p>')
    return standing, *part(match.get_absolute_url(), r'<p class="result-box">(.*?)</p>')


def test_a_win_by_3_reads_as_that_and_follows_a_correction(paired):
    assert scoreboard(paired.match("comets")) == ("Round 1 · Not played yet", "v")
    victim = paired.now("dogs").roster[0]
    kill = Injury(side="away", victim=victim.id, by=None, killed=True)
    paired.report(by="comets", margin=3, injuries=(kill,))
    match = paired.match("comets")
    assert scoreboard(match) == ("Round 1 · Full time · Not yet confirmed", "by 3")
    assert story_of(match).text == "Comets beat Dogs by 3. #1 Guard of Dogs was killed."

    correct(paired, paired.change(match, winner="away", loser_score=2, injuries=()))
    assert scoreboard(match)[1] == "2–5"
    assert story_of(paired.match("comets")).text == "Dogs beat Comets by 3."


def test_a_match_in_play_shows_its_score_and_its_rushes(paired):
    phone = started(paired)
    phone.taps("end-rush", "end-rush", strike(paired, 4), "end-rush")
    assert scoreboard(phone.match) == ("Round 1 · Under way · Rush 4 of 14", "4–0")
    phone.taps("end-rush", strike(paired, 3), "finish")
    assert scoreboard(phone.match)[1] == "7–0 Landslide"
    assert part(phone.match.get_absolute_url(), r'<span class="when">(.*?)<span class="crest') == [
        "Rush 3",
        "Rush 5",
    ]


def test_a_grind_match_in_play_shows_its_goals(grind):
    grind.pair()
    phone = Phone("comets", grind.match("comets"))
    phone.taps("start", "goal&side=home&steamjack=1", "end-period")
    assert scoreboard(phone.match) == ("Round 1 · Under way · Second period", "1–0")


@pytest.mark.parametrize(
    ("by", "shown"), [(["dogs"], "Won Forfeit"), (["dogs", "comets"], "– Both forfeited")]
)
def test_a_forfeit_has_no_score(paired, by, shown):
    match = paired.match("comets")
    attendance.forfeit(paired.by(), match=match, by=list(map(paired.team, by)), seen=match.version)
    assert scoreboard(match) == ("Round 1", shown)


@pytest.mark.postgresql("The entries are found by a key in their JSON.")
def test_the_man_of_the_match_shows_until_the_draw_is_undone(paired):
    paired.report(fans=(2, 0))
    url, star = paired.match("comets").get_absolute_url(), r"Man of the Match</h2>.*?<b>(.*?)</a>"
    paired.step("comets", name_man_of_the_match, 2)
    assert part(url, star) == ["#2 Guard Comets +1 XP"]
    paired.undo("comets")
    assert part(url, star) == []


def test_the_fixtures_mark_the_winner_and_my_own_matches(paired):
    paired.report(winner="away", margin=2)
    url, mine = paired.url("fixtures/"), r'class="result mine".*?<span class="unseen">(.*?)</span>'
    assert part(url, r'class="row won".*?<span class="grow">(.*?)</b>') == ["Dogs by 2"]
    assert (part(url, mine, "anvils"), part(url, mine)) == (["Kings v Anvils."], [])
    assert part(f"{url}?of=dogs", r'class="result".*?</span> <span class="unseen">(.*?)</span>') == [
        "Dogs beat Comets by 2."
    ]


def test_a_team_sees_each_score_from_its_own_side(grind):
    grind.pair()
    grind.report(score=(1, 3))
    verdicts = [part(grind.url(f"teams/{slug}/"), r"Round 1 · (.*?)</small>") for slug in ("comets", "dogs")]
    assert verdicts == [["lost 1–3"], ["won 3–1"]]
