"""The real server on a copy of the benchmark's leagues, and phones that use it over HTTP."""

import gzip
import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings

from tests import processes

TOKEN, TRIES = "a" * 32, 20


@contextmanager
def copied():
    with tempfile.TemporaryDirectory() as scratch:
        (data := Path(scratch, "data")).mkdir()
        (data / "secret-key").write_text(settings.SECRET_KEY)
        # As on any start but the first of a release, the static files have been collected.
        shutil.copytree(settings.STATIC_ROOT, data / "static")
        shutil.copy(settings.DATA_FOLDER / "collected", data)
        with (
            closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as ours,
            closing(sqlite3.connect(data / "touchline.sqlite3")) as copy,
        ):
            ours.backup(copy)
        yield data


@contextmanager
def serving_a_copy(**options):
    with copied() as data, processes.serving(data, **options) as server:
        yield server


def sql(server, query, *values):
    with closing(sqlite3.connect(server.data / "touchline.sqlite3", isolation_level=None)) as database:
        return database.execute(query, values).fetchall()


def seconds_worked(server):
    """The processor's time, in all its threads."""
    user, system = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(server):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) * 1024 / 1e6


class Phone:
    """`waits` has the seconds that each request took, by what it was for."""

    def __init__(self, server, session=""):
        self.port, self.session, self.since, self.waits = server.port, session, "", defaultdict(list)
        self.proof = ""

    def ask(self, what, path, data=None):
        headers = {
            "Cookie": f"sessionid={self.session}; csrftoken={TOKEN}",
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
            "Touchline-Shown": self.proof,
        }
        body = data and urlencode(data | {"csrfmiddlewaretoken": TOKEN}, doseq=True)
        start = time.perf_counter()
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as line:
            line.request("POST" if data else "GET", path, body, headers)
            answer = line.getresponse()
            content = answer.read()
        self.waits[what].append(time.perf_counter() - start)
        assert answer.status < 400 or (data and answer.status == 503), (path, answer.status)
        answer.text = (gzip.decompress(content) if answer.getheader("Content-Encoding") else content).decode()
        if shown := re.search(r"since=(\d+)", answer.text):
            self.since = shown[1]
            self.proof = re.search(r'Touchline-Shown":"(\w+)', answer.text)[1]
        return answer

    def poll(self, path):
        return self.ask("polls", f"{path}?since={self.since}")

    def post(self, what, path, data):
        """It tries again if the site is busy. It opens the page that follows, and gives its address."""
        answers = (self.ask(what, path, data) for _ in range(TRIES))
        then = next(each for each in answers if each.status != 503).getheader("Location")
        self.ask("pages", then)
        return then
