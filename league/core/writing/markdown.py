"""What people write, as a part of a page or as plain text. None of it can run, or load from another site."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

# A browser takes two slashes, or a slash and a backslash, for the start of another site's address.
SAFE_ADDRESS = re.compile(r"https?://[^/\s]|mailto:\S|tel:\S|/(?![/\\])", re.IGNORECASE)
BARE_ADDRESS = re.compile(r"(https?://[^\s/<>][^\s<>]*)", re.IGNORECASE)
# Any other address of this site could have every reader ask for something costly.
OWN_PICTURE = re.compile(r"/pictures/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.webp")
# A browser copies an address whole. Only its path is kept, so nothing is loaded from another site.
COPIED_PICTURE = re.compile(rf"(?:https?://[^/]+)?({OWN_PICTURE.pattern})")
# A short row is filled out with empty cells, so a little text could ask for millions.
MOST_CELLS = 4000
# The parser drops whatever is nested this deep.
DEEPEST = 14


class Parser(MarkdownIt):
    def __init__(self, *, is_flat: bool) -> None:
        super().__init__(
            "commonmark", {"html": False, "breaks": True, "xhtmlOut": False, "maxNesting": DEEPEST}
        )
        self.enable(["strikethrough", "table"])
        # Indenting is seldom meant as code, and a reference could repeat a long address thousands of times.
        self.disable(["code", "reference", *["table", "list", "blockquote"] * is_flat])

    def validateLink(self, url: str) -> bool:
        return bool(SAFE_ADDRESS.match(url))


PARSER, FLAT_PARSER = Parser(is_flat=False), Parser(is_flat=True)


@lru_cache(maxsize=128)
def as_html(text: str, under: int, *, shows_pictures: bool = True) -> str:
    """`under` is the level of the page's heading that it stands beneath."""
    tokens = _parse(text)
    _fit_headings(tokens, under)
    fit_tables(tokens)
    for token in tokens:
        if token.children:
            token.children = list(_with_links_fitted(token.children, shows_pictures))
    return str(PARSER.renderer.render(tokens, PARSER.options, {}))


@lru_cache(maxsize=128)
def as_lines(text: str) -> tuple[str, ...]:
    """Its words with none of its marks: a line for each line, item or row."""
    lines: list[str] = []
    row: list[str] | None = None
    bullet = ""
    for token in _parse(text):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type == "tr_open":
            row = []
        elif token.type == "tr_close":
            lines.append(" · ".join(filter(None, row or ())))
            row = None
        elif row is not None and token.type == "inline":
            row.append(words_of(token))
        elif token.type in ("inline", "fence"):
            lines += (bullet + words_of(token)).splitlines()
            bullet = ""
    return tuple(line.strip() for line in lines if line.strip())


def pictures_in(text: str) -> set[str]:
    """The UUIDs of this site's pictures that it shows or links to."""
    return set(OWN_PICTURE.findall(text))


def with_pictures_moved(text: str, moved: Mapping[str, str]) -> str:
    """`moved` gives the UUID of each copy of a picture, by the original's."""
    return OWN_PICTURE.sub(lambda found: f"/pictures/{moved.get(found[1], found[1])}.webp", text)


def words_of(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return token.content if token.children is None else "".join(map(words_of, token.children))


def fit_tables(tokens: Sequence[Token]) -> None:
    """A wide one scrolls by itself, also from the keyboard. The site's policy allows no inline style."""
    for token, inside in pairwise(tokens):
        if token.type == "table_open":
            token.attrs["tabindex"] = "0"
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "to-")
        if token.type == "th_open" and not inside.content:
            token.tag = "td"
    for inside, token in pairwise(tokens):
        if token.type == "th_close" and not inside.content:
            token.tag = "td"


def _parse(text: str) -> list[Token]:
    """A text with too many cells, or nested too deeply, is shown whole as paragraphs."""
    text = re.sub(r"\r\n?", "\n", text)
    blocks = [block.split("\n") for block in re.split(r"\n[ \t]*\n", text) if "|" in block]
    cells = sum(len(lines) * (1 + max(line.count("|") for line in lines)) for lines in blocks)
    if cells <= MOST_CELLS:
        tokens = PARSER.parse(text)
        if all(token.level + token.nesting < DEEPEST for token in tokens):
            return tokens
    return FLAT_PARSER.parse(text)


def _fit_headings(tokens: Sequence[Token], under: int) -> None:
    """Each is one level below the last that was typed as a bigger one, so that no level is skipped."""
    above: list[str] = []
    for opening, inside, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if opening.type != "heading_open":
            continue
        if not words_of(inside).strip():
            opening.tag = closing.tag = "p"
            continue
        above = [*(tag for tag in above if tag < opening.tag), opening.tag]
        opening.tag = closing.tag = f"h{min(6, under + len(above))}"


def _with_links_fitted(tokens: Sequence[Token], shows_pictures: bool) -> Iterator[Token]:
    """A picture from elsewhere becomes a link to it, and so does an address that was only pasted."""
    address, label = "", list[Token]()
    for token in tokens:
        if token.type == "link_open" and not address:
            address, label = str(token.attrs["href"]) or "/", []
        elif token.type == "link_close" and address:
            yield from _link(address, label)
            address = ""
        elif token.type in ("link_open", "link_close"):
            continue
        elif address:
            label.append(_text(words_of(token)) if token.type == "image" else token)
        elif token.type == "image" and (own := COPIED_PICTURE.fullmatch(str(token.attrs["src"]))):
            token.attrs.update(src=own[1], loading="lazy")
            yield token if shows_pictures else _text(words_of(token))
        elif token.type == "image":
            yield from _link(str(token.attrs["src"]) or "/", [_text(words_of(token))])
        elif token.type == "text":
            yield from _with_pasted_links(token.content)
        else:
            yield token


def _with_pasted_links(text: str) -> Iterator[Token]:
    for n, piece in enumerate(BARE_ADDRESS.split(text)):
        # What ends the sentence is no part of it, and nor is a bracket that it did not open.
        address = piece.rstrip(".,;:!?'\"’”" + ")" * ("(" not in piece)) if n % 2 else ""
        if SAFE_ADDRESS.match(address):
            yield from _link(PARSER.normalizeLink(address), [_text(address)])
            piece = piece.removeprefix(address)
        yield _text(piece)


def _link(address: str, label: Sequence[Token]) -> Iterator[Token]:
    yield Token("link_open", "a", 1, {"href": address, "rel": "nofollow ugc noreferrer", "hx-boost": "false"})
    yield from label if "".join(map(words_of, label)).strip() else [_text(address)]
    yield Token("link_close", "a", -1)


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)
