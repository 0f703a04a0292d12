"""While a long job holds the write lock."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.db import connection

from league.core.accounts import tokens
from league.core.archive.packing import archive_of
from league.core.journal.verify import verify
from league.core.models import Token
from tests.club import account
from tests.durability import postgres
from tests.durability.sites import gift, whole_changes


@contextmanager
def long_job(site):
    if site.url:
        with postgres.connect(site.url) as holder, holder.transaction():
            holder.execute("SELECT 1 FROM core_competition FOR UPDATE")
            yield
    else:
        with closing(sqlite3.connect(site.file, timeout=60)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield


@pytest.mark.process
def test_reading_goes_on_and_the_changes_that_waited_are_made_afterwards(site):
    gifts = {f"gift-{number}" for number in range(24)}
    with site.serving() as server, ThreadPoolExecutor(len(gifts)) as phones:
        with long_job(site):
            assert json.loads(site.does("archive", "club"))
            assert "every figure agrees" in site.does("verify")
            sent = [phones.submit(site.send, server.port, *gift(each)) for each in gifts]
            for path in ("/leagues/club/", "/leagues/club/archive/", "/healthz", "/api/v1/leagues"):
                assert site.send(server.port, path).status == 200, path
            assert not any(each.done() for each in sent)
        assert {each.result().status for each in sent} == {302}
    assert whole_changes(site.ask) == gifts


def in_another_thread(do):
    def run():
        with closing(connection):
            return do()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result(120)


@pytest.mark.postgresql("Its snapshots are of another kind.")
@pytest.mark.django_db(transaction=True)
def test_an_archive_and_a_check_see_one_moment_and_hold_up_no_change(club):
    caller, before, queries = club.by(), club.now("comets").cash, []

    def then_a_gift(execute, sql, *rest):
        answer = execute(sql, *rest)
        queries.append(sql)
        if len(queries) % 3 == 0:
            in_another_thread(lambda: club.give("comets", 1))
        return answer

    def seasons():
        return json.loads(archive_of(caller))["seasons"]

    undisturbed = seasons()
    with connection.execute_wrapper(then_a_gift):
        assert seasons() == undisturbed
        assert verify(caller.competition) == []
    assert club.now("comets").cash - before == len(queries) // 3 > 5


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks only rows.")
@pytest.mark.django_db(transaction=True)
def test_a_token_is_let_in_without_waiting_to_note_its_use():
    secret, waits = tokens.issue(account("script"), name="Bot"), []

    def patience():
        return connection.connection.execute("PRAGMA busy_timeout").fetchone()[0]

    def note_patience(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            waits.append(patience())
        return execute(sql, *rest)

    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with connection.execute_wrapper(note_patience):
            assert tokens.owner_of(secret) == account("script")
    assert (waits, patience(), Token.objects.get().last_used_at) == ([0], 20_000, None)
    tokens.owner_of(secret)
    assert Token.objects.get().last_used_at
