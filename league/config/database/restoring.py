"""Putting a backup in the site's place. Everything is tried on a copy first."""

import shutil
import sqlite3
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils import timezone

from league.config.database import backups, rows, schema, sqlite, upkeep
from league.core.journal.verify import verify
from league.core.models import Action, Competition, Link, Mailbox, Notice, Post
from league.core.system import damage, files, folders
from rules import words
from rules.refusal import Refusal

HELD_BACK = "It was waiting when a backup was made, and may have been sent before that was restored."


@dataclass(frozen=True)
class Restored:
    # Where it kept what was there, if anything was.
    kept: Path | None
    key: str


def restore(backup: Path, *, verified: bool) -> Restored:
    data, live = Path(settings.DATA_FOLDER), sqlite.live_file()
    if not backup.is_file():
        raise Refusal(f"There is no file {backup}.")
    if live and live.exists() and backup.samefile(live):
        raise Refusal(f"{backup} is the site’s own database, not a backup of it.")
    try:
        with upkeep.sole_use(), files.scratch_file(data) as draft, ExitStack() as at_the_end:
            key = _read(backup, draft)
            with sqlite.standing_in(draft):
                _bring_up_to_date(backup, verified=verified)
            if key:
                # Written now and only renamed afterwards, so that a full disk cannot come between the two.
                at_the_end.enter_context(files.replacing(data / folders.KEY_FILE)).write_text(key)
            return Restored(_replace_sqlite(live, draft) if live else _replace_postgresql(draft), key)
    except backups.FAILURES as error:
        raise Refusal(f"Cannot restore {backup}: {files.cause(error)}. The site is as it was.") from error


def _read(backup: Path, draft: Path) -> str:
    """Copies it, and answers with its secret key."""
    try:
        sqlite.copy(backup, draft, source_mode="ro")
        if not damage.is_blank(draft):
            damage.require_sound(draft)
    except sqlite3.Error as error:
        if damage.is_damage(error):
            raise Refusal(f"{backup} is damaged, or is not a backup: {files.cause(error)}.") from error
        raise
    if not {"django_migrations", Competition._meta.db_table, Action._meta.db_table} <= damage.tables(draft):
        raise Refusal(f"{backup} is not a backup of a Touchline site.")
    return backups.take_key(draft)


def _bring_up_to_date(backup: Path, *, verified: bool) -> None:
    if schema.standing(str(backup)).is_behind:
        schema.migrate()
    connection.check_constraints()
    if verified and (faults := [fault for each in Competition.objects.all() for fault in verify(each)]):
        raise Refusal(
            f"{backup} has {words.count(len(faults), 'disagreement')} with its journal, such as "
            f"“{faults[0]}”. To restore it all the same, add --unverified."
        )
    Post.objects.filter(has_failed=False).update(has_failed=True, trouble=HELD_BACK)
    Notice.objects.update(send_at=None)
    Mailbox.objects.update(ask_at=None, is_warning_due=False)
    # They work once, and may have done since.
    once = [Link.Purpose.SET_UP, Link.Purpose.SIGN_IN, Link.Purpose.MEMBER, Link.Purpose.RESET]
    Link.objects.filter(purpose__in=once).delete()


def _replace_sqlite(live: Path, draft: Path) -> Path | None:
    has_remains = any(each.exists() and each.stat().st_size for each in [live, *damage.journals(live)])
    kept = _place_to_keep() if has_remains else None
    if kept:
        try:
            damage.require_sound(live)
        except sqlite3.Error as error:
            if not damage.is_damage(error):
                raise
            kept = _keep_as_it_is(live, kept.with_stem(f"{kept.stem}-damaged"))
        else:
            schema.standing()
            connection.close()
            backups.write(kept)
            # One transaction, so a crash leaves the old site or the new.
            with files.opened(draft) as restored, files.opened(live) as present:
                restored.backup(present)
            return kept
    with files.replacing(live) as new:
        shutil.copyfile(draft, new)
        # SQLite would play the old database's journal over the new one.
        for journal in damage.journals(live):
            journal.unlink(missing_ok=True)
    return kept


def _keep_as_it_is(live: Path, kept: Path) -> Path:
    """Answers with the first file that it kept, which is a journal if the database is missing."""
    copies = []
    for original, copy in zip([live, *damage.journals(live)], [kept, *damage.journals(kept)], strict=True):
        if original.exists():
            with files.replacing(copy) as draft:
                shutil.copyfile(original, draft)
            copies.append(copy)
    return copies[0]


def _replace_postgresql(draft: Path) -> Path | None:
    if (found := schema.standing()).is_behind:
        schema.migrate()
    kept = _place_to_keep() if found.applied else None
    with transaction.atomic(), sqlite.connected(draft) as source:
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, rows.tables()))}")
        if kept:
            backups.write(kept)
        rows.replace(connections[DEFAULT_DB_ALIAS], source=source)
    return kept


def _place_to_keep() -> Path:
    names = (f"before-restore-{timezone.now().date()}-{number}" for number in count(1))
    name = next(each for each in names if not any(backups.folder().glob(f"{each}[.-]*")))
    return backups.folder() / f"{name}.sqlite3"
