import re
from html.parser import HTMLParser
from itertools import pairwise
from random import Random
from urllib.parse import urljoin, urlsplit

import pytest

from league.core.writing.markdown import as_html, as_lines

PHOTO = "/pictures/0b0e6c1e-52f5-4c60-9d39-0f6a3e1c7d11.webp"
TAGS = "p br a img em strong s code pre blockquote ul ol li hr h3 h4 h5 h6 table thead tbody tr th td"
ATTRIBUTES = "href rel hx-boost src alt title loading class start tabindex"
PIECES = [
    *("\n", "\n\n", " ", "\t", "word", "# ", "### ", "###### ", "- ", "7. ", "> ", "| a | b |\n|:-:|-|\n"),
    *("**", "_", "`", "```", "~~", "---", "[", "]", "](", ")", "![", "<", ">", '"', "\\", "/", "&#x2F;"),
    *("https://far.example/a.png", "javascript:go()", "data:image/png;base64,AA", "//far.example", PHOTO),
    *("<script>", "<img src=x onerror=go()>", "[a](", "![a](", "<!--", "&#106;avascript:"),
]


def tags_in(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attrs: found.append((tag, dict(attrs)))
    parser.feed(html)
    return found


def links_in(text):
    return re.findall(r'<a href="([^"]*)"[^>]*>(.*?)</a>', as_html(text, 2))


def test_whatever_is_typed_runs_nothing_loads_nothing_from_elsewhere_and_skips_no_heading():
    rng, seen = Random(1), set()
    for _ in range(2500):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 14)))
        tags = tags_in(as_html(text, 2))
        for tag, attrs in tags:
            assert tag in TAGS.split(), text
            assert set(attrs) <= set(ATTRIBUTES.split()), text
            assert attrs.get("src", PHOTO) == PHOTO, text
            if href := attrs.get("href"):
                to = urlsplit(urljoin("https://here/", href.replace("\\", "/")))
                assert to.netloc == "here" or href.startswith("https://"), text
        levels = [2, *(int(tag[1]) for tag, _ in tags if re.fullmatch(r"h\d", tag))]
        assert all(2 < level <= last + 1 for last, level in pairwise(levels)), text
        seen |= {tag for tag, _ in tags}
    assert {"a", "table", "h3", "pre"} <= seen


def test_a_new_line_is_kept_and_html_is_text():
    assert as_html("One\n    <b>two</b>", 2) == "<p>One<br>\n&lt;b&gt;two&lt;/b&gt;</p>\n"


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See https://a.example/b_c?d=1.", [("https://a.example/b_c?d=1",) * 2]),
        ("(https://a.example/b)", [("https://a.example/b",) * 2]),
        ("https://a.example/Ball_(game)", [("https://a.example/Ball_(game)",) * 2]),
        (
            "[Sam](mailto:sam@a.example), [table](/table/)",
            [("mailto:sam@a.example", "Sam"), ("/table/", "table")],
        ),
        ("![Map](https://a.example/map.png)", [("https://a.example/map.png", "Map")]),
        ("[![Map](https://a.example/m.png)](https://b.example)", [("https://b.example", "Map")]),
        ("[](https://a.example)", [("https://a.example",) * 2]),
        ("![All](/leagues/club/archive/)", [("/leagues/club/archive/", "All")]),
        ("[a](javascript:go()) [b](//a.example) `https://a.example`", []),
    ],
)
def test_links(text, links):
    assert links_in(text) == links


def test_a_photograph_on_this_site_is_shown():
    assert tags_in(as_html(f"![Final]({PHOTO})", 2))[1] == (
        "img",
        {"src": PHOTO, "alt": "Final", "loading": "lazy"},
    )


def test_headings_start_one_below_the_pages_own():
    tags = tags_in(as_html("### a\n###### b\n# c\n#### d\n## e\n#", 1))
    assert [tag for tag, _ in tags] == ["h2", "h3", "h2", "h3", "h3", "p"]


@pytest.mark.parametrize(
    "text",
    [
        "|a" * 900 + "\n" + "|-" * 900 + "\n" + "a\n" * 3000,
        ("|a" * 50 + "\n" + "|-" * 50 + "\n" + "a\n" * 70 + "\n") * 28,
        "|a" * 900 + "\r" + "|-" * 900 + "\r" + "a\r" * 3000,
        "[a]: https://a.example/" + "b" * 5000 + "\n\n" + "[a]" * 1500,
        "> " * 5000,
        "- " * 5000,
        "[" * 5000 + "*a" * 2500,
    ],
    ids=range(7),
)
def test_a_little_text_cannot_ask_for_a_huge_page(text):
    assert len(as_html(text, 2)) < 5 * len(text)


@pytest.mark.parametrize("mark", ["- ", "> ", "1. "])
def test_no_word_is_lost_however_deep_it_is_nested(mark):
    for depth in range(1, 20):
        assert re.search("(?s)deep.*after", as_html(f"{mark * depth}deep\n\nafter", 2)), depth


def test_plain_lines_keep_the_words_and_drop_the_marks():
    text = "# Night\n**Doors** at [six](https://a.example)\nsharp\n\n- dice\n\n3. tea\n\n|a|b|\n|-|-|\n|1|2|"
    assert as_lines(text) == ("Night", "Doors at six", "sharp", "• dice", "3. tea", "a · b", "1 · 2")
