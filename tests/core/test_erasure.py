from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.utils import timezone

from league.core import accounts, actions, entrants, links, tokens
from league.core.models import Link, User
from league.season import ending
from tests.club import PASSWORD, account, browser

PAGE, SURE = "/account/delete/", {"password": PASSWORD, "is_sure": "on"}


def holding(*words):
    """The tables in which any of these is stored."""
    dumps = {model.__name__: str(list(model._base_manager.values())).lower() for model in apps.get_models()}
    return {name for name, dump in dumps.items() if any(word in dump for word in words)}


def join(club, client, purpose, team=None):
    actions.issue_link(club.by(), purpose=purpose, entrant=team and club.team(team))
    client.post(links.path_of(club.league.links.latest("id")))


def test_nothing_personal_is_left_in_any_table_and_the_history_is_whole(paired, grind):
    club, user = paired, account("zquill", name="Zebedee Quill", email="zq@example.org")
    phone, other_phone = browser("zquill"), browser("zquill")
    club.league.entrants.filter(slug="comets").update(coach=None)
    comets = {"name": "Comets", "colour": "blue", "opponent_may_act": False}
    entrants.edit_entrant(club.by(), entrant=club.team("comets"), coach_label="Zeb Q", **comets)
    join(club, phone, "invitation"), join(club, phone, "claim", "comets"), join(grind, phone, "organiser")
    club.report(by="zquill"), club.settle("comets")
    for is_organiser in (True, False):
        actions.set_organiser(club.by(), member=club.by("zquill").membership, is_organiser=is_organiser)
    phone.post("/account/", {"name": "Zeb Renamed"})
    grind.pair(), grind.report("comets"), grind.report("kings", (2, 0))
    ending.end_season(grind.by(), champion=grind.team("kings"))
    ending.start_next_season(grind.by(), name="Next", carried={})
    grind.league = grind.by().competition.next
    actions.remove_member(grind.by(), member=grind.by("zquill").membership)
    account("admin", is_superuser=True, is_staff=True)
    change = {"username": "zquill", "name": "Zebra", "email": user.email, "is_active": "on"}
    browser("admin").post(f"/admin/core/user/{user.pk}/change/", change)
    tokens.issue(user, name="Zeb’s script"), accounts.renew_calendar(user, only_if_none=True)
    club.league.uploads.create(user=user, name="zeb.csv", content=b"a")
    browser().post("/sign-in/", {"username": "ZQuill", "password": "wrong"})
    club.league.actions.filter(verb="start_competition").update(actor=None, actor_label="Zebedee Quill")
    personal = ("zeb", "quill", "zq@")
    assert holding(*personal) >= {"User", "Action", "Entrant", "Token", "Upload", "AccessAttempt", "LogEntry"}
    table, sessions, steps = club.table(), Session.objects.count(), club.league.actions.count()

    assert "Your account is deleted" in phone.post(PAGE, SURE, follow=True).text
    assert holding(*personal) == set()
    assert (club.table(), club.league.actions.count()) == (table, steps + 1)
    assert (Session.objects.count(), Link.objects.filter(user=user).count()) == (sessions - 2, 0)
    assert other_phone.get("/account/").status_code == 302
    user.refresh_from_db()
    assert (user.is_active, user.has_usable_password(), user.memberships.count()) == (False, False, 0)
    assert "A former member became the coach of Comets." in browser().get(club.url("history/")).text
    assert grind.league.actions.filter(summary="Removed a former member.").exists()
    assert club.team("comets").coach is None
    club.give("comets", 1)


def test_a_team_or_another_person_of_the_same_name_keeps_it(club):
    User.objects.filter(username="comets").update(name="Comets")
    account("namesake", name="Comets")
    join(club, browser("namesake"), "invitation")
    actions.set_organiser(club.by(), member=club.by("namesake").membership, is_organiser=True)
    before = list(club.league.actions.values_list("summary", flat=True))
    browser("comets").post(PAGE, SURE)
    after = list(club.league.actions.values_list("summary", flat=True))
    assert after == [*before, "A former member deleted their account."]


@pytest.mark.parametrize("sent", [SURE | {"password": "wrong"}, {"is_sure": "on"}, {"password": PASSWORD}])
def test_it_takes_the_password_and_a_tick(db, sent):
    assert browser("coach").post(PAGE, sent).status_code == 422
    assert User.objects.get().username == "coach"


def test_a_sign_in_link_stands_in_for_the_password_for_an_hour(db, monkeypatch):
    phone, later = browser(), timezone.now() + timedelta(minutes=61)
    phone.post(accounts.sign_in_link(account("coach")))
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        assert phone.post(PAGE, {"is_sure": "on"}).status_code == 422
        assert phone.post("/account/password/", {"new_password": "a new password"}).status_code == 422
    phone.post(PAGE, {"is_sure": "on"})
    assert not User.objects.get().is_active


def test_the_only_organiser_of_a_running_league_is_told_what_to_do_first(club):
    for response in (browser("organiser").get(PAGE), browser("organiser").post(PAGE, SURE)):
        assert "You are the only organiser of Club. Make someone else an organiser" in response.text
    actions.set_organiser(club.by(), member=club.by("dogs").membership, is_organiser=True)
    assert browser("organiser").post(PAGE, SURE).status_code == 302
    assert browser("dogs").post(PAGE, SURE).status_code == 422


def test_the_only_organiser_of_an_ended_league_may_go(grind):
    grind.pair(), grind.report("comets"), grind.report("kings", (2, 0))
    ending.end_season(grind.by(), champion=grind.team("kings"))
    assert browser("organiser").post(PAGE, SURE).status_code == 302


def test_the_only_site_admin_is_told_what_to_do_first(db):
    account("admin", is_superuser=True), account("off", is_superuser=True, is_active=False)
    assert "You are the only site admin" in browser("admin").post(PAGE, SURE).text
    account("second", is_superuser=True)
    browser("admin").post(PAGE, SURE)
    assert set(User.objects.filter(is_superuser=True).values_list("username", flat=True)) == {"off", "second"}
