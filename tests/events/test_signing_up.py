"""The cap and the waiting list."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from league.core.accounts.erasure import delete_account
from league.core.competitions import entrants, members
from league.core.competitions.creating import create_competition
from league.core.models import Competition, User
from league.events.actions import signing_up
from league.events.actions.details import Details, edit_event
from league.events.actions.signing_up import Name
from league.grind.actions.teams import found_team, set_load_out
from league.season.actions import attendance
from rules.refusal import Refusal
from tests.club import account, browser
from tests.events.hall import Hall, hidden_in, said
from tests.forms import form_in

pytestmark = pytest.mark.django_db


def test_an_event_starts_from_its_name_and_times_are_the_browsers():
    account("organiser", may_create_leagues=True)
    form = {"name": "Open", "starts_at": "2040-07-01T10:00", "time_zone": "Europe/London"}
    door = browser("organiser").post("/new-event/grind/", form, follow=True)
    assert door.context["listed"].event.starts_at == datetime(2040, 7, 1, 9, tzinfo=UTC)
    assert door.context["link"].expires_at == datetime(2040, 7, 2, 9, tzinfo=UTC)


def test_a_bad_list_on_the_first_page_starts_no_event():
    account("organiser", may_create_leagues=True)
    response = browser("organiser").post("/new-event/", {"name": "Open", "names": "Al\nal"})
    assert "more than once" in response.text
    assert not Competition.objects.exists()


def test_the_short_way_to_round_1_shows_the_names_before_it_saves_any():
    account("organiser", may_create_leagues=True)
    preview = browser("organiser").post("/new-event/", {"name": "Open", "names": "Saturday\nAl\nBo"})
    event = Competition.objects.get()
    refused = form_in(preview).type(**{"form-0-team": "", "form-1-team": ""}).save(do="draw")
    assert ("two teams or more" in refused.text, event.sign_ups.count()) == (True, 0)
    drawn = form_in(refused).type(**{"form-1-team": "Al"}).save(do="draw")
    assert drawn["Location"] == "/leagues/open/rounds/1/"
    assert sorted(map(str, event.matches.get().teams.values())) == ["Al", "Bo"]


def test_the_command_gives_a_whole_event():
    call_command("create", "open", "--game", "grind", "--event")
    account("admin", is_superuser=True)
    admin = browser("admin")
    assert "Get the players in" in admin.get("/leagues/open/").text
    door = admin.post("/leagues/open/door/", {"do": "open"}, follow=True)
    page = browser("ann").get(door.context["sign_up_url"].partition("testserver")[2], follow=True)
    assert "Sign up for" in page.text


def test_one_form_makes_an_account_and_signs_up():
    hall, phone = Hall("Al Bo", cap=2), browser()
    assert "number 1 on the waiting list" in phone.get(hall.invitation).text
    form = {"team": "al", "name": "Cy Lee", "username": "cy", "password": "a long secret"}
    assert "on the list already" in phone.post(hall.invitation, form).text
    page = phone.post(hall.invitation, {"team": "Cogs"}, follow=True)
    assert "Cogs are number 1 on the waiting list" in page.text
    assert hall.row("Cogs").coach_name == "Cy Lee"


def test_a_mistake_in_the_team_makes_no_account():
    form = {"team": "", "name": "Cy", "username": "cy", "password": "a long secret"}
    assert browser().post(Hall().invitation, form).status_code == 422
    assert not User.objects.filter(username="cy").exists()


def test_the_next_person_moves_up_and_is_told():
    hall = Hall(cap=2)
    for name in ("al", "bo", "cy", "di"):
        hall.sign_up(name)
    assert hall.next_step("di").title == "Di are number 2 on the waiting list"
    hall.post(f"sign-ups/{hall.row('Al').pk}/", {"do": "cancel"}, "al")
    assert (hall.names("placed"), hall.names("waiting")) == ("Bo Cy", "Di")
    assert hall.row("Cy").team.coach == account("cy")
    assert "moved up from the waiting list" in browser("cy").get(hall.url()).text
    hall.sign_up("al")
    assert hall.names("waiting") == "Di Al"


def test_nobody_cancels_anothers_sign_up_or_signs_up_twice():
    hall = Hall(cap=2)
    for name in ("al", "bo", "cy"):
        hall.sign_up(name)
    for name in ("Bo", "Cy"):
        hall.post(f"sign-ups/{hall.row(name).pk}/", {"do": "cancel"}, "al")
        with pytest.raises(Refusal, match="Only the coach"):
            signing_up.cancel_sign_up(hall.by("al"), sign_up=hall.row(name))
    with pytest.raises(Refusal, match="signed up already"):
        signing_up.sign_up(hall.by("cy"), name="Again")
    assert hall.names("all") == "Al Bo Cy"


def test_someone_who_has_just_moved_up_does_not_cancel_unawares():
    hall = Hall("Al Bo", cap=2)
    page = hall.sign_up("cy")
    edit_event(hall.by(), details=Details(cap=3))
    response = hall.post(f"sign-ups/{hall.row('Cy').pk}/", hidden_in(page) | {"do": "cancel"}, "cy")
    assert (response.status_code, hall.names("placed")) == (409, "Al Bo Cy")


@pytest.mark.parametrize("seed", range(3))
def test_the_places_go_to_the_first_who_came_whatever_happens(seed):
    hall, rng, queue, cap = Hall(cap=3), Random(seed), [], 3
    for n in range(25):
        roll = rng.random()
        if roll < 0.55 or not queue:
            queue.append(f"P{n}")
            hall.add(queue[-1]) if rng.random() < 0.5 else hall.sign_up(queue[-1].lower())
        elif roll < 0.9:
            row = hall.row(queue.pop(rng.randrange(len(queue))))
            if row.team and rng.random() < 0.5:
                entrants.disband(hall.by(), entrant=row.team)
            else:
                signing_up.cancel_sign_up(hall.by(), sign_up=row)
        else:
            edit_event(hall.by(), details=Details(cap=(cap := cap + 2)))
        assert (hall.names("placed").split(), hall.names("waiting").split()) == (queue[:cap], queue[cap:])


def test_no_other_road_gets_round_the_cap(tmp_path):
    hall = Hall("Al Bo Cy", cap=2)
    hall.sign_up("di")
    for who in ("organiser", "di"):
        with pytest.raises(Refusal, match=r"one too many|signed up already"):
            found_team(hall.by(who), name="Gatecrashers", colour="red")
    attendance.withdraw_team(hall.by(), team=hall.row("Al").team, results="kept")
    attendance.set_house_team(hall.by(), team=hall.row("Bo").team, is_house=True)
    assert hall.names("placed") == "Bo Cy Di"
    with pytest.raises(Refusal, match="one too many"):
        attendance.reinstate_team(hall.by(), team=hall.row("Al").team)
    with pytest.raises(Refusal, match="one too many"):
        attendance.set_house_team(hall.by(), team=hall.row("Bo").team, is_house=False)
    for sheet in ("team,coach\nNew,Ed\n", "team,standing\nAl,playing\n"):
        (tmp_path / "teams.csv").write_text(sheet)
        with pytest.raises(Exception, match="one too many"):
            call_command("import", "open", str(tmp_path / "teams.csv"))
    assert hall.listed.taken == 2


def test_the_cap_cannot_go_under_those_who_have_places():
    with pytest.raises(Refusal, match="3 teams have places"):
        edit_event(Hall("Al Bo Cy").by(), details=Details(cap=2))


def test_a_name_taken_while_it_waited_does_not_hold_up_the_list():
    hall = Hall("Al Bo Cy", cap=2)
    entrants.edit_entrant(
        hall.by(), entrant=hall.row("Al").team, name="cy", colour="red", opponent_may_act=False
    )
    signing_up.cancel_sign_up(hall.by(), sign_up=hall.row("Bo"))
    assert hall.names("placed") == "cy Cy 2"


def test_pasted_names_are_previewed_corrected_and_can_be_pasted_again():
    hall = Hall("Al", cap=2)
    preview = hall.post("paste/", {"names": "AL\nBo\tBob\nCy\nDi"})
    assert [row.initial["team"] for row in preview.context["rows"]] == ["Bo", "Cy", "Di"]
    assert "passed over: AL" in preview.text
    assert hall.names("all") == "Al"
    typed = hidden_in(preview) | {
        "do": "add",
        "form-0-team": "Bob’s",
        "form-0-coach": "Bob",
        "form-1-team": "",
    }
    refused = hall.post("paste/", typed | {"form-2-team": "Al"})
    assert refused.status_code == 422
    assert "Bob’s" in refused.text
    assert "Waiting for a place: Di" in said(hall.post("paste/", typed | {"form-2-team": "Di"}))
    assert (hall.names("placed"), hall.row("Bob’s").coach_name) == ("Al Bob’s", "Bob")


def test_a_waiting_name_goes_with_its_account_or_membership():
    hall = Hall("Al Bo", cap=2)
    hall.sign_up("cy")
    hall.sign_up("di")
    signing_up.add_names(hall.by(), names=[Name("Cogs", str(account("cy")).upper())])
    delete_account(account("cy"))
    members.remove_member(hall.by(), member=hall.by("di").membership)
    assert [(str(each), each.coach_name) for each in hall.listed.waiting] == [("Cogs", "")]


def test_the_roster_deadline_binds_a_coach():
    hall = Hall(roster_deadline=timezone.now() - timedelta(minutes=1))
    hall.sign_up("al")
    with pytest.raises(Refusal, match="Rosters were due by"):
        set_load_out(hall.by("al"), team=hall.row("Al").team, fittings=[])


def test_a_league_has_none_of_an_events_pages():
    create_competition(account("organiser", may_create_leagues=True), game="grind", name="Works")
    for path in ("door/", "sign-ups/", "paste/", "details/", "draw/", "export/sign-ups.csv"):
        assert browser("organiser").get(f"/leagues/works/{path}").status_code == 404
    assert browser().get("/api/v1/leagues/works/event").status_code == 404


def test_closing_sign_up_closes_it_to_members_too():
    hall = Hall()
    hall.sign_up("ann")
    signing_up.cancel_sign_up(hall.by("ann"), sign_up=hall.row("Ann"))
    hall.post("door/", {"do": "close", "link": hall.event.links.get().pk})
    assert hall.next_step("ann").title == "Sign-up is closed"
    assert "Sign-up is closed" in said(hall.post("sign-up/", {"team": "Ann"}, "ann"))
    with pytest.raises(Refusal, match="closed"):
        signing_up.sign_up(hall.by("ann"), name="Ann")
    hall.post("sign-up/", {"team": "Boss"})
    assert hall.names("all") == "Boss"
    hall.post("door/", {"do": "open"})
    hall.post("sign-up/", {"team": "Ann"}, "ann")
    assert hall.names("all") == "Boss Ann"
