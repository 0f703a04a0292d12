"""Who may add, see and remove a picture, and what becomes of it."""

from base64 import b64encode
from contextlib import suppress
from itertools import count
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.accounts import links
from league.core.accounts.erasure import delete_account
from league.core.archive.loading import load_archive
from league.core.archive.packing import archive_of
from league.core.competitions.entrants import describe_entrant, disband
from league.core.game.interface import game_of
from league.core.journal.write import Caller, NotAllowed
from league.core.models import Competition, Link, Picture
from league.core.pictures import actions, encoding, storing
from league.core.writing.about import edit_about
from league.core.writing.news import post_news
from league.season.actions import ending
from rules.refusal import Refusal
from tests.club import account, browser
from tests.core.archiving import copy_of, resealed
from tests.forms import form_in, forms_in, opened
from tests.pictures.samples import crest, noise, photograph, quarters, saved, upload
from tests.pictures.scenes import add_pictures, pictures_on

pytestmark = pytest.mark.postgresql("Bytes are stored, measured and read back.")
MB = 2**20


@pytest.fixture
def pictured(paired):
    add_pictures(paired, paired.match("comets"))
    return paired


def send(username, url, **values):
    form = opened(browser(username), url)
    return form.save(**values)


def captions(competition):
    return {each.caption or str(each) for each in competition.pictures.all()}


def test_each_page_shows_its_own(pictured, grunt):
    add_pictures(grunt, grunt.set_up())
    for entrant, player, played in (
        (pictured.team("comets"), f"players/{pictured.player('comets', 1)}/", pictured.match("comets")),
        (grunt.army("comets"), f"units/{grunt.unit('comets', 'Leader')}/", grunt.battle()),
    ):
        shown = pictures_on(entrant.get_absolute_url())
        assert shown.keys() == {"", "All of us", "Our first"}
        assert browser().get(shown["All of us"]).content == photograph()
        assert pictures_on(entrant.get_absolute_url() + player).keys() - {""} == {"Our first"}
        assert pictures_on(played.get_absolute_url()).keys() == {"", "The end"}
        assert pictures_on(entrant.competition.get_absolute_url())[""].endswith(".webp")
        page = browser().get(entrant.get_absolute_url()).text
        assert ("Burn bright" in page, "We <em>fell</em>." in page) == (True, True)


def test_no_page_reads_a_pictures_bytes_and_a_crest_costs_no_query(pictured):
    def asked(url, username=None):
        with CaptureQueriesContext(connection) as queries:
            assert browser(username).get(url).status_code == 200
        return [each["sql"] for each in queries if "core_picture" in each["sql"]]

    assert asked(pictured.url("table/")) == asked(pictured.url("fixtures/")) == []
    account("admin", is_superuser=True, is_staff=True)
    pages = ("teams/comets/", "teams/comets/crest/", "teams/comets/photographs/", "pictures/")
    for url in (*map(pictured.url, pages), "/admin/core/picture/"):
        sql = " ".join(asked(url, "admin")).replace('LENGTH("core_picture"."data")', "")
        assert (bool(sql), '"data"' in sql) == (True, False), url


def test_a_picture_is_as_private_as_its_league(pictured):
    for url in [each.get_absolute_url() for each in Picture.objects.all()]:
        Competition.objects.update(is_public=True)
        shown = browser().get(url)
        assert (shown["Content-Type"], "private" in shown["Cache-Control"]) == ("image/webp", True)
        Competition.objects.update(is_public=False)
        assert [browser(each).get(url).status_code for each in (None, "outsider", "kings")] == [404, 404, 200]
        assert "Cookie" in browser("kings").get(url)["Vary"]


def test_an_upload_is_read_before_the_lock_is_taken_and_counts_once(paired, monkeypatch):
    depths, real, outside = [], encoding.ImageOps.fit, len(connection.savepoint_ids)
    monkeypatch.setattr(
        encoding.ImageOps, "fit", lambda *a: depths.append(len(connection.savepoint_ids)) or real(*a)
    )
    form = opened(browser("comets"), paired.url("teams/comets/crest/"))
    assert [form.save(crest=upload()).status_code for _ in range(2)] == [302, 302]
    assert (depths, paired.league.actions.filter(verb="set_crest").count()) == ([outside] * 2, 1)


def test_a_new_crest_replaces_the_old_unless_that_was_not_seen(pictured):
    url, old = pictured.url("teams/comets/crest/"), pictured.team("comets").crest_url
    late = next(each for each in forms_in(browser("organiser").get(url)) if "crest" in each.boxes)
    actions.set_crest(pictured.by("comets"), entrant=pictured.team("comets"), data=crest())
    new = pictured.team("comets").crest_url
    assert "Gave Comets a new crest" in late.save(crest=upload()).text
    assert pictured.team("comets").crest_url == new
    assert [browser().get(each).status_code for each in (old, new)] == [404, 200]


def test_a_refused_upload_keeps_its_caption_and_says_why(paired):
    url, whole = paired.url("teams/comets/photographs/"), saved(quarters(), "JPEG")
    refused = send("comets", url, photograph=upload(b"a,b", "team.png"), caption="Kick-off")
    assert (refused.status_code, form_in(refused)["caption"]) == (422, "Kick-off")
    assert "not a picture" in refused.text
    for size, status in ((15 * MB + 1, 422), (16 * MB, 413)):
        refused = send("comets", url, photograph=upload(whole.ljust(size)), caption="Big")
        assert (refused.status_code, "15 MB at most" in refused.text) == (status, True)
    assert send("comets", url, photograph=upload(whole.ljust(15 * MB)), caption="Fits").status_code == 302
    assert captions(paired.league) == {"Fits"}


def test_whoever_added_it_or_an_organiser_can_remove_it(pictured):
    def remove(username, picture):
        actions.remove_picture(pictured.by(username), picture=picture)

    for picture in Picture.objects.all():
        with pytest.raises(NotAllowed):
            remove("dogs", picture)
    with pytest.raises(NotAllowed):
        remove("comets", Picture.objects.get(is_crest=True, entrant=None))
    remove("comets", Picture.objects.get(caption="The end"))
    for picture in Picture.objects.all():
        remove("organiser", picture)
    assert (pictures_on(pictured.url("teams/comets/")), Picture.objects.count()) == ({}, 0)
    assert (pictured.by().competition.crest, pictured.league.has_photographs) == (None, False)
    assert not pictured.league.actions.filter(summary__contains="The end")


def test_there_is_room_for_only_so_many(club, monkeypatch):
    def add(slug, **more):
        actions.photograph_entrant(
            club.by(slug), entrant=club.team(slug), data=photograph(), caption="A", **more
        )

    for _ in range(6):
        add("comets")
    with pytest.raises(Refusal, match="room for 6 photographs of Comets"):
        add("comets")
    with pytest.raises(Refusal, match="no longer with Comets"):
        add("comets", player=str(club.player("dogs", 1)))
    monkeypatch.setattr(storing, "MOST_BY_ONE_ACCOUNT", 6)
    with pytest.raises(Refusal, match="One account"):
        add("comets", player=str(club.player("comets", 1)))
    monkeypatch.setattr(storing, "MOST_MB_OF_PHOTOGRAPHS", 7.5 * len(photograph()) / MB)
    add("dogs")
    with pytest.raises(Refusal, match="no room for more"):
        add("dogs")
    disband(club.by(), entrant=club.team("comets"))
    add("dogs")
    assert Picture.objects.count() == 2


def test_deleting_an_account_takes_its_pictures_but_not_the_leagues_crest(pictured):
    actions.photograph_match(
        pictured.by("dogs"), played=pictured.match("dogs"), data=photograph(), caption="Ours"
    )
    delete_account(account("comets"))
    assert (captions(pictured.league), pictured.team("comets").crest) == ({"Ours", "The crest of Club"}, None)
    pictured.league.memberships.filter(user=account("dogs")).update(is_organiser=True)
    delete_account(account("organiser"))
    assert Picture.objects.get(is_crest=True).added_by is None


@pytest.mark.parametrize("is_carried", [True, False])
@pytest.mark.parametrize("game", ["club", "grind"])
def test_they_come_along_to_the_next_season(request, game, is_carried):
    club = request.getfixturevalue(game)
    club.pair()
    add_pictures(club, club.match("comets"))
    club.report("comets")
    ending.end_season(club.by(), champion=club.team("comets"), despite_unfinished=True)
    ending.start_next_season(club.by(), name="Next", carried={club.team("comets"): is_carried})
    after = club.by().competition.next
    comets = after.entrants.get()
    assert captions(after) == {
        "The crest of Next",
        "The crest of Comets",
        "All of us",
        *["Our first"] * is_carried,
    }
    assert (storing.crest_of(comets), storing.crest_of(after), comets.motto) == (
        crest(),
        crest(),
        "Burn bright",
    )
    subjects = [each.subject for each in comets.pictures.exclude(subject="")]
    assert subjects == list(game_of(after).players_of(comets))[:is_carried]
    assert club.league.pictures.count() == 5


def test_an_archive_keeps_them_with_whatever_they_show(pictured):
    copy = copy_of(pictured.by())
    comets, match = copy.entrants.get(slug="comets"), copy.matches.get(home__slug="comets")
    shown = pictures_on(comets.get_absolute_url()) | pictures_on(match.get_absolute_url())
    assert {browser().get(url).content for url in shown.values()} == {crest(), photograph()}
    assert (len(shown), comets.story, storing.crest_of(copy)) == (4, "We *fell*.", crest())
    assert copy.pictures.get(caption="Our first").subject in game_of(copy).players_of(comets)


def test_writing_shows_the_copy_of_a_photograph_after_an_archive_and_in_the_next_season(pictured):
    def address(competition):
        return competition.pictures.get(caption="All of us").get_absolute_url()

    elsewhere, comets = f"/pictures/{uuid4()}.webp", pictured.team("comets")
    text = f"![Us](https://club.test{address(pictured.league)}) ![Them]({elsewhere})"
    describe_entrant(pictured.by(), entrant=comets, own_initials="", motto="", story=text)
    edit_about(pictured.by(), parts={"text": text})
    post_news(pictured.by(), title="Look", text=text)
    copy = copy_of(pictured.by())
    for url in (copy.url("about"), copy.url("news"), copy.entrants.get(slug="comets").get_absolute_url()):
        assert (pictures_on(url)["Us"], pictures_on(url)["Them"]) == (address(copy), elsewhere)
    ending.end_season(pictured.by(), champion=comets, despite_unfinished=True)
    ending.start_next_season(pictured.by(), name="Next", carried={comets: False})
    after = pictured.by().competition.next
    assert pictures_on(after.entrants.get().get_absolute_url())["Us"] == address(after)


def test_the_next_season_has_its_own_copy_of_whatever_its_writing_shows(pictured, grind):
    grind.pair()
    add_pictures(grind, grind.match("comets"))
    shown = {str(each): each.get_absolute_url() for each in pictured.league.pictures.all()}
    foreign = grind.league.pictures.get(caption="The end").get_absolute_url()
    text = " ".join(f"![{alt}]({url})" for alt, url in {**shown, "Foreign": foreign}.items())
    edit_about(pictured.by(), parts={"text": text, "where": f"![The end]({shown['The end']})"})
    describe_entrant(pictured.by(), entrant=pictured.team("dogs"), own_initials="", motto="", story=text)
    ending.end_season(pictured.by(), champion=pictured.team("dogs"), despite_unfinished=True)
    ending.start_next_season(pictured.by(), name="Next", carried={pictured.team("dogs"): False})
    after = pictured.by().competition.next
    Competition.objects.filter(pk=pictured.league.pk).update(is_public=False)
    for season in (after, copy_of(Caller(account("organiser"), after))):
        for url in (season.url("about"), season.entrants.get().get_absolute_url()):
            found = pictures_on(url)
            assert found["Foreign"] == foreign
            assert {browser().get(found[alt]).content for alt in shown} == {crest(), photograph()}
        assert (season.pictures.count(), season.pictures.filter(is_crest=True).count()) == (len(shown), 1)


def test_an_invitation_shows_a_photograph_only_to_someone_who_may_fetch_it(pictured):
    address = pictured.league.pictures.get(caption="The end").get_absolute_url()
    edit_about(pictured.by(), parts={"text": f"![The final]({address})", "where": f"![The door]({address})"})
    invitation = links.issue(Link.Purpose.INVITATION, competition=pictured.league)
    assert pictures_on(invitation) == {"The final": address, "The door": address}
    Competition.objects.update(is_public=False)
    assert pictures_on(invitation) == {}
    assert all(f"<p>{each}</p>" in browser().get(invitation).text for each in ("The final", "The door"))
    assert pictures_on(pictured.url("about/"), "comets")["The door"] == address


def test_an_archives_pictures_are_not_trusted(pictured):
    data = archive_of(pictured.by())
    for sent, why in (
        (b"<svg/>", "not a picture"),
        (photograph()[:-40], "not a picture"),
        (photograph() + b"<script>", "more than a picture"),
        (saved(quarters(), "PNG"), "more than a picture"),
        (saved(quarters(), "WEBP", xmp=b"Where I live"), "more than a picture"),
        (saved(quarters((2000, 80)), "WEBP"), "wrong size"),
        (photograph().ljust(121 * 1024), "larger than"),
    ):
        spoilt = {"data": b64encode(sent).decode()}
        with pytest.raises(Refusal, match=why):
            load_archive(
                None, resealed(data, lambda season, it=spoilt: season["core.picture"][-1].update(it))
            )
    with pytest.raises(Refusal, match="a crest is missing"):
        load_archive(None, resealed(data, lambda season: season["core.picture"].pop(0)))


@pytest.mark.slow
def test_a_season_that_is_full_of_photographs_can_be_loaded_in_a_browser(club):
    data = encoding.as_photograph(upload(saved(noise((800, 600)), "JPEG")))
    with suppress(Refusal):
        for n in count():
            storing.keep_photograph(Picture(competition=club.league, subject=str(n), caption="Grain"), data)
    kept = club.league.pictures.count()
    assert kept == 20 * MB // len(data)
    archive = browser("organiser").get(club.url("archive/")).content
    assert browser("organiser").post("/load-archive/", {"file": upload(archive)}).status_code == 302
    assert Picture.objects.count() == 2 * kept


def test_initials_can_be_chosen_and_given_back(club):
    def choose(initials):
        describe_entrant(
            club.by("comets"), entrant=club.team("comets"), own_initials=initials, motto="", story=""
        )
        return club.team("comets").initials

    assert (choose("F C Ł"), choose("")) == ("FCŁ", "CO")
    assert club.last_said() == "Changed the initials of Comets."
    with pytest.raises(Refusal, match="3 characters at most"):
        choose("FOUR")
