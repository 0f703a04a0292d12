"""Building with no account, and what an account keeps."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.accounts import erasure, links
from league.core.competitions import members
from league.core.kept import holding
from league.core.kept.keeping import MOST_KEPT
from league.core.models import KeptTeam, Site
from league.dreadball.forms.kept import StarterForm, ready_types
from league.dreadball.queries.content import types_on_offer
from tests.club import PASSWORD, account, browser
from tests.forms import form_in, opened
from tests.kept.building import BUILT, HERONS, address, keep, text_of
from tests.pictures.samples import upload

pytestmark = pytest.mark.django_db


def rows():
    return {
        each._meta.label: each._base_manager.count() for each in apps.get_models(include_auto_created=True)
    }


@pytest.mark.parametrize("game", BUILT)
def test_a_visitor_writes_no_row_whatever_they_press(game):
    before, visitor = rows(), browser()
    with CaptureQueriesContext(connection) as asked:
        for button in ("", "suggest", "roll", "print", "keep"):
            answer = opened(visitor, address(game)).save(do=button)
            assert visitor.get(answer.url).status_code == 200
    assert rows() == before
    assert {each["sql"].split()[0] for each in asked} == {"SELECT"}
    assert sorted(name[:12] for name in visitor.cookies) == ["csrftoken", "team_to_keep"]


@pytest.mark.parametrize(
    ("game", "figure", "on_paper"),
    [
        ("dreadball", "114mc", ["114mc", "Axle", "Extra", "9 players"]),
        ("grind", "4 of 10 arms", ["Puff", "Fist and Scrambler"]),
        ("grunt", "Worth 276", ["276", "Maud", "Tin knight", "4 Grunts, Archer", "21 Grunts, Infantry"]),
    ],
)
def test_the_address_holds_the_whole_team_and_its_sheet_agrees(game, figure, on_paper):
    page = browser().get(address(game))
    assert page.context["total"].figure == figure
    assert dict(parse_qsl(urlsplit(form_in(page).save().url).query)) == BUILT[game]
    sheet = text_of(browser().get(address(game, "print/")))
    assert [each for each in on_paper if each not in sheet] == []


def test_every_ready_type_adds_up_to_what_a_new_league_says(club):
    worths = {each.name: f"{each.worth}mc" for each in types_on_offer(club.league)}
    assert {name: StarterForm({"type": name}).total().figure for name in ready_types()} == worths
    for name in ready_types():
        assert worths[name] in browser().get("/build/dreadball/print/", {"type": name}).text


@pytest.mark.parametrize("game", BUILT)
def test_suggested_names_fill_only_the_empty_boxes_and_all_differ(game):
    form = opened(browser(), address(game))
    after = browser().get(form.save(do="suggest").url).context["building"].form
    names = {box: after.data[box] for box in after.name_boxes}
    assert len(set(names.values())) == {"dreadball": 9, "grind": 5, "grunt": 21}[game]
    assert all(name == BUILT[game].get(box, name) for box, name in names.items())


@pytest.mark.parametrize(
    ("game", "wrong", "said"),
    [
        ("dreadball", {"type": "Dragons"}, "not one of the team types"),
        ("dreadball", {"cards": "1"}, "4mc over the budget"),
        ("dreadball", {"more-humans-jack": "9" * 30}, "more than the budget or the limit"),
        ("dreadball", {"name": "a\0b"}, "Null characters"),
        ("dreadball", {"name-guard-0": "x" * 81}, "Name of Guard 1: "),
        ("grind", {"left4": "fist"}, "not an arm for a Crusher"),
        ("grind", {"colour": "mauve"}, "Colour: "),
        ("grunt", {"dice": "2.2"}, "you gave 2"),
        ("grunt", {"dice": "9" + ".2" * 62}, "is a d8"),
        ("grunt", {"dice": "²"}, "not numbers"),
        ("grunt", {"archers": "26"}, "less than or equal to 25"),
        ("grunt", {"kingdom": "x" * 31}, "Kingdom: "),
    ],
)
def test_a_wrong_address_says_what_is_wrong_and_is_neither_printed_nor_kept(game, wrong, said):
    for part in ("", "print/", "keep/"):
        page = browser().get(address(game, part, **wrong), follow=True)
        assert (page.status_code, said in text_of(page)) == (422, True)
    assert browser("sam").post(f"/build/{game}/", BUILT[game] | wrong | {"do": "keep"}).status_code == 422
    assert not KeptTeam.objects.exists()


def test_too_much_is_refused_in_an_address_and_in_the_form(django_assert_num_queries):
    with django_assert_num_queries(0):
        page = browser().get("/build/grunt/?" + "a=1&" * 20_000)
    assert (page.status_code, "too long" in page.text) == (414, True)
    form = opened(browser(), address("grunt")).type(**{f"soldier{n}": "Ж" * 80 for n in range(1, 9)})
    assert "too long to fit in a link" in form.save(do="keep").text
    assert browser().get("/build/chess/").status_code == 404


def test_what_is_unfinished_is_not_kept():
    for game, changed, said in (
        ("dreadball", {"name": ""}, "a name first"),
        ("dreadball", {"type": "", "dice": ""}, "Choose a team type"),
        ("grind", {"right1": ""}, "a second arm for #1 Puff"),
    ):
        assert said in opened(browser("sam"), address(game, **changed)).save(do="keep").text
    assert not KeptTeam.objects.exists()


@pytest.mark.parametrize("way", ["sign-in", "sign-up", "invitation"])
def test_each_way_in_keeps_the_team_once(club, way):
    Site.objects.update_or_create(pk=Site.current().pk, defaults={"open_sign_up": True})
    visitor = browser()
    opened(visitor, address("dreadball")).save(do="keep")
    members.issue_link(club.by(), purpose="invitation")
    invitation = links.path_of(club.league.links.get(purpose="invitation"))
    username = "comets" if way == "sign-in" else "sam"
    form = opened(visitor, invitation if way == "invitation" else f"/{way}/")
    form.type(**{box: PASSWORD if "password" in box else username for box in form.boxes - {"email"}})
    page = visitor.get(form.save().url)
    assert "Herons are kept in My teams." in page.text
    kept = KeptTeam.objects.get()
    assert (kept.user.username, kept.typed) == (username, HERONS)
    assert (f"?kept={kept.pk}" in page.text) == (way == "invitation")
    kept.delete()
    visitor.get("/")
    assert not KeptTeam.objects.exists()


def test_a_visitors_second_team_does_not_push_out_the_first(monkeypatch):
    visitor = browser()
    for game, changed in (("dreadball", {"colour": "pink"}), ("dreadball", {}), ("grind", {})):
        assert opened(visitor, address(game, **changed)).save(do="keep").status_code == 302
    monkeypatch.setattr(holding, "MOST_BYTES", 100)
    refused = opened(visitor, address("grunt")).save(do="keep")
    assert (refused.status_code, "This browser holds Herons and" in refused.text) == (422, True)
    visitor.force_login(account("sam"))
    visitor.get("/")
    assert sorted(each.game for each in KeptTeam.objects.all()) == ["dreadball", "grind"]
    assert KeptTeam.objects.get(game="dreadball").typed == HERONS


@pytest.mark.parametrize("cookie", ["chess?name=A", "dreadball?name=A&type=Dragons", "grind?colour=red", "%"])
def test_a_cookie_that_holds_no_team_is_dropped(cookie):
    client = browser("sam")
    client.cookies[name := "team_to_keep_0123abcd"] = cookie
    assert client.get("/").cookies[name].value == ""
    assert not KeptTeam.objects.exists()


def test_an_account_keeps_each_team_once_and_only_so_many():
    assert keep("grind") == keep("grind")
    more = (
        KeptTeam(user=account("sam"), game="grind", name=str(n), colour="red") for n in range(1, MOST_KEPT)
    )
    KeptTeam.objects.bulk_create(more)
    assert "30 teams and armies at most" in opened(browser("sam"), address("grunt")).save(do="keep").text
    assert KeptTeam.objects.count() == 30


def test_only_saving_changes_it_and_never_over_something_unseen():
    kept = keep("dreadball")
    first, second = (opened(browser("sam"), f"/my-teams/{kept.pk}/edit/") for _ in range(2))
    first.type(name="Looked at").save(do="suggest")
    assert KeptTeam.objects.get().typed == HERONS
    assert [first.type(name="First").save(do="keep").status_code for _ in range(2)] == [302, 302]
    refused = second.type(colour="red").save(do="keep")
    assert (refused.status_code, KeptTeam.objects.get().typed) == (409, HERONS | {"name": "First"})
    form_in(refused).save(do="keep")
    assert KeptTeam.objects.get().typed == HERONS | {"colour": "red"}


def test_a_crest_is_its_owners_alone_and_all_goes_with_the_account():
    kept, sam = keep("grind"), browser("sam")
    here = kept.get_absolute_url()
    assert "not a picture" in sam.post(f"{here}crest/", {"crest": upload(b"text")}, follow=True).text
    crest = re.search(
        r'src="(/my-teams/[^"]+)"', sam.post(f"{here}crest/", {"crest": upload()}, follow=True).text
    )[1]
    assert sam.get(crest).content[8:12] == b"WEBP"
    assert browser("rival").get(crest).status_code == 404
    browser("rival").post(f"{here}delete/")
    sam.post(f"{here}crest/", {"do": "remove"})
    assert (sam.get(crest).status_code, bytes(KeptTeam.objects.get().crest_data)) == (404, b"")
    other = keep("grunt")
    sam.post(f"{here}delete/")
    assert list(KeptTeam.objects.all()) == [other]
    erasure.delete_account(account("sam"))
    assert not KeptTeam.objects.exists()


@pytest.mark.parametrize(
    ("game", "line_up"),
    [
        ("dreadball", [("Axle", "Guard"), ("Guard", "")]),
        ("grind", [("Puff", "Fist and Scrambler"), ("Runner", "Fist and Fist"), ("Runner", "No arms yet")]),
        ("grunt", [("Maud", "Leader · Infantry"), ("Fifth", "General · Archer")]),
    ],
)
def test_a_kept_teams_page_has_its_line_up(game, line_up):
    shown = browser("sam").get(keep(game).get_absolute_url()).context["line_up"]
    assert shown[: len(line_up)] == line_up


def test_my_teams_takes_as_many_queries_however_many_there_are(club, grind, grunt):
    def queries():
        client = browser("comets")
        client.get("/my-teams/")
        with CaptureQueriesContext(connection) as asked:
            client.get("/my-teams/")
        return len(asked)

    keep("grind", "comets")
    few = queries()
    for game in BUILT:
        keep(game, "comets", name="More")
    club.league.entrants.update(coach=account("comets"))
    assert queries() == few
