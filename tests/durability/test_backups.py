import json
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from tests.club import PASSWORD
from tests.durability.sites import (
    Phone,
    Site,
    acknowledged,
    ask,
    gift,
    send,
    wait_until,
    whole_changes,
)
from tests.durability.test_starting import SESSIONS_MIGRATED, make_newer, make_older
from tests.processes import python

pytestmark = pytest.mark.process
RENAME = "UPDATE core_competition SET name = 'Since' WHERE slug = 'club'"
LITTLE_ROOM = {
    "first": partial(resource.setrlimit, resource.RLIMIT_FSIZE, (200_000, 200_000)),
    # Python would leave it cut short.
    "PYTHONDONTWRITEBYTECODE": "1",
}
NAME = "SELECT name FROM core_competition WHERE slug = 'club'"


def contents(file):
    """Every row but the migrations', and the last id given out. PostgreSQL puts JSON in its own order."""

    def read(value):
        return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value

    tables = ask(file, "SELECT name FROM sqlite_master WHERE type = 'table'")
    found = {"ids": set(ask(file, "SELECT * FROM sqlite_sequence WHERE seq AND name <> 'django_migrations'"))}
    for (table,) in tables:
        if table not in ("django_migrations", "sqlite_sequence"):
            found[table] = [[*map(read, row)] for row in ask(file, f"SELECT * FROM {table} ORDER BY 1")]
    return found


@pytest.fixture
def spare(backup, tmp_path):
    """A backup to spoil."""
    return shutil.copy(backup, tmp_path / "spare.sqlite3")


def test_a_backup_made_during_writes_is_of_one_moment(site, tmp_path):
    phones, stop, file = [Phone(site, pair) for pair in range(2)], Event(), tmp_path / "out" / "club.db"
    file.parent.mkdir()
    with site.serving() as server, ThreadPoolExecutor() as pool:
        playing = [pool.submit(each.play, server.port, stop) for each in phones]
        try:
            wait_until(lambda: acknowledged(phones))
            before = acknowledged(phones)
            site.does("backup", file)
        finally:
            stop.set()
        for each in playing:
            each.result()
    assert (list(file.parent.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)
    assert before < whole_changes(partial(ask, file)) <= acknowledged(phones)
    # That checks its keys and folds its books.
    Site(tmp_path / "elsewhere").does("restore", file)


def test_a_site_moves_to_postgresql_and_back(original, on_postgresql, tmp_path):
    there, back = on_postgresql, Site(tmp_path / "back", original.session)
    there.does("backup", file := tmp_path / "from-postgresql.db")
    back.does("restore", file)
    assert contents(back.file) == contents(original.file)
    exported = original.scene("exports")
    assert exported.count("\n") > 100
    assert there.scene("exports") == exported
    for site in (there, back):
        with site.serving() as server:
            assert site.send(server.port, *gift("gift-after")).status == 302
            assert (
                send(server.port, "/sign-in/", {"username": "organiser", "password": PASSWORD}).status == 302
            )
        assert whole_changes(site.ask) == {"gift-after"}


def test_a_backup_that_is_refused_harms_nothing(on_sqlite, spare, tmp_path):
    site, earlier = on_sqlite, spare.read_bytes()
    (link := tmp_path / "link").symlink_to(site.file)
    (notes := tmp_path / "notes.txt").write_text("Mine")
    assert "the site’s own files" in site.refuses("backup", link)
    assert "is not a backup" in site.refuses("backup", notes)
    assert "There is no folder" in site.refuses("backup", notes / "club.db")
    assert "Cannot back up" in site.refuses("backup", spare, **LITTLE_ROOM)
    assert (spare.read_bytes(), notes.read_text(), list(tmp_path.glob(".*"))) == (earlier, "Mine", [])
    site.ask(RENAME)
    site.does("backup", spare)
    assert ask(spare, NAME) == [("Since",)]


def test_restore_upgrades_a_copy_and_keeps_what_it_replaces(site, spare):
    make_older(partial(ask, spare))
    ask(spare, "UPDATE touchline_backup SET secret_key = 'the one it had then'")
    ask(spare, "UPDATE sqlite_sequence SET seq = 9000 WHERE name = 'core_action'")
    site.ask(RENAME)
    as_made, key = spare.read_bytes(), site.key
    said = site.does("restore", spare, TOUCHLINE_SECRET_KEY=key)
    assert "Set TOUCHLINE_SECRET_KEY to that" in said
    assert (site.ask(NAME), site.ask(SESSIONS_MIGRATED)) == ([("Club",)], [(1,)])
    assert (site.key, spare.read_bytes()) == ("the one it had then", as_made)
    kept = site.data / "backups" / site.backups()[0]
    assert str(kept) in said
    assert (ask(kept, NAME), ask(kept, "SELECT secret_key FROM touchline_backup")) == ([("Since",)], [(key,)])
    if site.url:
        assert site.ask("SELECT nextval('core_action_id_seq')") == [(9001,)]


WAITING = """
import django
django.setup()
from django.utils import timezone
from league.core.accounts import links
from league.core.models import Mailbox, Membership
member = Membership.objects.first()
member.notices.create(topic="pick", key="old", send_at=timezone.now())
Mailbox.objects.create(user=member.user, ask_at=timezone.now(), is_warning_due=True)
links.issue("member", user=member.user)
"""


def test_nothing_that_works_once_is_done_again(on_sqlite, channel, tmp_path):
    site, channel.requests = on_sqlite, []
    link = site.does("login-link", "organiser").strip().removeprefix("http://127.0.0.1:8000")
    site.ask(
        "INSERT INTO core_post (webhook_id, title, content, made_at, tries, not_before, trouble, has_failed) "
        "SELECT id, 'Old', 'Old news', CURRENT_TIMESTAMP, 0, CURRENT_TIMESTAMP, '', 0 FROM core_webhook"
    )
    python(site.data, "-c", WAITING)
    site.does("restore", shutil.copy(site.file, tmp_path / "copied-by-hand"))
    assert site.ask("SELECT send_at FROM core_notice") == [(None,)]
    assert site.ask("SELECT ask_at, is_warning_due FROM core_mailbox") == [(None, 0)]
    assert site.ask("SELECT id FROM core_link WHERE purpose = 'member'") == []
    with site.serving() as server:
        Phone(site, 0, matches=1).play(server.port)
        wait_until(lambda: channel.requests)
        assert "Old news" not in channel.requests[0][2]["content"]
        assert "may have been sent before" in site.send(server.port, "/leagues/club/discord/").text
        assert "Sign in as" not in send(server.port, link).text


def scribble_on(file):
    """In the journal, which no start reads."""
    ((page,),) = ask(file, "SELECT rootpage FROM sqlite_master WHERE name = 'core_entry'")
    with file.open("rb+") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"scribble" * 512)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_text("team,coach\n" * 100), "is damaged, or is not a backup"),
        (scribble_on, "is damaged"),
        (lambda file: ask(file, "DROP TABLE core_competition"), "not a backup of a Touchline site"),
        (lambda file: make_newer(partial(ask, file)), "spare.sqlite3 is from a newer release"),
        (lambda file: ask(file, "DELETE FROM core_user WHERE username = 'bank'"), "invalid foreign key"),
    ],
)
def test_a_bad_backup_is_refused_and_the_site_left_alone(on_sqlite, spare, spoil, reason):
    before = on_sqlite.file.read_bytes()
    spoil(spare)
    assert reason in on_sqlite.refuses("restore", spare)
    assert (on_sqlite.file.read_bytes(), list(on_sqlite.data.glob(".*"))) == (before, [])


def test_so_is_one_that_disagrees_with_its_journal_unless_you_insist(on_sqlite, spare):
    ask(spare, "UPDATE dreadball_roster SET cash = 999")
    assert "cash is 999 in the models" in on_sqlite.refuses("restore", spare)
    assert on_sqlite.ask("SELECT 1 FROM dreadball_roster WHERE cash = 999") == []
    on_sqlite.does("restore", spare, "--unverified")
    assert on_sqlite.ask("SELECT DISTINCT cash FROM dreadball_roster") == [(999,)]


def test_a_restore_that_fails_part_way_changes_nothing(site, spare):
    """SQLite runs out of room, and PostgreSQL meets a value that only SQLite would hold."""
    ask(spare, f"UPDATE core_user SET name = '{'long' * 30}'")
    ask(spare, "UPDATE touchline_backup SET secret_key = 'another'")
    site.ask(RENAME)
    key = site.key
    assert "The site is as it was" in site.refuses("restore", spare, **({} if site.url else LITTLE_ROOM))
    assert (site.ask(NAME), site.key) == ([("Since",)], key)
    site.does("create", "another", "--game=grind")


@pytest.mark.parametrize("spoil", [scribble_on, lambda file: file.write_text("Not a database. " * 100)])
def test_restore_mends_a_damaged_site(on_sqlite, spare, spoil):
    spoil((site := on_sqlite).file)
    damaged = site.file.read_bytes()
    site.refuses("backup", spare)
    site.does("restore", spare)
    assert whole_changes(site.ask) == set()
    assert (site.data / "backups" / site.backups("*-damaged.sqlite3")[0]).read_bytes() == damaged


def test_restore_waits_for_the_server_to_be_stopped(site, backup, tmp_path):
    site.ask(RENAME)
    # On PostgreSQL, the server may be on another machine.
    here = Site(tmp_path / "another", url=site.url) if site.url else site
    with site.serving():
        assert "Stop the server" in here.refuses("restore", backup)
    assert site.ask(NAME) == [("Since",)]
