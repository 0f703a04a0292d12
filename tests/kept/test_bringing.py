"""A kept team joins a league, an event or a campaign, by that competition's own rules."""

import pytest

from campaigns.actions.armies import muster_army
from league.core.journal.write import Caller
from league.core.kept import keeping
from league.core.kept.bringing import bring
from league.core.models import Entrant, KeptTeam
from league.core.pictures.storing import crest_of
from league.dreadball.queries.team_state import read_team
from league.grind.queries import usual_load_out
from league.season.models import Team
from rules.refusal import Refusal
from tests.club import account, browser, set_rules
from tests.events.hall import Hall
from tests.forms import form_in, opened
from tests.kept.building import keep, text_of
from tests.pictures.samples import crest


def offered(club, kept):
    return browser("comets").get(club.competition.url("found"), {"kept": kept.pk})


def joined(competition):
    return competition.actions.filter(verb="bring_kept_team").get().summary


def named(now):
    return {each.name: each.position for each in now.roster if each.name != each.plays_as}


def test_names_colour_and_crest_come_and_extras_stay_where_a_new_team_has_no_cash(club):
    keeping.set_crest(kept := keep("dreadball", "comets"), crest())
    page = offered(club, kept)
    assert "its extras stay behind: 1 Jack and 1 coaching die." in page.text
    form = form_in(page)
    assert form.save().url == form.save().url == club.url("teams/herons/")
    team, now = club.team("herons"), club.now("herons")
    assert (team.colour, team.type_name, crest_of(team), now.ranking) == ("teal", "Humans", crest(), 100)
    assert named(now) == {"Axle": "guard", "Skid": "striker"}
    assert "An extra Jack stayed behind. It costs 8mc, and the team has 0mc." in joined(club.league)
    assert "no place for Extra." in joined(club.league)
    kept.delete()
    assert crest_of(club.team("herons")) == crest()


def test_extras_are_bought_at_the_leagues_prices_as_far_as_its_cash_goes(club):
    set_rules(club, starting_cash=15, die_price=9)
    page = offered(club, keep("dreadball", "comets"))
    assert "Humans start at 103mc, and not 100mc" in page.text
    form_in(page).save()
    now = club.now("herons")
    assert (now.cash, now.dice, named(now)["Extra"]) == (15 - 8, 1, "jack")
    assert "It costs 9mc, and the team has 7mc." in joined(club.league)


def test_a_taken_name_and_a_lacking_type_are_said_first_and_names_go_by_position(club):
    club.league.team_types.filter(name="Humans").update(is_retired=True)
    page = offered(club, keep("dreadball", "comets", name="DOGS"))
    assert "already has a team called DOGS" in page.text
    assert "does not offer Humans" in page.text
    form = form_in(page).type(team_type=club.league.team_types.get(name="Orx and Goblins").pk)
    assert form.save().status_code == 422
    form.type(name="Herons").save()
    assert named(club.now("herons")) == {"Axle": "guard", "Extra": "jack"}
    assert "no place for Skid" in joined(club.league)


def test_nobody_is_offered_or_can_bring_anothers_team_or_one_of_another_game(club):
    for kept in (keep("dreadball", "dogs"), keep("grind", "comets")):
        assert kept.name not in offered(club, kept).text
        with pytest.raises(Refusal, match="not one of your kept teams"):
            bring(club.by("comets"), entrant=club.team("comets"), kept_id=kept.pk)


def test_a_load_out_comes_without_an_arm_that_the_league_has_retired(grind):
    grind.league.arms.filter(name="Scrambler").update(is_retired=True)
    page = offered(grind, keep("grind", "comets"))
    assert "does not offer the Scrambler, so #1 Puff will have no arms yet" in page.text
    form_in(page).save()
    first, second, *_ = usual_load_out(grind.team("boilers"))
    assert (first.name, first.arms, [arm.name for arm in second.arms]) == ("Puff", (), ["Fist", "Fist"])


def test_an_army_rolls_afresh_and_takes_its_names_when_it_is_mustered(grunt):
    set_rules(grunt, new_army="4,15,3")
    page = offered(grunt, keep("grunt", "comets"))
    assert "rolled afresh" in page.text
    assert "no place for Fifth" in page.text
    assert form_in(page).save().url == grunt.army("host").url("muster")
    muster_army(grunt.by("comets"), army=grunt.army("host"), faces=[3] * 60)
    now = grunt.now("host")
    assert (grunt.army("host").kingdom, now.leader.name, now.leader.stats) == ("Ashfell", "Maud", (3, 3, 3))
    assert [each.rank for each in now.living if each.is_archer] == ["Grunt"] * 3


@pytest.mark.parametrize(("budget", "ranking", "said"), [(20, 114, "extras for 14mc"), (10, 100, "4mc over")])
def test_an_event_takes_the_extras_if_its_budget_does(db, budget, ranking, said):
    hall, kept = Hall(game="dreadball"), keep("dreadball")
    set_rules(hall, budget=budget)
    opened(browser("sam"), f"{hall.invitation}?kept={kept.pk}").save()
    team = Team.objects.get(competition=hall.event)
    assert (team.name, team.colour, read_team(team).ranking) == ("Herons", "teal", ranking)
    assert named(read_team(team))["Axle"] == "guard"
    assert said in joined(hall.event)


def test_whoever_waited_brings_the_rest_once_they_have_a_place(db):
    hall, kept, sam = Hall("First Second", cap=2), keep("grind"), browser("sam")
    waiting = sam.get(opened(sam, f"{hall.invitation}?kept={kept.pk}").save().url)
    assert "Once you have a place" in waiting.text
    hall.post(f"sign-ups/{hall.row('First').pk}/", {"do": "cancel"})
    opened(sam, hall.event.url("event-sign-up"), "kept").save(kept=kept.pk)
    team = Team.objects.get(name="Boilers")
    assert (team.colour, usual_load_out(team)[0].name) == ("rust", "Puff")
    assert "Bring Boilers" not in sam.get(hall.event.url("event-sign-up")).text


@pytest.mark.parametrize("game", ["dreadball", "grind", "grunt"])
def test_keeping_a_leagues_team_gives_back_the_names_that_it_came_with(request, game):
    club = request.getfixturevalue({"dreadball": "club"}.get(game, game))
    keeping.set_crest(kept := keep(game, "comets"), crest())
    form_in(offered(club, kept)).save()
    entrant = Entrant.objects.get(name=kept.name)
    if game == "grunt":
        muster_army(Caller(account("comets"), entrant.competition), army=club.army("host"))
    typed = kept.typed
    kept.delete()
    assert entrant.url("keep-entrant") in text_of(browser("comets").get("/my-teams/"))
    browser("comets").post(entrant.url("keep-entrant"))
    again = KeptTeam.objects.get()
    left_behind = {"dice", "more-humans-jack", "name-jack-3"}
    assert {box: said for box, said in again.typed.items() if box != "dice"} == {
        box: said for box, said in typed.items() if box not in left_behind
    }
    assert bytes(again.crest_data) == crest()
