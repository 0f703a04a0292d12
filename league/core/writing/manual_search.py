"""Finding the sections of the manual that hold every word of a question."""

from dataclasses import dataclass

from league.core.writing.manual import Section, layout, page_of, titles

MOST_FOUND, MOST_WORDS = 20, 8
# Characters of a section to show, and how many of them come before the first word that was asked for.
EXCERPT, LEAD_IN = 170, 50


@dataclass(frozen=True)
class Found:
    page: str
    section: Section
    excerpt: str


def search(question: str) -> list[Found]:
    """Headings count most. Otherwise the players' pages come first, as in the index."""
    wanted = question.lower().split()[:MOST_WORDS]
    listed = dict.fromkeys([*(name for pages in layout()["roles"].values() for name in pages), *titles()])
    found = []
    for name in listed if wanted else ():
        for section in page_of(name).sections:
            heading, text = section.heading.lower(), section.text.lower()
            if all(word in heading or word in text for word in wanted):
                excerpt = _excerpt(section.text, text.find(wanted[0]))
                found.append(
                    (sum(word in heading for word in wanted), Found(titles()[name], section, excerpt))
                )
    return [each for _, each in sorted(found, key=lambda each: -each[0])[:MOST_FOUND]]


def _excerpt(text: str, at: int) -> str:
    start = text.rfind(" ", 0, max(0, at - LEAD_IN)) + 1
    end = text.find(" ", start + EXCERPT)
    return "…" * (start > 0) + text[start:end] + "…" * (end > 0)
