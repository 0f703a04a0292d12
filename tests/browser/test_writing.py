import pytest
from playwright.sync_api import expect

from tests.club import PASSWORD
from tests.processes import python

pytestmark = pytest.mark.browser

SCENE = """
import django
django.setup()
from league.core.writing.demo import write_after
from league.dreadball import demo
from tests.club import Club
caller = Club(teams={}).by()
write_after(caller, 0)
for number in demo.play(caller, teams=8, rounds=3):
    write_after(caller, number)
"""
AWKWARD = "\n".join(
    [
        "### Finals day",
        "Doors at **ten**",
        f"W{'o' * 90}w, see https://club.example/{'long/' * 20}",
        "",
        "|  | " + " | ".join(f"Round number {n}" for n in range(6)) + " |",
        "|:-:" * 7 + "|",
        "| Starts " * 7 + "|",
    ]
)


def test_an_organiser_posts_news_and_reads_the_recap_the_about_page_and_the_manual(server, new_phone):
    python(server.data, "-c", SCENE)
    phone = new_phone()
    phone.open("/sign-in/?next=/leagues/club/")
    phone.fill({"Username": "organiser", "Password": PASSWORD})
    phone.tap("Sign in", phone.page.locator("main"))
    phone.sees("Painted teams only")
    phone.shoot("latest")

    phone.tap("Post news")
    phone.fill({"Headline": "The last night", "The news": AWKWARD})
    phone.page.reload()
    phone.sees("This is what you had typed here")
    phone.look("news-form")
    phone.tap("Post it")
    phone.sees("Doors at ten\nWooo", "matches were played", "tell it")
    phone.look("news", dark_too=True)

    phone.tap("All of round 3")
    expect(phone.page.get_by_role("heading", name="Recap")).to_be_in_viewport()
    phone.look("recap")
    phone.go("About")
    phone.look("about", dark_too=True)

    phone.tap("Help with this page")
    expect(phone.page.get_by_role("heading", name="The About page")).to_be_in_viewport()
    phone.look("manual", dark_too=True)
    phone.open("/help/")
    phone.fill({"Search the manual": "upset quarter"})
    phone.tap("Search")
    phone.look("help")
    phone.tap("Recaps")
    expect(phone.page.get_by_role("heading", name="Recaps")).to_be_in_viewport()
