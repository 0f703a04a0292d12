"""The real server: how long a reader waits beside idle connections, a long import or a burst of sign-ins."""

import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from random import Random
from statistics import median

from league.core.competitions.creating import create_competition
from league.core.models import Competition, User
from tests import processes
from tests.bench.crowd import phones_of
from tests.bench.pages import played
from tests.bench.phones import serving_a_copy
from tests.bench.timing import Target, loop, seconds
from tests.club import PASSWORD, account, browser
from tests.durability.sites import send, wait_until
from tests.sheets.importing import import_sheet

IMPORTED, MOST = "long-import", {"L at worst": 20}


def stalls(phones=64, idle=1000, teams=100, rounds=100):
    print("Crowding the server…", file=sys.stderr)
    league = played("dreadball", phones, 2)
    _league_to_import(teams)
    crowd, organiser = phones_of(league), browser("importer").cookies["sessionid"].value
    sheet = results_sheet(teams, rounds)
    with (
        serving_a_copy(first=processes.with_open_files(256), may_complain=True) as server,
        ThreadPoolExecutor(phones + 1) as pool,
    ):
        post = partial(send, server.port)

        def read():
            assert send(server.port, league.get_absolute_url(), session=crowd[0][0]).status == 200

        def reading(name, goes_on):
            waits = [seconds(read)]
            while goes_on(waits):
                time.sleep(0.1)
                waits.append(seconds(read))
            return {"name": name, "L at worst": max(waits) / unit, "L at the median": median(waits) / unit}

        def until_done(name, sent):
            figure = reading(name, lambda _: not all(each.done() for each in sent))
            assert {each.result().status for each in sent} <= {302, 503}
            return figure | {"turned away": sum(each.result().status == 503 for each in sent)}

        def behind(name, job):
            running = pool.submit(job)
            wait_until(lambda: running.done() or _is_locked(server.data))
            bids = [pool.submit(post, league.url("bid"), bid, session) for session, bid, *_ in crowd]
            return until_done(name, bids), running.result()

        list(pool.map(lambda _: read(), range(phones)))
        unit = median(seconds(loop) for _ in range(9))
        figures = [reading("with none", lambda waits: len(waits) < 20)]
        with processes.idle_connections(server.port, idle):
            figures.append(reading(f"with {idle:,}", lambda waits: len(waits) < 20))
        yield Target("A read beside idle connections, starting with 256 open files", MOST, figures)

        check = post(f"/leagues/{IMPORTED}/data/import/", {"cells": sheet}, organiser).headers["Location"]
        in_server, checked = behind(
            "checking an import, in the server", partial(post, check, None, organiser)
        )
        (file := server.data / "results.csv").write_text(sheet)
        command = partial(processes.touchline, server.data, "import", IMPORTED, file)
        in_command, imported = behind("importing, in a command", command)
        assert (checked.status, imported.returncode) == (200, 0), imported.stderr
        yield Target(f"A read while {phones} bids wait on a long job", MOST, [in_server, in_command])

        names = User.objects.filter(entrants__competition=league).values_list("username", flat=True)
        sent = [pool.submit(post, "/sign-in/", {"username": name, "password": PASSWORD}) for name in names]
        yield Target("A read during a burst of sign-ins", MOST, [until_done(f"{len(sent)} at once", sent)])


def results_sheet(teams, rounds):
    rng = Random(1)
    lines = [
        f"{round},2026-01-15,Team {home},Team {away},{rng.randint(3, 6)},{rng.randint(0, 2)}"
        for round in range(1, rounds + 1)
        for order in [rng.sample(range(teams), teams)]
        for home, away in zip(order[::2], order[1::2], strict=True)
    ]
    return "\n".join(["round,date,home,away,home score,away score", *lines])


def _league_to_import(teams):
    if not Competition.objects.filter(slug=IMPORTED).exists():
        importer = account("importer", may_create_leagues=True)
        league = create_competition(importer, game="dreadball", slug=IMPORTED, name=IMPORTED)
        import_sheet(league, "team,type / " + " / ".join(f"Team {n},Humans" for n in range(teams)))


def _is_locked(data):
    with closing(sqlite3.connect(data / "touchline.sqlite3", timeout=0)) as database:
        try:
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
        return False
