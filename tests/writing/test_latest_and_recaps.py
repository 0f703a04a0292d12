import re
from collections import Counter
from math import ceil

import pytest

from league.core.writing.news import post_news
from league.dreadball.actions import lots
from league.season.actions import attendance
from league.season.queries.latest import latest_in, latest_results
from league.season.queries.recap import recaps_of
from league.season.queries.season import Season
from rules.dreadball.report import Injury
from tests.club import browser, correct, undo_correction
from tests.core.archiving import two_seasons
from tests.divisions import league as divided
from tests.dreadball.conftest import new_event  # noqa: F401


def latest(club):
    return [each.told for each in browser().get(club.url()).context["latest"].happenings]


def recap(club, number=1):
    return recaps_of(Season(club.by().competition))[number - 1]


def kill(club):
    """Gives the sentence that it should be told in."""
    victim, killer = club.now("dogs").roster[0], club.now("comets").roster[0]
    club.report("comets", injuries=(Injury(side="away", victim=victim.id, by=killer.id, killed=True),))
    return "#1 Guard of Dogs was killed by #1 Guard of Comets."


def test_latest_has_results_deaths_hires_and_news_and_follows_corrections(auction):
    club, price = auction, auction.lot("Buzzcut").opening
    assert latest(club) == []
    club.close("Buzzcut", "comets", price)
    assert latest(club) == [hired := f"Comets hired Buzzcut for {price}mc."]
    lots.reopen_lot(club.by(), lot=club.lot("Buzzcut"))
    assert latest(club) == []
    club.close("Buzzcut", "comets", price)
    club.end_auction()
    post_news(club.by(), title="Doors", text="")
    died = kill(club)
    club.give("kings", 5)
    assert latest(club) == ["Comets beat Dogs by 1.", died, "Doors", hired]
    correct(club, club.change(club.match("comets"), margin=3, injuries=()))
    assert latest(club) == ["Comets beat Dogs by 3.", "Doors", hired]
    undo_correction(club)
    assert latest(club)[:2] == ["Comets beat Dogs by 1.", died]
    club.withdraw(club.match("comets"))
    assert latest(club) == ["Doors", hired]


def test_a_campaigns_latest_has_battles_and_the_fallen_above_grunt(grunt):
    post_news(grunt.by(), title="Doors", text="")
    grunt.report(grunt.set_up(), away={"fallen": grunt.units("dogs", "Grunt 1", "Soldier 2")})
    assert latest(grunt) == [f"{grunt.battle().told}.", "Dogs lost Soldier 2.", "Doors"]
    correct(grunt, grunt.withdrawal(grunt.battle()))
    assert latest(grunt) == ["Doors"]


def test_a_recap_has_the_deaths_and_the_dearest_mvp_and_follows_a_correction(auction):
    club = auction
    cheap = min(club.market().lots, key=lambda lot: lot.opening)
    club.close(cheap.mvp.name, "kings", cheap.opening)
    club.close("Buzzcut", "comets", 21)
    club.end_auction()
    died = kill(club)
    assert "Recap" not in browser().get(club.url("rounds/1/")).text
    club.open_round()
    assert recap(club).opening == ["1 match was played.", "1 match has no result."]
    for url in ("rounds/1/", "news/"):
        text = browser().get(club.url(url)).text
        assert died in text
        assert "Comets hired Buzzcut for 21mc." in text
        assert cheap.mvp.name not in text
    correct(club, club.change(club.match("comets", 1), injuries=()))
    assert "Deaths" not in recap(club).parts


def test_an_events_latest_and_recap_have_its_deaths(new_event):  # noqa: F811
    event = new_event(types=["Humans", "Humans"])
    (match,) = event.pair()
    victim = event.roster(match.away)[0]
    event.report(match, injuries=(Injury(side="away", victim=victim.id, by=None, killed=True),))
    died = f"#{victim.number} {victim.name} of {match.away} was killed against {match.home}."
    assert died in [each.told for each in latest_in(event.season, latest_results(event.season)).happenings]
    event.pair()
    assert recaps_of(event.season)[0].parts == {"The table": [f"{match.home} were top."], "Deaths": [died]}


def test_a_stage_of_the_play_offs_says_nothing_of_the_table(grind):
    last = two_seasons(grind).previous
    league_stage, final = recaps_of(Season(last))
    assert league_stage.movers
    assert (str(final.round), final.opening, final.parts) == ("Final", ["1 match was played."], {})


def test_a_forfeit_is_no_upset_and_no_margin(new_grind):
    club = new_grind(table_order="points,difference")
    club.pair()
    club.report("comets", (3, 0)), club.report("kings", (1, 0))
    club.pair("dogs", "comets", "anvils", "kings")
    attendance.forfeit(club.by(), match=club.match("dogs"), by=[club.team("comets")], seen=0)
    club.report("anvils", (2, 0))
    club.open_round()
    assert recap(club, 1).opening[-1].startswith("The widest margin: Comets")
    assert recap(club, 2).opening == ["1 match was played.", "1 match was forfeited."]
    assert recap(club, 2).upsets == []


def test_a_concession_is_not_the_widest_margin(new_club):
    club = new_club(teams=dict.fromkeys("abcdef", "Humans"))
    club.pair(*"abcdef")
    club.report("a", ending="conceded", margin=None), club.report("c", margin=3), club.report("e", margin=1)
    club.open_round()
    assert recap(club).opening == ["3 matches were played.", "The widest margin: C beat D by 3."]


def by_hand(club, after):
    """Each team's points and position in its division, from the scores alone."""
    points, difference = Counter(), Counter()
    for match in club.league.matches.filter(round_number__lte=after):
        margin = match.home_score - match.away_score
        points[(match.home if margin > 0 else match.away).name] += 1
        difference.update({match.home.name: margin, match.away.name: -margin})
    score = {team: (points[team], difference[team]) for team in difference}
    ahead = {us: sum(them[0] == us[0] and score[them] > score[us] for them in score) for us in score}
    return points, {team: 1 + count for team, count in ahead.items()}


@pytest.mark.slow
def test_recaps_agree_with_a_reckoning_from_the_scores_alone(new_club):
    sizes = {"A": 10, "B": 4}
    club = new_club(
        "works", kind=divided.Divided, sizes=(10, 4), pairing="picks", table_order="points,difference"
    )
    for _ in range(5):
        divided.play_round(club)
    club.open_round()
    upsets_seen = moves_seen = 0
    for number in range(1, 6):
        (points, was), (_, now), told = by_hand(club, number - 1), by_hand(club, number), recap(club, number)
        upsets = set()
        for match in club.league.matches.filter(round_number=number) if was else ():
            low, high = (
                team.name for team in (match.home, match.away)[:: 1 if match.winner == "home" else -1]
            )
            if points[high] > points[low] and was[low] - was[high] >= max(2, ceil(sizes[low[0]] / 4)):
                upsets.add((low, str(was[low]), high, str(was[high])))
        pattern = r"(\w+), who were (\d+)\w\w, beat (\w+), who were (\d+)\w\w\."
        assert {re.fullmatch(pattern, each).groups() for each in told.upsets} == upsets

        expected = []
        for letter in sizes:
            teams = sorted(team for team in now if team[0] == letter)
            top = [team for team in teams if now[team] == 1]
            how = "level" if top[1:] else "were top" if not was else "stayed" if was[top[0]] == 1 else "went"
            expected.append((top, how))
            for sign, verb in ((1, "climbed"), (-1, "fell")) if was else ():
                moved = {team: sign * (was[team] - now[team]) for team in teams}
                if (most := max(moved.values())) >= 2:
                    expected.append(
                        ([team for team in teams if moved[team] == most], f"{verb} {most} places")
                    )
                    moves_seen += 1
        for sentence, (teams, how) in zip(told.movers, expected, strict=True):
            assert how in sentence
            assert re.findall(r"[AB]\d+", sentence) == teams or sentence.startswith(f"{len(teams)} teams")
        upsets_seen += len(upsets)
    assert upsets_seen
    assert moves_seen
