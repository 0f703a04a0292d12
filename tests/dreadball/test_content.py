import pytest

from league.dreadball.actions import content, free_agents, post_match, roster, seasons
from league.dreadball.models import Ability, Mvp
from rules.dreadball.report import Strike
from rules.refusal import Refusal
from tests.club import browser

STATS = {"role": "Jack", "move": 5, "strength": 4, "speed": 4, "skill": 4, "armour": 4, "cost": 10}


def send(club, path, **form):
    return browser("organiser").post(club.url(f"rules/content/{path}"), form, follow=True)


def rules_page(club):
    return browser().get(club.url("rules/")).text


def test_an_organiser_adds_a_team_type_that_a_coach_can_then_found(club):
    send(club, "abilities/new/", name="Hover", summary="Floats.", roles=["Jack"])
    page = send(club, "team-types/new/", name="Drones", cards=1, dice=0)
    with pytest.raises(Refusal, match="no starter roster yet"):
        club.found("swarm", "Drones")
    hover = club.league.abilities.get(key="hover").pk
    browser("organiser").post(
        page.wsgi_request.path, STATS | {"name": "Drone", "starts_with": 9, "limit": 14, "abilities": hover}
    )
    club.found("swarm", "Drones")
    assert (club.team("swarm").ranking, club.now("swarm").roster[0].abilities) == (100, ("hover",))
    assert "The team type Drones is this league’s own." in rules_page(club)


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        ({"skill": 7}, "less than or equal to 6"),
        ({"name": "GUARD"}, "is taken"),
        ({"limit": 1}, "more of a position than its limit"),
    ],
)
def test_a_bad_position_is_refused_and_the_form_kept(club, wrong, reason):
    path = f"team-types/{club.league.team_types.first().pk}/new-position/"
    page = send(club, path, **STATS | {"name": "Keeper", "starts_with": 2, "limit": 4, "move": 17} | wrong)
    assert reason in page.text
    assert 'value="17"' in page.text


def test_an_edit_is_in_the_history_and_on_the_rules_page_and_spares_those_bought(club):
    jack = club.league.positions.get(team_type__name="Humans", key="jack")
    content.edit_content(club.by(), row=jack, values={"cost": 9})
    assert club.last_said() == "Changed Human Jack: cost from 8 to 9."
    assert "Human Jack is changed. The book has cost 8." in rules_page(club)
    club.give("comets", 9)
    roster.buy_player(club.by(), team=club.team("comets"), position="jack")
    assert [player.value for player in club.now("comets").roster if player.role == "Jack"] == [8, 8, 8, 9]


def test_what_is_retired_stays_with_its_teams_and_is_offered_to_no_more(club):
    humans = club.league.team_types.get(name="Humans")
    content.retire_content(club.by(), row=humans)
    with pytest.raises(Refusal, match="retired"):
        club.found("late")
    club.give("comets", 30)
    roster.buy_player(club.by(), team=club.team("comets"), position="jack")
    content.retire_content(club.by(), row=club.league.mvps.get(name="Buzzcut"))
    club.pair(auction=True)
    assert "Buzzcut" not in map(str, club.market().lots)


def test_a_new_mvp_joins_the_auction_that_is_running(auction):
    content.add_content(auction.by(), kind=Mvp, values=STATS | {"name": "Local hero"})
    assert auction.close("Local hero", "kings", 10) == ("kings", 10)


def test_an_edited_table_is_rolled_on_and_none_may_have_a_gap(paired):
    faces = {f"face{n}": "grizzled" for n in range(1, 7)}
    assert "needs a result: see 4" in send(paired, "tables/striker/", **faces | {"face4": ""}).text
    assert (
        "nothing to choose from" in send(paired, "tables/striker/", **dict.fromkeys(faces, "this-table")).text
    )
    send(paired, "tables/striker/", **faces)
    with pytest.raises(Refusal, match="Put something else there first"):
        content.retire_content(paired.by(), row=paired.league.abilities.get(key="grizzled"))
    scorer = paired.player("comets", 6)
    paired.report(strikes=(Strike("home", 3, scorer),) * 2)
    post_match.roll_advancement(
        paired.by(), team=paired.team("comets"), player=scorer, table="Striker", face=2
    )
    assert paired.now("comets").players[scorer].abilities == ("grizzled",)
    assert "Striker table: a 2 gives Grizzled (the book has Jump)." in rules_page(paired)


def test_tables_wait_for_a_choice_that_has_been_rolled(paired):
    scorer = paired.player("comets", 6)
    paired.report(strikes=(Strike("home", 3, scorer),) * 2)
    post_match.roll_advancement(
        paired.by(), team=paired.team("comets"), player=scorer, table="Striker", face=6
    )
    with pytest.raises(Refusal, match="must choose before"):
        content.set_advancement_table(paired.by(), table="Striker", faces=["keeper"] * 6)


def test_the_free_agent_table_can_be_edited(auction):
    guard = auction.league.positions.get(team_type__name="Veer-myn", key="guard").pk
    assert "see 2, 3, 4, 5 and 6" in send(auction, "tables/free-agent/", face1=guard).text
    send(auction, "tables/free-agent/", **{f"face{n}": guard for n in range(1, 7)})
    auction.end_auction()
    free_agents.roll_free_agent(auction.by(), match=auction.match("kings"), team=auction.team("kings"))
    assert auction.last_said().endswith("Veer-myn Guard.")


def test_the_season_2_pack_brings_teams_worth_100_and_staff_who_count_in_the_ranking(club):
    def switch(on):
        seasons.choose_seasons(club.by(), wanted={"season-2:teams": on, "season-2:staff": on})

    switch(True)
    assert "community data" in browser().get(club.url("rules/content/")).text
    for slug, team_type in {"sirens": "Void Sirens", "bugs": "Z'zor", "bots": "Robots"}.items():
        club.found(slug, team_type)
        assert club.team(slug).ranking == 100
    club.give("bots", 30)
    for staff in ("offensive-coach", "cheerleader", "cheerleader"):
        roster.buy_staff(club.by("bots"), team=club.team("bots"), staff=staff)
    with pytest.raises(Refusal, match="limit is 1"):
        roster.buy_staff(club.by("bots"), team=club.team("bots"), staff="offensive-coach")
    switch(False)
    with pytest.raises(Refusal, match="no such staff"):
        roster.buy_staff(club.by("bots"), team=club.team("bots"), staff="cheerleader")
    assert (club.now("bots").cash, club.team("bots").ranking) == (6, 130)
    switch(True)
    assert club.league.team_types.filter(is_retired=False).count() == 16


def test_content_never_names_another_leagues(club, new_club):
    theirs = new_club("other", teams={}).league.abilities.first()
    with pytest.raises(Refusal, match="must belong to this league"):
        content.add_content(
            club.by(), kind=Ability, values={"name": "Borrowed", "roles": ["Jack"], "replaces": theirs}
        )
