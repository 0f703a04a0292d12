import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from threading import Event

import pytest

from tests import processes
from tests.durability.sites import Phone, acknowledged, ask, wait_until, whole_changes

pytestmark = pytest.mark.process


def is_caught_writing(site, pid):
    """If so, it is left frozen in its transaction."""
    os.kill(pid, signal.SIGSTOP)
    with closing(sqlite3.connect(site.file, timeout=0.01)) as probe:
        try:
            probe.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    os.kill(pid, signal.SIGCONT)
    return False


def as_it_was_left(site, folder):
    """A copy, so that it is the next server that has to recover the real one."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for each in site.data.glob("touchline.sqlite3*"):
        shutil.copy(each, folder)
    return partial(ask, folder / site.file.name)


def test_killed_50_times_in_mid_write_it_keeps_what_it_acknowledged_and_no_half(on_sqlite, tmp_path):
    site, errors, rng = on_sqlite, tmp_path / "errors", Random(8)
    phones = [Phone(site, pair) for pair in range(3)]
    with (
        errors.open("w") as written,
        subprocess.Popen(
            [sys.executable, "-m", "tests.durability.scenes", "servers"],
            env=processes.environment(site.data, DJANGO_SETTINGS_MODULE="league.config.settings"),
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=written,
            encoding="utf-8",
        ) as parent,
    ):
        for _ in range(50):
            print(file=parent.stdin, flush=True)
            server, answered = processes.greeted(parent, site.data, errors, "/set-up/"), Event()
            pid = int(re.search(r"pid (\d+)", server.greeting)[1])
            with ThreadPoolExecutor(len(phones)) as pool:
                playing = [pool.submit(each.play_until_cut_off, server.port, answered) for each in phones]
                try:
                    wait_until(answered.is_set)
                    time.sleep(rng.uniform(0, 0.1))
                    wait_until(partial(is_caught_writing, site, pid))
                finally:
                    os.kill(pid, signal.SIGKILL)
                    for each in playing:
                        each.result()
            assert parent.stdout.readline() == "gone\n"
            assert acknowledged(phones) <= whole_changes(as_it_was_left(site, tmp_path / "left"))
    assert errors.read_text() == ""
    assert len(acknowledged(phones)) >= 20
    assert "every figure agrees" in site.does("verify")
    assert site.ask("PRAGMA integrity_check") == [("ok",)]
