"""A database that is damaged or lost, a start on a full disk, and a network drive."""

import json
import os
import resource
import shlex
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

from league.core.system import damage, files
from tests.durability.sites import Site, ask, gift, send, wait_until, whole_changes
from tests.durability.test_starting import SESSIONS_MIGRATED, make_older

pytestmark = pytest.mark.process
PAGE = 4096


def overwrite(file, at, content):
    with file.open("rb+") as opened:
        opened.seek(at)
        opened.write(content)


def root_of(file, which):
    ((page,),) = ask(file, f"SELECT rootpage FROM sqlite_master WHERE {which} AND rootpage LIMIT 1")
    return (page - 1) * PAGE


def spoil_an_index(file):
    """One that no command and no page of these tests reads."""
    overwrite(file, root_of(file, "type = 'index' AND tbl_name = 'django_admin_log'"), b"scribble" * 512)


def spoil_a_table(file):
    overwrite(file, root_of(file, "name = 'core_competition'"), bytes(PAGE))


SPOILS = {
    "index": spoil_an_index,
    "table": spoil_a_table,
    "header": lambda file: overwrite(file, 0, bytes(100)),
    "format": lambda file: overwrite(file, 44, b"\0\0\0\x09"),
    "schema": lambda file: file.write_bytes(
        file.read_bytes().replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE")
    ),
    "half": lambda file: os.truncate(file, file.stat().st_size // 2),
    "last byte": lambda file: os.truncate(file, file.stat().st_size - 1),
    "emptied": lambda file: os.truncate(file, 0),
}


@pytest.fixture
def backed_up(tmp_path, original, backup):
    """Its newest backup is damaged too, so the one to name is `good`."""
    site = Site(shutil.copytree(original.data, tmp_path / "Application Support"), original.session)
    (folder := site.data / "backups").mkdir()
    for name, day in [("stopped", 1), ("daily", 2), ("daily", 3), ("before-restore", 4)]:
        file = shutil.copy(backup, folder / f"{name}-2001-01-0{day}.sqlite3")
        ask(file, f"UPDATE touchline_backup SET made_at = '2001-01-0{day}T19:30:00+00:00'")
    spoil_an_index(folder / "daily-2001-01-03.sqlite3")
    site.good = folder / "daily-2001-01-02.sqlite3"
    return site


def command_in(line):
    return shlex.split(line.partition("run: touchline ")[2])


@pytest.mark.parametrize("spoil", SPOILS)
def test_each_kind_of_damage_is_found(on_sqlite, spoil):
    damage.require_sound(on_sqlite.file)
    SPOILS[spoil](on_sqlite.file)
    with pytest.raises(sqlite3.Error) as raised:
        damage.require_sound(on_sqlite.file)
    assert damage.is_damage(raised.value)


@pytest.mark.parametrize(
    ("spoil", "command"), [("index", "verify"), ("schema", "serve"), ("emptied", "serve")]
)
def test_a_command_names_the_newest_good_backup_and_the_command_that_works(backed_up, spoil, command):
    SPOILS[spoil]((site := backed_up).file)
    damaged = site.file.read_bytes()
    said = site.refuses(command, *(["--port=0"] if command == "serve" else []))
    assert f"{site.file} is damaged" in said
    assert "made on 2001-01-02 at 19:30 UTC" in said
    assert command_in(said) == ["restore", str(site.good)]
    site.does(*command_in(said))
    kept = [each.read_bytes() for each in site.data.glob("backups/*-damaged.sqlite3")]
    assert kept == ([damaged] if damaged else [])
    assert ask(site.file, "PRAGMA integrity_check") == [("ok",)]
    assert whole_changes(site.ask) == set()


def test_a_missing_database_is_not_taken_for_a_new_site_until_its_backups_go_too(backed_up, tmp_path):
    (site := backed_up).file.unlink()
    said = site.refuses("--port=0")
    assert ("is missing" in said, "move touchline.sqlite3* and backups out" in said) == (True, True)
    assert (command_in(said), site.file.exists()) == (["restore", str(site.good)], False)
    (site.data / "backups").rename(tmp_path / "old backups")
    assert "Checked 0 teams" in site.does("verify")


def test_a_database_that_is_deleted_under_a_server_is_saved_as_it_stops(backed_up):
    site = backed_up
    with site.serving(may_complain=True, TOUCHLINE_BACKUPS="5") as server:
        wait_until(lambda: len(site.backups("daily-*")) == 3)
        site.send(server.port, *gift("gift-kept"))
        site.file.unlink()
        assert send(server.port, "/healthz").status == 503
    said = site.does(*command_in(server.errors.read_text().splitlines()[-1]))
    assert whole_changes(site.ask) == {"gift-kept"}
    assert Path(said.partition("What it replaced is in ")[2].strip()).exists()


def test_an_emptied_site_with_no_backup_says_so_and_keeps_its_journal(data_folder):
    os.truncate((site := Site(data_folder)).file, 0)
    (journal := site.data / "touchline.sqlite3-wal").write_text("The last changes")
    said = site.refuses("archive", "club")
    assert ("is damaged: it is empty" in said, "There is no good backup" in said) == (True, True)
    assert journal.read_text() == "The last changes"


def test_a_league_can_still_be_saved_from_a_damaged_file(backed_up):
    spoil_an_index(backed_up.file)
    assert "touchline archive SLUG > FILE" in backed_up.refuses("verify")
    done = backed_up.run("archive", "demo-grind")
    assert (done.returncode, "is damaged" in done.stderr, bool(json.loads(done.stdout))) == (1, True, True)


@pytest.mark.parametrize("spoil", ["index", "table", "emptied"])
def test_a_running_site_says_so_takes_no_change_and_leaves_its_backups_alone(backed_up, spoil):
    site = backed_up
    with site.serving(may_complain=True, TOUCHLINE_BACKUPS="5") as server:
        wait_until(lambda: len(site.backups("daily-*")) == 3)
        before = {each: each.read_bytes() for each in site.data.glob("backups/*.sqlite3")}
        site.ask("PRAGMA wal_checkpoint(TRUNCATE)")
        SPOILS[spoil](site.file)
        wait_until(lambda: send(server.port, "/healthz").status == 503)
        health, page = send(server.port, "/healthz"), site.send(server.port, *gift("gift-lost"))
        assert health.text.startswith("The database is damaged.")
        assert (page.status, "<h1>The database is damaged</h1>" in page.text) == (503, True)
        assert "sqlite3" not in health.text + page.text
    log = server.errors.read_text()
    (line,) = [each for each in log.splitlines() if "is damaged" in each]
    assert command_in(line) == ["restore", str(site.data / "backups" / site.backups("daily-*")[-1])]
    assert ("Traceback" in log, "disk is full" in log) == (False, False), log
    assert {each: each.read_bytes() for each in site.data.glob("backups/*.sqlite3")} == before


def with_room_for(size):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
    # Python would leave its bytecode cut short.
    return {"first": limit, "PYTHONDONTWRITEBYTECODE": "1"}


def test_a_first_start_on_a_full_disk_says_so_at_each_step_and_works_once_there_is_room(tmp_path):
    site = Site(tmp_path / "new")
    # For the secret key, the database's first page, and a migration.
    for room in (0, 1000, 100_000):
        assert "the disk is full" in site.refuses("--port=0", **with_room_for(room))
    assert "Checked 0 teams" in site.does("verify")


def test_so_does_an_upgrade_that_cannot_be_backed_up(on_sqlite):
    make_older(on_sqlite.ask)
    assert "the disk is full" in on_sqlite.refuses("--port=0", **with_room_for(100_000))
    assert on_sqlite.ask(SESSIONS_MIGRATED) == []


def test_static_files_that_a_full_disk_cut_short_are_collected_again(data_folder):
    def sizes():
        return {each: each.stat().st_size for each in (data_folder / "static").rglob("*.js")}

    site, whole = Site(data_folder), sizes()
    shutil.rmtree(data_folder / "static")
    assert "the disk is full" in site.refuses("--port=0", **with_room_for(100_000))
    with site.serving():
        assert sizes() == whole


@pytest.mark.parametrize("name", [r"\\nas\club\Łódź #1 100%?.sqlite3", r"C:\Users\club.sqlite3"])
def test_sqlite_is_given_a_windows_path_just_as_it_is(tmp_path, monkeypatch, name):
    """Here, the whole of it is the name of one file."""
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(files.uri(PureWindowsPath(name), "rwc"), uri=True)) as file:
        file.execute("CREATE TABLE made (id)")
    assert [each.name for each in tmp_path.iterdir()] == [name]
