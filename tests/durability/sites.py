"""A site on disk, and phones that use it over HTTP."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from tests import processes
from tests.durability import postgres

CSRF = "c" * 32
REPORT = {"seen": 0, "mode": "margin", "winner": "home", "margin": 2, "fans_home": 0, "fans_away": 1}


def ask(file, query):
    with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as connection:
        return connection.execute(query).fetchall()


@dataclass
class Site:
    data: Path
    session: str = ""
    url: str = ""

    @property
    def file(self):
        return self.data / "touchline.sqlite3"

    @property
    def key(self):
        return (self.data / "secret-key").read_text()

    @property
    def variables(self):
        return {"DATABASE_URL": self.url} if self.url else {}

    def run(self, *arguments, **more):
        return processes.touchline(self.data, *arguments, **self.variables, **more)

    def does(self, *arguments, **more):
        done = self.run(*arguments, **more)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def refuses(self, *arguments, **more):
        done = self.run(*arguments, **more)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        return done.stderr

    def scene(self, *arguments):
        return processes.python(self.data, "-m", "tests.durability.scenes", *arguments, **self.variables)

    def serving(self, **more):
        return processes.serving(self.data, **self.variables, **more)

    def ask(self, query):
        if not self.url:
            return ask(self.file, query)
        with postgres.connect(self.url) as connection:
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else []

    def backups(self, pattern="*"):
        return sorted(each.name for each in (self.data / "backups").glob(pattern))

    def send(self, port, path, form=None):
        """As the organiser."""
        return send(port, path, form, self.session)


def send(port, path, form=None, session=""):
    headers = {
        "Cookie": f"sessionid={session}; csrftoken={CSRF}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    body = form and urlencode(form | {"csrfmiddlewaretoken": CSRF})
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("POST" if form else "GET", path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def gift(reason):
    """1mc to the one team that plays no match."""
    fields = {"cash": 1, "cards": 0, "dice": 0, "reason": reason}
    form = {"do": "holdings", "form_key": reason} | {f"holdings-{name}": it for name, it in fields.items()}
    return "/leagues/club/teams/bank/adjust/", form


class Phone:
    """Two teams' friendlies, each with a gift. What got no answer is sent again, as a real phone does."""

    def __init__(self, site, pair, matches=None):
        self.site, self.acknowledged = site, set()
        self._script = self._play(pair, range(matches) if matches else count())
        self._next = next(self._script)

    def _play(self, pair, numbers):
        for number in numbers:
            key = {"form_key": f"{pair}.{number}"}
            teams = {"home": f"home{pair}", "away": f"away{pair}"}
            match = yield "/leagues/club/new-friendly/", teams | key, 302
            if number:
                yield f"{match}report/", REPORT | key | {"settle": 1}, 200
            # The margin tells one post from the last.
            yield f"{match}report/", REPORT | key | {"margin": 1 + number % 2}, 302
            self.acknowledged.add(int(match.split("/")[-2]))
            yield *gift(f"gift-{pair}-{number}"), 302
            self.acknowledged.add(f"gift-{pair}-{number}")

    def step(self, port):
        """False once there is nothing more to send."""
        path, form, expected = self._next
        response = self.site.send(port, path, form)
        assert response.status == expected, (path, form, response.text.partition("<main")[2][:2000])
        try:
            self._next = self._script.send(response.headers["Location"])
        except StopIteration:
            return False
        return True

    def play(self, port, stop=None):
        while self.step(port) and not (stop and stop.is_set()):
            pass

    def play_until_cut_off(self, port, answered):
        try:
            while self.step(port):
                answered.set()
        except (ConnectionError, HTTPException):
            return


def acknowledged(phones):
    return set().union(*(phone.acknowledged.copy() for phone in phones))


def whole_changes(ask):
    """The reported matches and the gifts, having checked that each is there once, with all its rows."""
    ours = "competition_id = (SELECT id FROM core_competition WHERE slug = 'club')"
    reported = {id for (id,) in ask(f"SELECT id FROM season_match WHERE has_result AND {ours}")}
    with_entries = (
        "SELECT summary, (SELECT count(*) FROM core_entry WHERE action_id = core_action.id) FROM core_action "
        f"WHERE {ours} AND verb ="
    )
    assert [entries for _, entries in ask(f"{with_entries} 'report_match'")] == [2] * len(reported)
    sheets = {id for (id,) in ask("SELECT match_id FROM dreadball_matchsheet WHERE report IS NOT NULL")}
    assert reported <= sheets
    given = ask(f"{with_entries} 'adjust_holdings'")
    gifts = {summary[summary.index("gift-") :].rstrip(".”)") for summary, _ in given}
    assert [entries for _, entries in given] == [1] * len(gifts)
    cash = "SELECT cash FROM dreadball_roster JOIN core_entrant ON id = team_id WHERE slug = 'bank'"
    assert ask(cash) == [(len(gifts),)]
    assert ask(f"SELECT count(*) FROM core_action WHERE {ours}") == ask(
        "SELECT version FROM core_competition WHERE slug = 'club'"
    )
    return reported | gifts


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [each.result() for each in [pool.submit(job) for job in jobs]]


def wait_until(holds):
    """The limit is only so that a failure ends."""
    ends = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < ends
        time.sleep(0.05)
