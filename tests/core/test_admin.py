import re
from html import unescape

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from campaigns.models import Army
from league.core.accounts import links, signing_in, tokens
from league.core.competitions import entrants, members
from league.core.models import Competition, Link, Membership, Site, User
from league.core.one_offs.starting import Side
from league.dreadball.actions import content, exhibitions
from league.dreadball.models import Ability, Mvp, Player, Position, SecretBid, TeamType
from league.grind.models import Arm
from league.season.models import Team
from tests.club import account, browser
from tests.core import archiving
from tests.core.test_accounts import sign_in
from tests.core.test_erasure import holding, join
from tests.forms import form_in, forms_in, opened
from tests.sheets.importing import import_sheet

pytestmark = pytest.mark.postgresql("Every admin page's queries, searches and deletions.")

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
    # It is in no competition, and can only be deleted.
    "KeptTeam",
}


@pytest.fixture
def site_admin(db):
    account("admin", is_superuser=True, is_staff=True)
    return browser("admin")


def model_admins():
    registered = filter(admin.site.is_registered, apps.get_models())
    return [(model, admin.site.get_model_admin(model)) for model in registered]


def address(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def test_it_covers_every_model_but_sessions_and_tokens():
    missing = {model.__name__ for model in apps.get_models() if not admin.site.is_registered(model)}
    assert missing <= {"Session", "Link", "AccessAttemptExpiration"}


@pytest.mark.slow
def test_every_list_can_be_searched(paired, grunt, site_admin):
    grunt.report(grunt.set_up())
    paired.report()
    paired.settle()
    paired.open_round()
    for model, options in model_admins():
        assert options.search_fields or model is Site, model
        assert site_admin.get(address(model, "changelist"), {"q": "o"}).status_code == 200, model
        assert site_admin.get(address(model, "add")).status_code in (200, 403), model


def test_nothing_that_a_book_decides_can_be_written(site_admin):
    request = site_admin.get("/admin/").wsgi_request
    writable = {
        model.__name__
        for model, options in model_admins()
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
    path = signing_in.sign_in_link(coach)
    new = {"password1": words, "password2": words, "usable_password": "true"}
    assert site_admin.post(f"/admin/core/user/{coach.pk}/password/", new).status_code == 302
    assert browser().get(path).status_code == 410

    path = links.issue(Link.Purpose.RESET, user=coach)
    new = {"username": "coach", "email": "new@example.org", "is_active": "on"}
    assert site_admin.post(address(type(coach), "change", coach.pk), new).status_code == 302
    assert browser().get(path).status_code == 410
    assert site_admin.get("/admin/password_change/").url == "/account/password/"


def change(phone, row, **typed):
    return opened(phone, address(type(row), "change", row.pk)).type(**typed).save()


def test_a_renamed_team_type_is_renamed_everywhere_and_in_the_history(club, site_admin):
    change(site_admin, club.league.team_types.get(name="Humans"), name="Corporation")
    assert browser().get("/api/v1/leagues/club/teams/comets").json()["type"] == "Corporation"
    assert club.last_said() == "Changed Humans: name from Humans to Corporation."


def test_a_retired_or_repriced_mvp_is_not_sold_as_he_was(auction, site_admin):
    change(site_admin, auction.league.mvps.get(name="Buzzcut"), is_retired="on")
    change(site_admin, auction.league.mvps.get(name="John Doe"), cost=20)
    openings = {str(lot): lot.opening for lot in auction.market().open_lots}
    assert ("Buzzcut" in openings, openings["John Doe"]) == (False, 20)


def test_a_refusal_is_shown_on_the_form_which_keeps_what_was_typed_and_saves_no_part(club, site_admin):
    refused = change(site_admin, club.league.mvps.get(name="Buzzcut"), name="john doe", cost=77)
    assert ("The name john doe is taken" in refused.text, form_in(refused)["cost"]) == (True, "77")
    assert "<h2>Buzzcut</h2>" in refused.text
    version = club.by().competition.version
    refused = change(site_admin, club.league.abilities.get(key="jump"), summary="Hops.", is_retired="on")
    assert "Put something else there first" in refused.text
    assert not Ability.objects.filter(summary="Hops.").exists()
    assert club.by().competition.version == version


def test_adding_asks_for_the_league_first_and_offers_only_what_is_its_own(club, new_club, grind, site_admin):
    other = new_club("other", teams={})
    asked = site_admin.get(address(Mvp, "add")).text
    assert set(re.findall(r"\?competition=(\d+)", asked)) == {str(club.league.pk), str(other.league.pk)}
    form = opened(site_admin, f"{address(Mvp, 'add')}?competition={other.league.pk}")
    assert form.options["only_for"] == [str(each.pk) for each in other.league.team_types.all()]


def test_a_double_tap_adds_one_and_is_not_refused(club, site_admin):
    form = opened(site_admin, f"{address(TeamType, 'add')}?competition={club.league.pk}")
    form.type(name="Drones", cards=1, dice=1)
    assert [form.save().status_code, form.save().status_code] == [302, 302]
    assert club.league.team_types.filter(name="Drones").count() == 1


@pytest.mark.parametrize(
    ("find", "first", "second"),
    [
        (lambda: Mvp.objects.get(name="Buzzcut"), {"cost": "30"}, {"move": "9"}),
        (lambda: Arm.objects.first(), {"summary": "Theirs"}, {"name": "Mine"}),
        (lambda: Competition.objects.get(slug="club"), {"time_zone": "Europe/Paris"}, {"name": "Mine"}),
        (lambda: account("dogs"), {"email": "dogs@example.org"}, {"name": "Mine"}),
        (Site.current, {"open_sign_up": "on"}, {"anyone_may_create_leagues": "on"}),
    ],
)
def test_a_stale_form_saves_nothing_and_then_keeps_both_changes(club, grind, site_admin, find, first, second):
    row = find()
    url = address(type(row), "change", row.pk)
    old = opened(site_admin, url).type(**second)
    change(site_admin, row, **first)
    stored = type(row).objects.values().get(pk=row.pk)
    refused = old.save()
    assert (refused.status_code, type(row).objects.values().get(pk=row.pk)) == (409, stored)
    assert "Nothing was saved" in refused.text
    assert form_in(refused).save().status_code == 302
    now = opened(site_admin, url)
    assert {box: now[box] for box in first | second} == first | second


def test_an_admin_form_knows_of_a_change_on_the_organisers_page(club, site_admin):
    buzzcut, humans = club.league.mvps.get(name="Buzzcut"), club.league.team_types.get(name="Humans")
    old = opened(site_admin, address(Mvp, "change", buzzcut.pk))
    content.edit_content(club.by(), row=buzzcut, values={"never_for": [humans]})
    assert "Never plays for:</b> Humans" in old.type(cost=30).save().text


def test_an_accounts_form_does_not_carry_its_password_hash(site_admin):
    coach = account("coach")
    assert coach.password[-12:] not in site_admin.get(address(User, "change", coach.pk)).text


def remove(phone, row):
    return phone.post(address(type(row), "delete", row.pk), {"post": "yes"}, follow=True)


def remove_all(phone, *rows):
    chosen = {"action": "delete_selected", "_selected_action": [row.pk for row in rows]}
    asked = phone.post(address(type(rows[0]), "changelist"), chosen)
    return phone.post(asked.request["PATH_INFO"], chosen | {"post": "yes"}, follow=True)


@pytest.mark.parametrize("how", [remove, remove_all])
def test_the_only_organiser_cannot_be_taken_away(grunt, site_admin, how):
    member = grunt.by().membership
    for refused in (
        how(site_admin, member),
        how(site_admin, member.user),
        change(site_admin, member, is_organiser=None),
    ):
        assert "is the only organiser" in refused.text
    assert grunt.by().is_organiser


def test_removing_several_is_all_or_nothing(club, site_admin):
    members.set_organiser(club.by(), member=club.by("dogs").membership, is_organiser=True)
    assert "are the only organisers" in remove_all(site_admin, *club.league.memberships.all()).text
    assert club.league.memberships.count() == 5


@pytest.mark.parametrize("how", [remove, remove_all])
def test_a_member_who_is_removed_stops_being_a_coach(club, site_admin, how):
    member = club.by("dogs").membership
    assert "Dogs" in site_admin.get(address(Membership, "delete", member.pk)).text.partition("<main")[2]
    how(site_admin, member)
    assert (club.team("dogs").coach, club.last_said()) == (None, "Removed dogs.")


def test_a_member_who_is_added_is_in_the_history_until_their_account_goes(club, site_admin):
    zeb = account("zquill", name="Zebedee Quill")
    form = opened(site_admin, f"{address(Membership, 'add')}?competition={club.league.pk}")
    form.type(user=zeb.pk, is_organiser="on").save()
    said = [each.summary for each in club.league.actions.all()][-2:]
    assert said == ["Zebedee Quill joined, added by a site admin.", "Zebedee Quill is now an organiser."]
    remove(site_admin, zeb.memberships.get())
    remove(site_admin, zeb)
    assert holding("zeb", "quill") == set()


@pytest.mark.parametrize("how", [remove, remove_all])
def test_it_deletes_an_account_that_has_played(paired, site_admin, how):
    zeb = account("zquill", name="Zebedee Quill")
    join(paired, browser("zquill"), "claim", "comets")
    paired.report(by="zquill")
    table, asked = paired.table(), site_admin.get(address(User, "delete", zeb.pk))
    assert ("cannot be undone" in asked.text, "Comets" in asked.text) == (True, True)
    assert how(site_admin, zeb).status_code == 200
    assert (holding("zeb", "quill"), paired.table(), paired.team("comets").coach) == (set(), table, None)
    done = paired.league.actions.get(verb="leave")
    assert (done.summary, done.actor.username) == ("Deleted the account of a former member.", "admin")
    assert site_admin.post(address(User, "change", zeb.pk), {"username": "back"}).status_code == 403


def test_it_asks_again_if_they_have_taken_a_team_over_meanwhile(club, site_admin):
    asked = forms_in(site_admin.get(address(User, "delete", account("dogs").pk)))[-1]
    join(club, browser("dogs"), "claim", "kings")
    again = asked.save()
    assert ("Kings in Club" in again.text, club.team("kings").coach_name) == (True, "dogs")
    forms_in(again)[-1].save()
    assert club.team("kings").coach is None


def test_organisers_who_would_all_go_together_are_told_before_they_confirm(club, site_admin):
    members.set_organiser(club.by(), member=club.by("dogs").membership, is_organiser=True)
    both = {
        "action": "delete_selected",
        "_selected_action": [account(each).pk for each in ("dogs", "organiser")],
    }
    asked = site_admin.post(address(User, "changelist"), both).text
    assert f"are the only organisers of {club.league}" in asked
    assert 'Delete for good">' not in asked
    assert 'Delete for good">' in site_admin.get(address(User, "delete", account("dogs").pk)).text


def test_an_admin_does_not_delete_their_own_account_there(site_admin):
    account("second", is_superuser=True)
    remove(site_admin, account("admin"))
    remove_all(site_admin, account("admin"))
    assert User.objects.filter(username="admin").exists()


def test_a_new_password_lifts_the_lockout(site_admin):
    coach, words = account("Coach"), "staple battery horse"
    for _ in range(5):
        sign_in("Coach", "wrong")
    new = {"password1": words, "password2": words, "usable_password": "true"}
    site_admin.post(f"/admin/core/user/{coach.pk}/password/", new)
    assert sign_in("Coach", words).status_code == 302


def test_teams_players_and_armies_are_found_by_their_coach_and_link_to_adjust(club, grunt, site_admin):
    User.objects.filter(username="dogs").update(name="Zebedee Quill")
    for model, adjust in [
        (Team, club.url("teams/dogs/adjust/")),
        (Player, club.url("teams/dogs/adjust/")),
        (Army, grunt.url("armies/dogs/adjust/")),
    ]:
        found = site_admin.get(address(model, "changelist"), {"q": "zebedee"})
        assert set(re.findall(r'href="([^"]*/adjust/)"', found.text)) == {adjust}
        row = found.context["cl"].result_list[0]
        assert f'href="{adjust}"' in site_admin.get(address(model, "change", row.pk)).text


@pytest.mark.slow
def test_every_read_only_row_links_to_a_page_that_opens(club, grind, grunt, new_club, site_admin):
    archiving.a_league(club)
    archiving.two_seasons(grind)
    archiving.a_campaign(grunt)
    imported = new_club("imported", teams={})
    import_sheet(imported, "teams")
    imported.found("slip")
    tokens.issue(account("dogs"), name="A script")
    entrants.disband(imported.by(), entrant=imported.team("slip"))
    sides = [Side("Humans", name) for name in ("Home", "Away")]
    exhibitions.start_exhibition(account("comets"), budget=20, sides=sides, extra_players=True)
    request, kinds = site_admin.get("/admin/").wsgi_request, {}
    for model, options in model_admins():
        if model.__name__ not in EDITABLE and model._meta.app_label not in ("auth", "contenttypes", "axes"):
            assert "first_link" in options.get_list_display(request), model
            assert "where_to_change_it" in options.get_fields(request, model()), model
            for row in options.get_queryset(request):
                urls = re.findall(r'href="([^"]*)"', options.where_to_change_it(row))
                assert urls, (model, row)
                kinds |= {(model, re.sub(r"\d+|comets|dogs|kings|anvils", "", url)): url for url in urls}
    for url in set(kinds.values()):
        assert site_admin.get(unescape(url), follow=True).status_code == 200, url


def test_a_secret_maximum_is_never_shown_and_cannot_be_found_by_asking(auction, site_admin):
    auction.give("comets", 900)
    auction.leave("comets", {"Buzzcut": 737})
    auction.close("Buzzcut")
    auction.end_auction()
    auction.report("comets")
    auction.report("kings")
    auction.open_round()
    listed = site_admin.get(address(SecretBid, "changelist"))
    pages = [listed, site_admin.get(address(SecretBid, "change", listed.context["cl"].result_list[0].pk))]
    assert not any(re.search(r">\s*737\s*<", page.text) for page in pages)
    assert site_admin.get(address(SecretBid, "changelist"), {"maximum__gt": 700}).status_code == 400
    assert site_admin.get("/admin/core/webhook/", {"address__startswith": "h"}).status_code == 400
