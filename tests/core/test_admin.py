import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from league.core import accounts, links
from league.core.models import Link, Site
from league.dreadball.models import Position
from tests.club import account, browser

EDITABLE = {
    "User",
    "Group",
    "Site",
    "Competition",
    "Membership",
    "TeamType",
    "Position",
    "Ability",
    "TableFace",
    "Mvp",
    "Staff",
    "FreeAgentFace",
    "Arm",
}


@pytest.fixture
def site_admin(db):
    account("admin", is_superuser=True, is_staff=True)
    return browser("admin")


def address(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def test_it_covers_every_model_but_sessions_and_tokens():
    missing = {model.__name__ for model in apps.get_models() if not admin.site.is_registered(model)}
    assert missing <= {"Session", "Link", "AccessAttemptExpiration"}


def test_every_list_can_be_searched_and_every_row_opened(paired, war, site_admin):
    war.report(war.set_up())
    paired.report()
    paired.settle()
    paired.open_round()
    for model, options in admin.site._registry.items():
        assert options.search_fields or model is Site, model
        assert site_admin.get(address(model, "changelist"), {"q": "o"}).status_code == 200, model
        assert site_admin.get(address(model, "add")).status_code in (200, 403), model
        if row := model.objects.first():
            assert site_admin.get(address(model, "change", row.pk)).status_code == 200, model


def test_nothing_that_a_book_decides_can_be_written(site_admin):
    request = site_admin.get("/admin/").wsgi_request
    writable = {
        model.__name__
        for model, options in admin.site._registry.items()
        if model._meta.app_label != "axes"
        and any(getattr(options, f"has_{verb}_permission")(request) for verb in ("add", "change", "delete"))
    }
    assert writable == EDITABLE


def test_only_a_site_admin_gets_in(club):
    account("staff", is_staff=True)
    for person in ("organiser", "staff"):
        assert browser(person).get("/admin/core/user/").status_code == 302


def test_it_issues_a_sign_in_link(site_admin):
    chosen = {"action": "issue_sign_in_link", "_selected_action": account("coach").pk}
    path = re.search(r"/sign-in/\w+/", site_admin.post("/admin/core/user/", chosen, follow=True).text)[0]
    assert "Sign in as coach" in browser().get(path).text


def test_a_changed_price_leaves_players_already_bought_alone(club, site_admin):
    guard = Position.objects.get(team_type__name="Humans", role="Guard")
    form = {name: value for name, value in vars(guard).items() if not name.startswith("_")} | {"cost": 20}
    assert site_admin.post(address(Position, "change", guard.pk), form).status_code == 302
    club.found("late")
    assert (club.team("comets").ranking, club.team("late").ranking) == (100, 120)


def test_a_new_password_or_address_ends_the_links_that_stood_in_for_the_old(site_admin):
    coach, words = account("coach"), "staple battery horse"
    path = accounts.sign_in_link(coach)
    new = {"password1": words, "password2": words, "usable_password": "true"}
    assert site_admin.post(f"/admin/core/user/{coach.pk}/password/", new).status_code == 302
    assert browser().get(path).status_code == 410

    path = links.issue(Link.Purpose.RESET, user=coach)
    new = {"username": "coach", "email": "new@example.org", "is_active": "on"}
    assert site_admin.post(address(type(coach), "change", coach.pk), new).status_code == 302
    assert browser().get(path).status_code == 410
    assert site_admin.get("/admin/password_change/").url == "/account/password/"
