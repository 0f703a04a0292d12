"""The manual: the pages in docs/, as the site serves them. docs/manual.toml says who each is for."""

import posixpath
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.token import Token

from league.core.system.folders import BUNDLE
from league.core.writing.markdown import fit_tables, words_of

DOCS = BUNDLE / "docs"
PARSER = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False}).enable("table")


@dataclass
class Section:
    """What follows one heading, up to the next."""

    url: str
    anchor: str
    heading: str
    level: int
    text: str = ""


@dataclass(frozen=True)
class Page:
    title: str
    html: str
    sections: list[Section]

    @property
    def contents(self) -> list[Section]:
        return [each for each in self.sections if each.level == 2]


@cache
def layout() -> dict[str, Any]:
    return tomllib.loads((DOCS / "manual.toml").read_text("utf-8"))


@cache
def titles() -> dict[str, str]:
    """Of every page, by its name. Only what is listed here or in `pictures` is ever read."""
    return {
        path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ")
        for path in sorted(DOCS.glob("*.md"))
    }


@cache
def pictures() -> dict[str, Path]:
    return {path.relative_to(DOCS).with_suffix("").as_posix(): path for path in DOCS.rglob("*.png")}


def url_of(place: str) -> str:
    """`place` is a page's name, with or without an anchor."""
    name, mark, anchor = place.partition("#")
    return reverse("help-page", args=[name]) + mark + anchor


def by_role() -> dict[str, list[tuple[str, str, str]]]:
    """Each page's address, title and subject. One that is listed for nobody comes last."""
    roles: dict[str, dict[str, str]] = layout()["roles"]
    unlisted = {name: "" for name in titles() if not any(name in pages for pages in roles.values())}
    return {
        role: [(url_of(name), titles()[name], subject) for name, subject in pages.items()]
        for role, pages in (roles | {"Other pages": unlisted}).items()
        if pages
    }


def part_for(route: str, kinds: Sequence[str]) -> str:
    """The address of what explains that route's page, by the first of those tables that names it."""
    for kind in (*kinds, "any"):
        if place := _places(kind).get(route):
            return url_of(place)
    return reverse("help")


@cache
def _places(kind: str) -> dict[str, str]:
    table = layout()["pages"].get(kind, {})
    return {route: place for place, routes in table.items() for route in routes.split()}


@cache
def page_of(name: str) -> Page:
    tokens = PARSER.parse((DOCS / f"{name}.md").read_text("utf-8"))
    sections = _sections(name, tokens)
    fit_tables(tokens)
    _label_cells(tokens)
    for token in tokens:
        if token.children:
            token.children = list(_with_our_addresses(token.children))
    # The first three are its title, which the page prints for itself.
    return Page(titles()[name], PARSER.renderer.render(tokens[3:], PARSER.options, {}), sections)


def _sections(name: str, tokens: Sequence[Token]) -> list[Section]:
    """It gives each heading the anchor that GitHub would, so that one link works in both places."""
    sections: list[Section] = []
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            heading = words_of(token)
            anchor = plain = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            if earlier := sum(each.heading == heading for each in sections):
                anchor = f"{plain}-{earlier}"
            before.attrs["id"] = anchor
            url = url_of(f"{name}#{anchor}" if sections else name)
            sections.append(Section(url, anchor, heading, int(before.tag[1])))
        elif token.type in ("inline", "fence"):
            sections[-1].text += " ".join(words_of(token).split()) + " "
    return sections


def _label_cells(tokens: Sequence[Token]) -> None:
    """On a phone, each row of a wide table is shown as a list, with its headings beside its cells."""
    headings: list[str] = []
    table, column = tokens[0], 0
    for token, inside in pairwise(tokens):
        if token.type == "table_open":
            table, headings = token, []
        elif token.type == "th_open":
            headings.append(words_of(inside))
        elif token.type == "tr_open":
            column = 0
        elif token.type == "td_open":
            table.attrs["class"] = "stacks"
            if column and headings[column] and headings[2:]:
                token.attrs["data-label"] = headings[column]
            column += 1


def _with_our_addresses(tokens: Sequence[Token]) -> Iterator[Token]:
    """A link to a file of the source is left as its words, since an installed site has no such page."""
    is_dropped = False
    for token in tokens:
        if token.type == "image":
            name = posixpath.normpath(str(token.attrs["src"])).removesuffix(".png")
            if name not in pictures():
                continue
            token.attrs |= {"src": reverse("help-picture", args=[name]), "loading": "lazy"}
        elif token.type == "link_open":
            to = urlsplit(str(token.attrs["href"]))
            if (name := to.path.removesuffix(".md")) in titles():
                token.attrs["href"] = url_of(f"{name}#{to.fragment}" if to.fragment else name)
            else:
                is_dropped = bool(to.path and not to.scheme)
        if not (is_dropped and token.type in ("link_open", "link_close")):
            yield token
        if token.type == "link_close":
            is_dropped = False
