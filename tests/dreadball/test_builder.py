"""An event's rosters: the budget, the lock, and putting one right."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.core.competitions.house_rules import change_rules
from league.core.models import AppRoll
from league.dreadball.actions import builds, roster
from league.dreadball.queries.builds import faults_of
from league.dreadball.queries.matches import facts_of
from league.dreadball.queries.team_state import read_team
from league.events.models import Event
from league.season.actions import rounds
from rules.dreadball.entries import Shirt
from rules.dreadball.report import Strike
from rules.refusal import Refusal
from tests.dreadball.event import striker
from tests.forms import form_in, opened
from tests.sheets.importing import exported, import_sheet, rows, undo


def builder(event, team, user=None):
    return opened(event.client(user or team.coach), team.url("build"))


def more(event, type_name, **counts):
    pk = event.competition.team_types.get(name=type_name).pk
    return {f"more-{pk}-{key}": count for key, count in counts.items()}


def test_a_coach_chooses_a_type_sees_what_is_left_and_saves(new_event):
    event = new_event(types=[""])
    team, humans = event.team(1), event.competition.team_types.get(name="Humans")
    shown = builder(event, team).type(team_type=humans.pk).save(look="yes")
    assert (shown.status_code, shown.context["left"]) == (200, 20)
    # A Jack is 8mc and a die 6mc.
    shown = form_in(shown).type(dice=2, **more(event, "Humans", jack=1)).save(look="yes")
    assert shown.context["left"] == 0
    assert event.roster(team) == []
    assert form_in(shown).type(**{"name-jack-3": "Ace"}).save().url == team.get_absolute_url()
    now = read_team(team)
    assert (len(now.roster), now.dice, now.cash, now.ranking) == (9, humans.dice + 2, 0, 120)
    assert [each.role for each in now.roster if each.name == "Ace"] == ["Jack"]
    assert builder(event, team)["name-jack-3"] == "Ace"


def test_an_overspent_roster_is_refused_with_its_sum_and_keeps_what_was_typed(new_event):
    event = new_event(types=["Humans"])
    team = event.team(1)
    refused = builder(event, team).type(dice=2, cards=1, **{"name-jack-0": "Ace"}).save()
    assert refused.status_code == 422
    assert (
        "22mc, which is 2mc over the budget of 20mc: 2 coaching dice (12mc) and 1 card (10mc)" in refused.text
    )
    assert form_in(refused)["name-jack-0"] == "Ace"
    assert read_team(team).ranking == 100


def test_every_mistake_is_listed(new_event):
    event = new_event(types=["Humans"], budget=500)
    with pytest.raises(Refusal) as refused:
        event.build(event.team(1), guard=9, dice=3, cards=3, rolls={0: 1}, staff=("nobody",))
    for said in ("11 Guards", "holds 14", "3 coaching dice", "3 cards", "does not allow", "not for sale"):
        assert said in str(refused.value)


def test_the_nameless_have_ten(new_event):
    event = new_event(types=["Nameless"])
    event.build(event.team(1), cards=1)
    with pytest.raises(Refusal, match="2mc over the budget of 10mc"):
        event.build(event.team(1), dice=2)


def test_staff_are_for_sale_at_their_price_with_nothing_switched_on(new_event):
    event = new_event(types=["Humans"])
    staff = event.competition.staff.filter(is_retired=False).first()
    event.build(event.team(1), staff=(staff.key,))
    assert event.team(1).ranking == 100 + staff.cost


def test_a_coach_is_reminded_to_spend_until_the_roster_is_built_or_locked(new_event):
    event = new_event(types=["Humans", "Humans"])

    def is_reminded(n):
        return (
            "Spend the budget"
            in event.client(event.team(n).coach).get(event.competition.get_absolute_url()).text
        )

    event.build(event.team(1))
    assert (is_reminded(1), is_reminded(2)) == (False, True)
    event.pair()
    assert not is_reminded(2)


def test_the_type_can_change_until_the_lock(new_event):
    event = new_event(types=["Humans"])
    event.build(event.team(1), dice=2)
    event.build(event.team(1), "Zees", jack=2)
    assert (event.team(1).type_name, event.team(1).ranking) == ("Zees", 118)
    assert [each.role for each in event.roster(event.team(1))] == ["Jack"] * 12
    assert len(read_team(event.team(1)).players) == 12


def test_a_builder_is_not_saved_over_a_newer_roster(new_event):
    event = new_event(types=["Humans"])
    form = builder(event, event.team(1))
    event.build(event.team(1), by=event.organiser, dice=1)
    assert form.type(cards=1).save().status_code == 409
    assert event.team(1).ranking == 106


@pytest.mark.parametrize("lock", ["round 1", "deadline"])
def test_a_locked_roster_changes_by_no_road(new_event, lock):
    event = new_event(types=["Humans", "Humans"])
    team = event.team(1)
    import_sheet(event.competition, "team,dice / Team 1,2")
    before, form = read_team(team), builder(event, team)
    if lock == "deadline":
        Event.objects.update_or_create(
            competition=event.competition, defaults={"roster_deadline": timezone.now() - timedelta(minutes=1)}
        )
    else:
        event.pair()
    coach = event.caller(team.coach)
    assert "The roster is locked" in form.type(cards=1).save().text
    shirt = Shirt(player=before.roster[0].id, number=12, name="Other")
    for road in (
        lambda: event.build(team, cards=1),
        lambda: roster.rename_players(coach, team=team, shirts=[shirt]),
        lambda: roster.release_player(coach, team=team, player=shirt.player),
        lambda: roster.buy_die(coach, team=team),
        lambda: import_sheet(event.competition, "team,dice / Team 1,3"),
        lambda: undo(event.competition),
    ):
        with pytest.raises(Refusal):
            road()
    assert read_team(team) == before


def test_an_organiser_puts_a_roster_right_and_every_report_stays(new_event):
    event = new_event(types=["Humans", "Humans"])
    (match,) = event.pair()
    scorer = striker(event, match.home)
    event.report(match, strikes=(Strike("home", 2, scorer.id),))
    with pytest.raises(Refusal, match="The reason cannot be empty"):
        event.build(match.home, "Zees", by=event.organiser)
    event.build(match.home, "Zees", by=event.organiser, reason="Wrong box")
    assert {each.role for each in event.roster(match.home)} == {"Jack"}
    facts = facts_of(match)
    assert facts.report.strikes == (Strike("home", 2, scorer.id),)
    assert len(facts.line_ups["home"].members) == 11
    assert str(scorer) in event.client().get(match.get_absolute_url()).text
    assert "Scored 2." in event.client().get(match.home.url("player", scorer.id)).text
    # The report can be saved again as it is, and with one of the right players.
    jack = event.roster(match.home)[0]
    opened(event.client(match.home.coach), match.url("report")).type(
        scorer1=f"h{jack.id.hex[:8]}", points1=1
    ).save()
    assert [each.player for each in facts_of(match).report.strikes] == [scorer.id, jack.id]


def test_a_roster_that_new_rules_strand_is_on_the_desk(new_event):
    event = new_event(types=["Humans", "Humans"])
    event.build(event.team(1), dice=2)
    change_rules(event.caller(), settings={"budget": "10"})
    desk = event.client().get(event.competition.url("desk")).text
    assert "2mc over the budget of 10mc" in desk
    assert list(faults_of([event.team(1), event.team(2)])) == [event.team(1).pk]


def test_advancements_are_rolled_only_once_nothing_can_be_rebuilt(new_event):
    event = new_event(types=["Humans", "Humans"], advancements="true")
    team = event.team(1)
    event.build(team, rolls={0: 2, 7: 2})
    with pytest.raises(Refusal, match="once the rosters are locked"):
        builds.roll_bought_advancements(event.caller(team.coach), team=team)
    assert not AppRoll.objects.exists()
    event.pair()
    assert faults_of([team]) == {team.pk: "4 advancements still to roll"}
    coach = event.client(team.coach)
    assert "Roll the advancements" in coach.get(event.competition.get_absolute_url()).text
    while (page := coach.get(team.url("roll-bought"))).status_code == 200:
        form = form_in(page)
        form.type(**{"gain": form.options["gain"][0]} if form.boxes else {}).save()
    rolled = event.roster(team)
    assert [each.rank for each in rolled] == [3, 1, 1, 1, 1, 1, 1, 3]
    assert event.team(1).ranking == 120
    rounds.unpublish_round(event.caller(), round=event.competition.rounds.get())
    with pytest.raises(Refusal, match="have been rolled"):
        event.build(team)
    # An organiser's change to something else leaves them as they fell.
    event.build(team, by=event.organiser, rolls={0: 2}, dice=1)
    assert event.roster(team)[0] == rolled[0]


def test_rosters_go_out_as_sheets_and_come_back_the_same(new_event):
    event = new_event(types=["Humans", "Asterians", ""], advancements="true")
    event.build(event.team(1), jack=1, dice=1, rolls={2: 1})
    event.build(event.team(2), cards=2)
    other = new_event("other", types=[], advancements="true")
    for sheet in ("teams", "rosters"):
        import_sheet(other.competition, exported(event.competition, sheet))
    for sheet, columns in (("teams", ["team", "type", "cards", "dice", "staff", "ranking"]), ("rosters", [])):
        assert rows(other.competition, sheet, *columns) == rows(event.competition, sheet, *columns)
    assert len(read_team(other.team(1)).grants) == len(read_team(event.team(1)).grants) == 1


def test_a_sheet_keeps_to_the_budget_and_can_give_a_missing_type(new_event):
    event = new_event(types=["Humans", ""])
    with pytest.raises(Refusal, match="over the budget of 20mc"):
        import_sheet(event.competition, "team,cards,dice / Team 1,4,3")
    with pytest.raises(Refusal, match="Humans start with"):
        import_sheet(event.competition, "team,role / Team 1,Jack")
    with pytest.raises(Refusal, match="no team type yet"):
        import_sheet(event.competition, "team,role / Team 2,Jack")
    import_sheet(event.competition, "team,type / Team 2,Zees")
    assert (event.team(2).type_name, len(event.roster(event.team(2)))) == ("Zees", 10)
    undo(event.competition)
    assert (event.team(2).type_name, event.roster(event.team(2))) == ("", [])


def test_imported_results_need_no_types_and_can_be_given_scorers(new_event):
    event = new_event(types=["Humans"])
    import_sheet(event.competition, "team / Visitors")
    import_sheet(event.competition, "round,home,away,home score,away score / 1,Team 1,Visitors,5,3")
    match = event.competition.matches.get()
    scorer = striker(event, match.home)
    opened(event.client(), match.url("report")).type(scorer0=f"h{scorer.id.hex[:8]}", points0=2).save()
    match.refresh_from_db()
    assert (match.home_score, match.away_score, match.has_details) == (5, 3, True)
    assert not match.purses.exists()
