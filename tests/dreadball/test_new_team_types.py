"""The form for a whole team type, its approval, and copying from another league."""

from dataclasses import replace

import pytest

from league.core.accounts.erasure import delete_account
from league.core.journal.write import NotAllowed
from league.dreadball.actions import content, copying, team_types
from league.dreadball.models import Ability, Mvp, Proposal
from league.dreadball.queries import designs
from league.dreadball.views.content import differences
from league.season.models import Team
from league.season.queries.season import Season
from rules.refusal import Refusal
from tests.club import account, browser, set_rules
from tests.core.archiving import copy_of
from tests.dreadball.test_content import STATS
from tests.dreadball.test_seasons import TO_CHECK, choose, loyalty, offered
from tests.factories import CompetitionFactory, DreadBallTeamFactory
from tests.forms import form_in, forms_in, opened
from tests.sheets.importing import faults

DRONE = {"role": "Jack", "move": 5, "strength": 4, "speed": 4, "skill": 4, "armour": 4, "cost": 10}
DRONES = {"name": "Drones", "cards": 1, "p1-starts_with": 9} | {f"p1-{key}": DRONE[key] for key in DRONE}


def design(name):
    return designs.design_from(designs.seeded(name))


def joined(league, name="newcomer"):
    league.memberships.create(user=account(name))
    return browser(name)


def type_form(client, league, like):
    founding = opened(client, league.url("found")).type(
        name="Calm Ones", team_type=f"new:{like}", colour="teal"
    )
    return opened(client, founding.save().url, "cards")


def propose(club, name="Judwan", by="comets", **changes):
    team_types.propose_team_type(club.by(by), design=replace(design(name), **changes))
    return club.league.proposals.last()


def test_a_coach_checks_a_type_and_founds_it_without_retyping_once_it_is_approved(db):
    league = CompetitionFactory(organiser=account("organiser", may_create_leagues=True))
    coach, organiser = joined(league), browser("organiser")
    form = type_form(coach, league, "Judwan")
    assert (form["p1-move"], form["p1-abilities"]) == ("6", "Pacifist, Long Arms, Misdirect")
    refused = form.type(**{"p1-move": 5}).save()
    assert "Check Move, Strength and Skill against the book." in refused.text
    assert "and then tick this" in refused.text
    form_in(refused, "cards").type(is_checked="on").save()
    assert not league.team_types.filter(name="Judwan").exists()
    assert "Wait for an organiser to approve Judwan" in coach.get(league.get_absolute_url()).text
    assert "Approve Judwan" in organiser.get(league.get_absolute_url()).text

    desk = organiser.get(league.url("desk"))
    assert "Changed from our figures: Striker: Move from 6 to 5." in desk.text
    approve = next(each for each in forms_in(desk) if each["do"] == "approve")
    assert approve.save().url == approve.save().url == league.url("desk")
    assert "Judwan are approved" in coach.get(league.get_absolute_url()).text
    opened(coach, f"{league.url('found')}?proposal={league.proposals.get().pk}").save()
    team = Team.objects.get(competition=league)
    assert (team.name, team.colour, team.type_name) == ("Calm Ones", "teal", "Judwan")
    assert [(each.move, each.value) for each in team.roster.players.all()] == [(5, 15)] * 6
    assert "are approved" not in coach.get(league.url("found")).text


def test_at_an_event_a_coach_goes_from_the_builder_to_the_form_and_back(db):
    event = CompetitionFactory(organiser=account("organiser", may_create_leagues=True), is_event=True)
    coach, home = joined(event), event.get_absolute_url()
    browser("organiser").post(event.url("door"), {"do": "open"})
    opened(coach, event.url("event-sign-up")).type(team="Lags").save()
    builder, new = event.url("build", "lags"), event.url("new-team-type")
    assert new in coach.get(builder).text
    assert "?like=Convicts" in coach.get(new).text
    opened(coach, f"{new}?like=Convicts", "cards").type(is_checked="on").save()
    assert "Approve Convicts" in browser("organiser").get(home).text
    opened(browser("organiser"), event.proposals.get().get_absolute_url(), "cards").save()
    assert "Convicts are approved" in coach.get(home).text
    opened(coach, builder).type(team_type=event.team_types.get(name="Convicts").pk).save()
    roster = Team.objects.get(competition=event).roster
    assert (roster.players.count(), [each["name"] for each in roster.staff]) == (8, ["Offensive coach"])
    assert "are approved" not in coach.get(home).text


def test_an_organiser_needs_no_approval_and_each_of_the_seven_is_founded_at_100mc(club):
    for name in TO_CHECK:
        back = type_form(organiser := browser("organiser"), club.league, name).type(is_checked="on").save()
        opened(organiser, back.url).type(name=name).save()
        assert (name, club.team(name.lower()).ranking) == (name, 100)
    assert [each.name for each in club.now("convicts").staff] == ["Offensive coach"]
    assert [each.name for each in designs.types_lacking(club.league) for each in [each.team_type]] == [
        "Mutants",
        "Mechanites",
    ]
    choose(club, "2:mvps", off=["4:teams"])
    assert club.league.mvps.get(name="Mee-kel Judwan").plays_for(club.team("judwan").roster.team_type_id)
    assert "Rebs" not in offered(club)


def test_a_type_that_we_do_not_know_brings_its_new_abilities(club):
    form = type_form(browser("organiser"), club.league, "")
    assert "Did you mean Steady?" in form.type(**DRONES, **{"p1-abilities": "Steedy"}).save().text
    form.type(**{"p1-abilities": "can’t feel a thing, Hover, Skill, harmonics, Hover"}).save()
    club.found("swarm", "Drones")
    assert club.now("swarm").roster[0].abilities == ("cant-feel-a-thing", "harmonics", "hover", "skill-2")
    assert (club.team("swarm").ranking, club.league.positions.last().limit) == (100, 14)


def test_the_worth_is_added_up_as_it_is_typed_and_without_javascript(club):
    typed = DRONES | {
        "dice": 2,
        "staff": "cheerleader",
        "p1-skill": "",
        "p2-cost": "x",
        "p3-cost": 7,
        "p3-starts_with": 1,
    }
    assert "127mc" in browser("comets").post(club.league.url("team-type-worth"), typed).text
    page = type_form(browser("comets"), club.league, "").type(**typed).save(do="add-up")
    assert (page.status_code, "127mc" in page.text, "errorlist" in page.text) == (200, True, False)
    assert form_in(page, "cards")["p3-cost"] == "7"
    assert not Proposal.objects.exists()


@pytest.mark.parametrize(
    ("wrong", "reasons"),
    [
        (
            {"p1-starts_with": 15, "p1-limit": 12, "cards": 8, "dice": 9},
            [
                "15 players, and a roster holds 14",
                "8 cards, and the limit is 7",
                "9 coaching dice, and the limit is 7",
                "15 Jacks, over their limit of 12",
                "worth 284mc, and a starter team is worth 100mc at most",
            ],
        ),
        (
            {"name": "zees", "p1-skill": 7, "p1-cost": ""},
            ["has Zees already", "Skill is from 1 to 6", "Cost in mc is missing"],
        ),
        ({"p1-starts_with": 0}, ["needs a position that it starts with"]),
        (
            {f"p2-{key}": value for key, value in (DRONE | {"starts_with": 0}).items()},
            ["Two positions are called Jack"],
        ),
    ],
)
def test_a_type_over_the_limits_is_refused_with_every_reason(club, wrong, reasons):
    page = type_form(browser("comets"), club.league, "").type(**DRONES | wrong).save()
    assert [each for each in reasons if each not in page.text] == []
    assert form_in(page, "cards")["p1-move"] == "5"
    assert not Proposal.objects.exists()


def test_a_position_that_is_left_out_is_not_checked(club):
    form = type_form(browser("organiser"), club.league, "Crystallans")
    form.type(is_checked="on", **{"p2-is_left_out": "on", "p2-skill": 9}).save()
    assert [each.name for each in club.league.team_types.get(name="Crystallans").positions.all()] == ["Guard"]


def test_only_an_organiser_can_allow_over_100mc_and_dearer_cards_do_not_count(club):
    dear = replace(design("Judwan"), dice=1)
    with pytest.raises(Refusal, match="worth 106mc"):
        team_types.add_team_type(club.by(), design=dear)
    with pytest.raises(NotAllowed):
        team_types.add_team_type(club.by("comets"), design=dear, at_any_worth=True)
    team_types.add_team_type(club.by(), design=dear, at_any_worth=True)
    set_rules(club, card_price=15)
    assert propose(club, "Tsudochan").status == "waiting"


def test_a_declined_coach_is_told_why_and_can_send_it_again_or_withdraw_it(club):
    coach, proposal = joined(club.league), propose(club, by="newcomer")
    url, decline = (
        proposal.get_absolute_url(),
        opened(browser("organiser"), proposal.get_absolute_url(), "reason"),
    )
    decline.save(do="decline")
    assert club.league.proposals.get().status == "waiting"
    decline.type(reason="Their Move is 5.").save(do="decline")
    assert "Their Move is 5." in coach.get(club.url()).text
    assert browser("dogs").get(url).status_code == 403
    opened(coach, url, "cards").type(**{"p1-move": 5}).save()
    assert club.league.proposals.get().status == "waiting"
    withdraw = opened(coach, url, "withdraw")
    assert withdraw.save(do="withdraw").url == withdraw.save(do="withdraw").url
    assert not Proposal.objects.exists()


def test_an_organiser_never_approves_figures_that_they_have_not_seen(club):
    proposal, organiser = propose(club), browser("organiser")
    button = next(each for each in forms_in(organiser.get(club.url("desk/"))) if each["do"] == "approve")
    form = opened(organiser, proposal.get_absolute_url(), "cards")
    opened(browser("comets"), proposal.get_absolute_url(), "cards").type(**{"p1-skill": 2}).save()
    button.save()
    assert form.save().status_code == 409
    assert "Judwan" not in offered(club)


def test_an_edited_approval_says_what_changed_and_answers_everyone_who_asked(club):
    first, _ = propose(club), propose(club, by="dogs", cards=0)
    with pytest.raises(NotAllowed):
        team_types.approve_team_type(club.by("comets"), proposal=first)
    opened(browser("organiser"), first.get_absolute_url(), "cards").type(**{"p1-skill": 3}).save()
    assert list(club.league.proposals.values_list("status", "reason")) == [
        ("approved", "Changed: Striker: Skill from 4+ to 3+."),
        ("approved", "Changed: cards from 0 to 1; Striker: Skill from 4+ to 3+."),
    ]
    assert "Skill from 4+ to 3+" in browser("dogs").get(club.url("new-team/")).text


def test_a_proposal_travels_in_an_archive_and_goes_with_its_coachs_account(club):
    propose(club, "Convicts")
    choose(club, "2:mvps")
    copy = copy_of(club.by())
    assert "A coach proposes the team type Convicts" in browser("organiser").get(copy.url("desk")).text
    assert copy.team_types.get(name="Asterians").worth == 100
    assert copy.team_types.get(name="Judwan").is_placeholder
    delete_account(account("comets"))
    assert not club.league.proposals.exists()


def test_copying_brings_abilities_staff_and_loyalties_and_keeps_namesakes(club, new_club):
    other = new_club("other", teams={})
    for name in ("Convicts", "Judwan"):
        team_types.add_team_type(other.by(), design=design(name))
    content.add_content(
        other.by(), kind=Ability, values={"name": "Hover", "summary": "Floats.", "roles": ["Jack"]}
    )
    types = other.league.team_types
    content.edit_content(other.by(), row=types.get(name="Humans"), values={"name": "Corporation"})
    links = {"abilities": other.league.abilities.filter(key__in=["hover", "jump"])}
    links |= {"only_for": types.filter(name__in=["Corporation", "Convicts", "Judwan"])}
    content.add_content(other.by(), kind=Mvp, values=STATS | links | {"name": "Local hero"})
    content.edit_content(other.by(), row=other.league.mvps.get(name="Buzzcut"), values={"cost": 30})

    form = opened(browser("organiser"), club.league.url("copy-content") + "?source=other")
    assert len(form.options["team_types"]) == 3
    mvps = [other.league.mvps.get(name=name).pk for name in ("Local hero", "Buzzcut")]
    form.type(team_types=types.get(name="Convicts").pk, mvps=mvps).save()
    assert club.last_said() == "Copied Convicts and Local hero from Other. This league keeps its own Buzzcut."
    assert club.league.mvps.get(name="Buzzcut").cost == 11
    assert loyalty(club, "Local hero") == "Humans, Convicts and Judwan"
    hover = club.league.mvps.get(name="Local hero").abilities.get(name="Hover")
    assert (hover.summary, hover.competition) == ("Floats.", club.league)
    club.found("lags", "Convicts")
    assert (club.team("lags").ranking, club.now("lags").roster[0].abilities) == (
        100,
        ("shock-collar", "threatening"),
    )


def test_nothing_is_copied_from_a_league_that_is_not_theirs_or_that_would_not_fit(club, new_club):
    theirs = CompetitionFactory(slug="theirs")
    theirs.memberships.create(user=account("organiser"))
    with pytest.raises(Refusal, match="that you organise"):
        copying.copy_content(club.by(), source="theirs", team_types=[theirs.team_types.first().pk], mvps=[])
    assert "Theirs" not in browser("organiser").get(club.league.url("copy-content") + "?source=theirs").text
    other = new_club("other", teams={}, max_cards=9)
    other.league.is_public = False
    other.league.save()
    for name, cards in (("Judwan", 9), ("Rebs", 0)):
        team_types.add_team_type(other.by(), design=replace(design(name), cards=cards), at_any_worth=True)
    judwan, rebs = (other.league.team_types.get(name=name).pk for name in ("Judwan", "Rebs"))
    with pytest.raises(Refusal, match="Judwan: It starts with 9 cards"):
        copying.copy_content(club.by(), source="other", team_types=[judwan], mvps=[])
    copying.copy_content(club.by(), source="other", team_types=[rebs], mvps=[])
    assert club.last_said() == "Copied Rebs from another league."


def test_in_mid_season_the_organiser_is_told_and_so_is_a_coach_who_has_a_team(club):
    def steps(name):
        caller = club.by(name)
        return {
            each.title: each
            for each in caller.competition.plays.format.next_steps(caller, Season(club.league))
        }

    club.pair()
    proposal = propose(club)
    assert steps("organiser")["Approve Judwan"].url == club.url("desk/#half-finished")
    assert 'id="half-finished"' in browser("organiser").get(club.url("desk/")).text
    assert "Wait for an organiser to approve Judwan" in steps("comets")
    assert not any("Judwan" in title for title in steps("dogs"))
    team_types.decline_team_type(club.by(), proposal=proposal, reason="Next season")
    assert "Approve Judwan" not in steps("organiser")
    assert steps("comets")["An organiser declined Judwan"].is_optional
    team_types.approve_team_type(club.by(), proposal=proposal)
    assert "Judwan are approved" in browser("comets").get(club.url()).text
    DreadBallTeamFactory(
        competition=club.by().competition, coach=account("comets"), name="Calm", team_type="Judwan"
    )
    assert not Season(club.league).has_requests


def test_the_desk_spells_out_a_new_position_and_says_what_looks_wrong(club):
    (striker,) = design("Judwan").positions
    boss = replace(striker, name="Boss", move=9, cost=5, starts_with=2, abilities=("Keeper",))
    propose(club, positions=(replace(striker, starts_with=4), boss))
    desk = browser("organiser").get(club.league.url("desk")).text
    for told in ("2 Bosses", "Boss (Striker): Move 9", "20mc short", "Boss has Keeper, which is for Guards"):
        assert told in desk


def test_a_new_ability_can_be_close_to_a_known_one_if_it_is_in_quotes(club):
    form = type_form(browser("comets"), club.league, "").type(**DRONES)
    assert "put it in quotation marks" in form.type(**{"p1-abilities": "Unlucky"}).save().text
    form.type(**{"p1-abilities": "“Unlucky”, 'steady'"}).save()
    opened(browser("organiser"), club.league.proposals.get().get_absolute_url(), "cards").save()
    club.found("swarm", "Drones")
    assert club.now("swarm").roster[0].abilities == ("steady", "unlucky")


@pytest.mark.parametrize("is_copied", [True, False])
def test_a_books_type_that_is_typed_or_copied_has_the_books_mvps(old_club, new_club, is_copied):
    club = old_club
    choose(club, "2:mvps")
    if is_copied:
        types = new_club("other", teams={}).league.team_types.filter(name__in=["Void Sirens", "Z'zor"])
        copying.copy_content(club.by(), source="other", team_types=[each.pk for each in types], mvps=[])
    else:
        for name, typed in (("Void Sirens", "void sirens"), ("Z'zor", "Z’zor")):
            team_types.add_team_type(club.by(), design=replace(design(name), name=typed))
    for mvp, name in (("Lucky Logan", "Void Sirens"), ("Ludwig", "Z'zor")):
        assert club.league.mvps.get(name=mvp).plays_for(
            club.league.team_types.get(name=name, is_retired=False).pk
        )


def test_a_typed_in_type_is_one_line_of_the_rules_and_is_named_where_its_season_is_unticked(club):
    team_types.add_team_type(club.by(), design=design("Rebs"))
    assert differences(club.league) == [
        "The figures of Rebs, from Season 4, were typed in or copied from another league."
    ]
    page = browser("organiser").get(club.league.url("choose-seasons")).text
    assert page.count("Unticking this takes Rebs too.") == 1


def test_a_sheet_that_names_one_of_the_books_types_is_told_how_to_get_it(old_club):
    mutants, zees = faults(old_club, "team,type / A,mutants / B,Zees")
    assert "no Mutants yet. First choose Add a team type" in mutants
    assert "no Zees yet. First tick Season 3" in zees
