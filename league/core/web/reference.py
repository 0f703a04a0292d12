"""The topics of a quick reference: finding words in them, and fitting them on two pages."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from html.parser import HTMLParser
from math import ceil

from django.utils.text import slugify

# reference.js searches in the same way, for when there is no signal. The page hands it these two.
SMALL_WORDS = (
    "a an and are at be can do does far for from get happens how i if in is it many much my of on or "
    "the to what when where which who why with"
)
ENDING = r"^([a-z]{2,}?([a-z]))(\2?ing|\2?ed|ies|es|e|s|y)$"

# In points. The room is six columns on Letter, the shorter paper, less the title.
COLUMN_WIDTH, ROOM = 172, 6 * 705
# As multiples of the size of type. Letters are taken to be a little wider than they are, to be safe.
LETTER_WIDTH, LINE_HEIGHT, GAP, HEADING, PIXEL = 0.47, 1.17, 0.2, 2.3, 0.06


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def stems_of(query: str) -> list[str]:
    """What to look for at the start of a word, so that “stopping” finds “stop” and “stopped”."""
    words = words_in(query)
    telling = [word for word in words if word not in SMALL_WORDS.split()] or words
    return [re.sub(ENDING, r"\1", word) for word in telling]


def _count(text: str, stems: list[str]) -> int:
    words = words_in(text) if stems else []
    return sum(any(word.startswith(stem) for word in words) for stem in stems)


class Contents(HTMLParser):
    """A topic's text, its bold terms, its printed paragraphs and rows, and the height of its diagrams."""

    def __init__(self, body: str) -> None:
        super().__init__()
        self.text, self.paragraphs, self.pixels, self._is_printed = "", [""], 0, True
        self.terms: list[str] = []
        self._is_term = False
        self.feed(body)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_term = tag in ("dt", "b")
        if tag == "svg":
            self.pixels += int(dict(attrs).get("height") or 0)
            self._is_printed = False
        elif tag in ("p", "li", "tr", "div", "h3", "figcaption", "small"):
            self.paragraphs.append("")
            self._is_printed = ("class", "no-print") not in attrs

    def handle_endtag(self, tag: str) -> None:
        self._is_term = False

    def handle_data(self, data: str) -> None:
        self.text += f" {data}"
        if self._is_term:
            self.terms.append(data)
        if self._is_printed:
            self.paragraphs[-1] += f" {data}"


@lru_cache(maxsize=256)
def _contents_of(body: str) -> Contents:
    """Most topics read the same in every competition, and parsing them is slow."""
    return Contents(body)


@dataclass(frozen=True)
class Topic:
    title: str
    body: str
    # Words that players use for it, and that its text lacks.
    also: str = ""
    # It lists what an organiser can add to without limit, such as a deck.
    is_list: bool = False
    is_printed: bool = True

    @property
    def anchor(self) -> str:
        return f"about-{slugify(self.title)}"

    @property
    def contents(self) -> Contents:
        return _contents_of(self.body)

    def in_title(self, stems: list[str]) -> int:
        return _count(f"{self.title} {self.also}", stems)

    def in_a_term(self, stems: list[str]) -> int:
        return max((_count(term, stems) for term in self.contents.terms), default=0)

    def anywhere(self, stems: list[str]) -> int:
        return _count(f"{self.title} {self.also} {self.contents.text}", stems)


@dataclass(frozen=True)
class Print:
    """One of the ways to print that reference.css has, in three columns on each of two pages."""

    size: str
    points: float
    # How much of each entry in a list is printed, if not all of it.
    entry_lines: int | None = None

    def holds(self, topics: list[Topic]) -> bool:
        # Entries that are cut short take just the lines counted, so they bring no margin for error.
        return sum(map(self._height_of, topics)) <= ROOM * (0.96 if self.entry_lines else 1)

    def _height_of(self, topic: Topic) -> float:
        """In points, judged by the length of its text."""
        texts = filter(None, (" ".join(each.split()) for each in topic.contents.paragraphs))
        # A capital is wider than most letters, and so is a letter of most other scripts.
        widths = [len(each.encode()) + sum(map(str.isupper, each)) / 2 for each in texts]
        lines = [ceil(width * LETTER_WIDTH * self.points / COLUMN_WIDTH) for width in widths]
        if topic.is_list and self.entry_lines is not None:
            lines = [min(each, self.entry_lines) for each in lines if self.entry_lines]
        text = HEADING + sum(lines) * LINE_HEIGHT + len(lines) * GAP
        return (text + topic.contents.pixels * PIXEL) * self.points


PRINTS = (
    Print("large", 9.5),
    Print("medium", 8.75),
    Print("small", 8),
    *(Print("smallest", 7.5, entry_lines) for entry_lines in (None, 4, 2, 0)),
)


@dataclass
class Reference:
    """Its topics are gathered as the game's template is drawn."""

    query: str = ""
    topics: list[Topic] = field(default_factory=list)

    small_words = SMALL_WORDS
    ending = ENDING

    @cached_property
    def stems(self) -> list[str]:
        return stems_of(self.query)

    @cached_property
    def most(self) -> int:
        """How many of the words a topic needs: all of them, or else as many as any topic has."""
        return max([1, *(topic.anywhere(self.stems) for topic in self.topics)])

    @cached_property
    def found(self) -> list[Topic]:
        return [topic for topic in self.topics if not self.stems or topic.anywhere(self.stems) == self.most]

    @cached_property
    def closest(self) -> list[Topic]:
        """These are shown first."""
        return [topic for topic in self.found if topic.in_title(self.stems) == self.most]

    @cached_property
    def defining(self) -> list[Topic]:
        """These are shown next."""
        return [topic for topic in self.found if topic.in_a_term(self.stems) == self.most]

    @cached_property
    def printed(self) -> Print:
        """The largest type that fits. When even the smallest does not, the lists give way."""
        topics = [topic for topic in self.topics if topic.is_printed]
        return next((way for way in PRINTS if way.holds(topics)), PRINTS[-1])
