import pytest

from league.core.accounts import links
from league.core.accounts.erasure import delete_account
from league.core.competitions import members
from league.core.journal.write import NotAllowed
from league.core.models import About, Competition, Membership, User
from league.core.writing.about import edit_about
from league.core.writing.news import change_news, pin_news, post_news, remove_news
from league.season.actions import ending
from tests.club import account, browser
from tests.core.archiving import copy_of
from tests.discord.conftest import discord  # noqa: F401
from tests.events.hall import Hall
from tests.forms import form_in, opened

PARTS = {"where": "The *Crown*", "when": "Tuesdays", "contact": "Sam", "joining": "Pay £3", "text": "# Pack"}
SHOWN = ("The <em>Crown</em>", "Tuesdays", "Sam", "Pay £3", "<h2>Pack</h2>")


def titles(club, query=""):
    return [str(each.item) for each in browser().get(club.url(f"news/{query}")).context["pieces"]]


def test_about_is_on_its_page_and_on_the_invitation_of_a_league_a_campaign_and_an_event(grind, grunt):
    for club in (grind, grunt, Hall()):
        assert opened(browser("organiser"), club.url("about/change/")).type(**PARTS).save().status_code == 302
        if not club.by().competition.links.exists():
            members.issue_link(club.by(), purpose="invitation")
        invitation = links.path_of(club.by().competition.links.get(purpose="invitation"))
        for url in (club.url("about/"), invitation):
            text = browser().get(url, follow=True).text
            assert [each for each in SHOWN if each not in text] == [], url


def test_with_nobody_to_ask_about_names_the_organisers(grind):
    User.objects.filter(username="organiser").update(name="Olive")
    assert "Olive, the organiser." in browser().get(grind.url("about/")).text


def test_about_takes_50000_characters_and_a_refused_form_keeps_them_and_lists_each_mistake(grind):
    form = opened(browser("organiser"), grind.url("about/change/"))
    refused = form.type(where="w" * 1001, text="x" * 50_001).save()
    assert (refused.status_code, set(refused.context["form"].errors)) == (422, {"where", "text"})
    assert form_in(refused)["text"] == "x" * 50_001
    # A browser sends each line's end as two characters.
    for letter in "é語":
        form = opened(browser("organiser"), grind.url("about/change/"))
        assert form.type(text=f"{letter * 9}\r\n" * 4999 + letter * 10).save().status_code == 302
        assert len(About.of(grind.league).text) == 50_000


def test_the_next_season_and_an_archive_keep_what_was_written(grind):
    edit_about(grind.by(), parts=PARTS)
    post_news(grind.by(), title="Doors", text="At **six**", is_pinned=True)
    copy = copy_of(grind.by())
    assert About.of(copy).parts == PARTS
    assert list(copy.articles.values_list("title", "text", "is_pinned")) == [("Doors", "At **six**", True)]
    grind.pair()
    grind.report("comets", (3, 0))
    ending.end_season(grind.by(), champion=grind.team("comets"), despite_unfinished=True)
    ending.start_next_season(grind.by(), name="Again", carried={})
    following = Competition.objects.get(name="Again")
    assert (About.of(following).parts, following.articles.count()) == (PARTS, 0)


def test_who_to_ask_goes_with_that_organisers_account_and_not_with_a_namesakes(grind):
    edit_about(grind.by(), parts={"contact": "Sam or Kim, on 555 0100", "where": "The Crown"})
    Membership.objects.filter(user=account("dogs")).update(is_organiser=True)
    for username, name, left in (("kings", "Sam", "Sam or Kim, on 555 0100"), ("dogs", "Kim", "")):
        User.objects.filter(username=username).update(name=name)
        delete_account(account(username))
        assert (About.of(grind.league).contact, About.of(grind.league).where) == (left, "The Crown")


def test_news_is_posted_pinned_changed_and_removed(grunt):
    organiser = browser("organiser")
    for title in ("First", "Second"):
        form = opened(organiser, grunt.url("news/new/")).type(title=title, text="*So* it goes")
        form.save(), form.save()
    assert titles(grunt) == ["Second", "First"]
    first = grunt.campaign.articles.get(title="First")
    opened(organiser, first.get_absolute_url(), "is_pinned").save(is_pinned="true")
    assert titles(grunt) == ["First", "Second"]
    latest = browser().get(grunt.url()).context["latest"]
    assert ([each.label for each in latest.pinned], [each.told for each in latest.happenings]) == (
        [first.title],
        ["Second"],
    )

    removal = opened(organiser, first.url("remove-article"))
    opened(organiser, first.url("edit-article")).type(text="Newer", is_pinned=None).save()
    assert (removal.save().status_code, titles(grunt)) == (409, ["Second", "First"])
    late = opened(organiser, first.url("edit-article")).type(title="Kept")
    opened(organiser, first.url("remove-article")).save()
    assert titles(grunt) == ["Second"]
    form_in(late.save()).save()
    assert titles(grunt) == ["Kept", "Second"]


def test_only_three_are_pinned_and_the_pages_hold_each_item_once(grunt):
    for n in range(12):
        post_news(grunt.by(), title=str(n), text="", is_pinned=n < 3)
    form = opened(browser("organiser"), grunt.url("news/new/")).type(title="More", is_pinned="on")
    assert "Only 3 items" in form.save().text
    assert " ".join([*titles(grunt), "|", *titles(grunt, "?page=2")]) == "2 1 0 11 10 9 8 7 6 5 | 4 3"


def test_a_coach_can_change_none_of_it(grind):
    post_news(grind.by(), title="Doors", text="")
    article, said = {"article": grind.league.articles.get()}, {"title": "Mine", "text": "", "is_pinned": True}
    for act, sent in (
        (edit_about, {"parts": PARTS}),
        (post_news, said),
        (change_news, article | said),
        (pin_news, article | {"is_pinned": True}),
        (remove_news, article),
    ):
        with pytest.raises(NotAllowed):
            act(grind.by("comets"), **sent)


def test_news_goes_to_discord_once_as_text_that_pings_nobody(grind, discord):  # noqa: F811
    discord.connect(grind)
    post_news(grind.by(), title="Hi @everyone", text="**Bring** <@123>\n- dice")
    assert discord.heard() == ["**News: Hi @\u200beveryone**\nBring \\<@\u200b123\\>\n• dice"]
    change_news(grind.by(), article=grind.league.articles.get(), title="Hi", text="", is_pinned=False)
    assert discord.heard() == []

    for title in ("Oops", "Tpyo"):
        post_news(grind.by(), title=title, text="word " * 2000)
    remove_news(grind.by(), article=grind.league.articles.get(title="Oops"))
    typo = grind.league.articles.get(title="Tpyo")
    change_news(grind.by(), article=typo, title="Typo", text=typo.text, is_pinned=False)
    (post,) = discord.heard()
    assert post.startswith("**News: Typo**\nword word")
    assert post.endswith("The rest is on the News page.")


def test_the_api_gives_both_as_typed(grunt):
    edit_about(grunt.by(), parts=PARTS)
    post_news(grunt.by(), title="Doors", text="At **six**")
    assert browser().get("/api/v1/campaigns/war/about").json() == PARTS
    (item,) = browser().get("/api/v1/campaigns/war/news").json()["items"]
    assert (item["title"], item["text"], item["is_pinned"]) == ("Doors", "At **six**", False)
