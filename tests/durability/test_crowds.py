import time
from contextlib import ExitStack
from functools import partial

import pytest

from tests.durability import postgres
from tests.durability.scenes import PAIRS
from tests.durability.sites import Phone, acknowledged, at_once, wait_until, whole_changes

pytestmark = pytest.mark.process
SALE = "(SELECT id FROM core_competition WHERE slug = 'sale')"
DUE_NOW = (
    "UPDATE dreadball_auction SET deadline = CURRENT_TIMESTAMP "
    f"WHERE round_id IN (SELECT id FROM season_round WHERE competition_id = {SALE})"
)


def settlements(site):
    return site.ask(f"SELECT summary FROM core_action WHERE competition_id = {SALE} AND actor_id IS NULL")


def assert_settled_once(site):
    said = settlements(site)
    assert said
    assert len(said) == len(set(said))
    assert (
        site.ask("SELECT 1 FROM dreadball_auction WHERE coalesce(deadline, missed_deadline) IS NOT NULL")
        == []
    )


def test_32_phones_that_send_everything_twice_double_nothing_and_lose_nothing(site, channel):
    # The first post is slow, so that a second server surely finds it in the outbox while it is on its way.
    channel.requests, channel.answers = [], [lambda _: time.sleep(2.5) or channel.usual]
    with ExitStack() as stack:
        ports = [stack.enter_context(site.serving()).port for _ in range(2 if site.url else 1)]
        phones = [Phone(site, number // 2, matches=2) for number in range(2 * PAIRS)]
        playing = [partial(each.play, ports[number % len(ports)]) for number, each in enumerate(phones)]
        at_once(*playing, partial(site.ask, DUE_NOW))
        wait_until(lambda: settlements(site) and not site.ask("SELECT 1 FROM core_post"))

    assert whole_changes(site.ask) == acknowledged(phones)
    assert len(acknowledged(phones)) == PAIRS * 2 * 2
    assert_settled_once(site)
    posts = [message["content"] for _, _, message in channel.requests]
    assert len(posts) == len(set(posts))
    assert sum(": result" in each for each in posts) == PAIRS * 2
    assert "every figure agrees" in site.does("verify")


def test_a_deadline_that_two_servers_find_at_once_is_met_once(on_postgresql):
    site = on_postgresql
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    busy = "SELECT 1 FROM pg_stat_activity WHERE state <> 'idle' AND datname = current_database()"
    with site.serving(), site.serving(), postgres.connect(site.url) as holder:
        with holder.transaction():
            holder.execute("SELECT 1 FROM core_competition WHERE slug = 'sale' FOR UPDATE")
            site.ask(DUE_NOW)
            wait_until(lambda: len(site.ask(waiting)) == 2)
        wait_until(lambda: settlements(site) and len(site.ask(busy)) == 1)
    assert_settled_once(site)
