"""The About page: where and when a competition is played, who to ask, how to join, and its rules pack."""

import re
from collections.abc import Mapping

from django.dispatch import receiver

from league.core.accounts.erasure import forgetting_names
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Write
from league.core.models import Competition, User
from league.core.models.writing import About
from league.core.pictures.storing import carry_shown
from league.core.text import clean_note
from rules import words

CALLED = {
    "where": "where",
    "when": "when",
    "contact": "who to ask",
    "joining": "how to join",
    "text": "the rules pack",
}


@action("edit_about")
@even_after_the_end
def edit_about(write: Write, *, parts: Mapping[str, str]) -> None:
    """Any part that is not given stays as it is."""
    write.require_organiser()
    about = About.of(write.competition)
    wanted = {
        name: clean_note(text, f"“{CALLED[name].capitalize()}”", limit=About.LIMITS[name], optional=True)
        for name, text in parts.items()
    }
    if changed := [CALLED[name] for name, text in wanted.items() if text != about.parts[name]]:
        vars(about).update(wanted)
        about.save()
        write.record(f"Changed the About page: {words.listed(changed)}.")


def carry_over(last: Competition, following: Competition) -> None:
    if not (about := About.of(last)).is_empty:
        parts = {name: carry_shown(text, last, following) for name, text in about.parts.items()}
        About.objects.create(competition=following, **parts)


def organisers_of(competition: Competition) -> list[User]:
    return list(User.objects.filter(memberships__competition=competition, memberships__is_organiser=True))


@receiver(forgetting_names)
def forget_contact(*, competition: Competition, names: set[str], user: User, **more: object) -> None:
    """All of it goes, since a name there comes with a way to reach them.

    Only for someone who has written the page or could, or anyone could clear it by taking a name.
    """
    about = About.of(competition)
    is_named = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", about.contact.casefold()) for name in names)
    if is_named and (
        user in organisers_of(competition) or user.actions.filter(verb="edit_about", competition=competition)
    ):
        about.contact = ""
        about.save()
