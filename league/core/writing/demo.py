"""What the demo's organiser has written."""

import tomllib
from typing import Any

from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.writing.about import edit_about
from league.core.writing.news import post_news


def written_for(caller: Caller) -> dict[str, Any]:
    path = game_of(caller.competition).seeds / "demo-news.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def write_after(caller: Caller, round_number: int) -> None:
    """Round 0 is before the first."""
    written = written_for(caller)
    if round_number == 0 and "about" in written:
        edit_about(caller, parts=written["about"])
    for each in written.get("news", ()):
        if each["after"] == round_number:
            post_news(caller, title=each["title"], text=each["text"], is_pinned=each.get("pinned", False))
