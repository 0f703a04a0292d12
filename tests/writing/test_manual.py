import re
import shutil
from html import unescape
from urllib.parse import urljoin

import pytest
from django.urls import get_resolver

from league.core.writing import manual
from tests.addresses import routes
from tests.club import browser
from tests.events.hall import Hall

# Files of the source, which the site names without a link.
OUTSIDE = re.compile(r"\]\(\.\./")


@pytest.fixture
def pages(db):
    urls = ["/help/", *(f"/help/{path.stem}/" for path in manual.DOCS.glob("*.md"))]
    return {url: browser().get(url).text.partition("<main")[2].partition("</main>")[0] for url in urls}


def lands(pages, url):
    path, _, anchor = url.partition("#")
    return path in pages and (not anchor or f'id="{anchor}"' in pages[path])


def test_every_link_of_the_manual_and_to_it_lands_on_a_page_and_a_heading(pages):
    for url, html in pages.items():
        links = [urljoin(url, unescape(each)) for each in re.findall(r'href="([^":]*)"', html)]
        assert [each for each in links if not lands(pages, each)] == [], url
        assert url == "/help/" or f'href="{url}"' in pages["/help/"]
    for path in manual.DOCS.glob("*.md"):
        source = re.sub(r"`[^`\n]*`", "", re.sub(r"(?s)```.*?```", "", path.read_text("utf-8")))
        shown = pages[f"/help/{path.stem}/"].partition("<article")[2]
        assert len(re.findall("<a |<img ", shown)) >= source.count("](") - len(OUTSIDE.findall(source)), path

    known = {name.rpartition(":")[2] for name, _ in routes(get_resolver().url_patterns)}
    for kind, table in manual.layout()["pages"].items():
        named = " ".join(table.values()).split()
        assert (set(named) - known, len(named)) == (set(), len(set(named))), kind
        assert [place for place in table if not lands(pages, manual.url_of(place))] == [], kind
    assert "Other pages" not in pages["/help/"], "List it under a role, in docs/manual.toml."


def test_a_page_links_to_its_own_games_part(paired, grind, grunt):
    grind.pair()
    for url, part in {
        paired.match("comets").get_absolute_url(): "coach/#report-a-match",
        grind.match("comets").get_absolute_url(): "grind/#report-a-match",
        grunt.url("rules/"): "grunt-values/",
        grunt.url("news/"): "writing/#news",
        Hall().url(): "events/",
        "/sign-in/": "account/",
    }.items():
        assert f'href="/help/{part}">Help with this page' in browser().get(url).text, url


def test_a_search_puts_the_section_with_those_words_in_its_heading_first(db):
    def found(question):
        return [each.section.url for each in browser().get("/help/", {"q": question}).context["found"]]

    assert found("PASSWORD forget")[0] == "/help/account/#if-you-forget-your-password"
    assert found("password zebra") == found(" ") == []


def test_only_its_own_pages_and_pictures_are_served(db, tmp_path, monkeypatch, request):
    docs = tmp_path / "docs"
    (docs / "shots").mkdir(parents=True)
    (docs / "tour.md").write_text(
        "# Tour\n\n![Home](shots/home.png) ![Away](../away.png) [the log](../LOG.md)"
    )
    (docs / "shots/home.png").write_bytes(b"ours")
    (tmp_path / "away.png").write_bytes(b"not ours")
    shutil.copy(manual.DOCS / "manual.toml", docs)
    monkeypatch.setattr(manual, "DOCS", docs)
    for cached in (manual.titles, manual.pictures):
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)
    shown = '<p><img src="/help/shots/home.png" alt="Home" loading="lazy">  the log</p>'
    assert shown in browser().get("/help/tour/").text
    assert browser().get("/help/shots/home.png").content == b"ours"
    assert {browser().get(f"/help/{path}").status_code for path in ("../away.png", "manual/")} == {404}
