"""The button that suggests players' names. It fills in the form, and saves nothing."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms

from league.core.competitions.player_names import with_names_suggested


def has_suggested(form: forms.BaseForm, game: str, stand_ins: Mapping[str, Collection[str]]) -> bool:
    """`stand_ins` has each box for a name, and what the app calls that one until someone names it."""
    if "suggest" not in form.data:
        return False
    sent: Any = form.data
    sent = sent.copy()
    for box, names in stand_ins.items():
        if sent.get(box, "").strip() in names:
            sent[box] = ""
    form.data = with_names_suggested(game, sent, list(stand_ins))
    # The rest of the form may be unfinished, which is no mistake yet.
    form.errors.clear()
    return True
