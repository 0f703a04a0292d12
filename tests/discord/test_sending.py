import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.core.discord import actions, delivery, outbox, sender
from league.core.game.news import Story
from league.core.models import Post, Site, Webhook
from league.season.actions import schedule
from tests import certificates
from tests.club import browser
from tests.discord.mock import TOKEN, connect, running
from tests.processes import python, serving

A, B = "**A**", "**B**"


def queue(club, titles="AB"):
    for title in titles:
        outbox.queue(Webhook.objects.get(competition=club.league), Story(title, [], "/"))


@pytest.fixture
def league(new_grind, discord):
    """With two posts waiting."""
    queue(club := discord.connect(new_grind(teams={})))
    return club


def page(club):
    return browser("organiser").get(club.url("discord/")).text


def test_a_post_allows_no_mention_and_asks_to_be_confirmed(league, discord):
    sender.send_next(Webhook.objects.get())
    ((path, headers, message),) = discord.requests
    assert path == f"/api/webhooks/1/{TOKEN}?wait=true"
    assert message == {"content": A, "allowed_mentions": {"parse": []}, "flags": 4}
    assert headers["User-Agent"].startswith("DiscordBot (")


@pytest.mark.parametrize(
    ("answer", "afterwards"),
    [
        ((429, {"Retry-After": "65"}, {"retry_after": 64.5, "global": False}), [A, B]),
        ((429, {"Retry-After": "65"}, "not what was expected"), [A, B]),
        ((429, {"Retry-After": "65"}, {"retry_after": "NaN"}), [A, B]),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "64.5"}, {}), [B]),
    ],
)
def test_a_rate_limit_is_waited_out(league, discord, skip_ahead, answer, afterwards):
    discord.answers = [answer]
    assert discord.heard() == [A]
    skip_ahead(seconds=64)
    actions.retry_failed_posts(league.by())
    assert discord.heard() == []
    skip_ahead(seconds=1)
    assert discord.heard() == afterwards


@pytest.mark.parametrize(("id", "is_global", "heard"), [(2, False, [A, B]), (2, True, [A]), (1, False, [A])])
def test_another_league_waits_only_if_it_shares_the_limit(league, new_grind, discord, id, is_global, heard):
    queue(discord.connect(new_grind("other", teams={}), id), "B")
    discord.answers = [(429, {}, {"retry_after": 600, "global": is_global})]
    assert discord.heard() == heard


def test_trouble_is_tried_again_ever_more_slowly_in_order_and_then_given_up(league, discord, skip_ahead):
    discord.answers = [(502, {}, {}), lambda request: None] * 6
    for pause in (10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600):
        assert discord.heard() == [A]
        skip_ahead(seconds=pause - 1)
        assert discord.heard() == []
        skip_ahead(seconds=1)
    assert "error 502" in page(league)
    assert discord.heard() == [A, B]
    assert "Gave up after 12 tries. Discord could not be reached" in page(league)
    browser("organiser").post(league.url("discord/"), {"do": "retry"})
    assert discord.heard() == [A]


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_never_tried_again(league, discord, status):
    discord.answers = [(status, {}, {"message": TOKEN, "code": 10015})]
    assert discord.heard() == [A]
    queue(league, "C")
    assert (
        "no longer works"
        in browser("organiser").post(league.url("discord/"), {"do": "retry"}, follow=True).text
    )
    assert discord.heard() == []
    shown = page(league)
    assert all(each in shown for each in ("Nothing is being posted", "3 posts failed", "code 10015"))
    assert TOKEN not in shown
    actions.retry_failed_posts(discord.connect(league, 2).by())
    assert discord.heard() == [A, B, "**C**"]


@pytest.mark.parametrize(("status", "why"), [(400, "refused it"), (307, "redirects elsewhere")])
def test_a_refusal_or_redirect_fails_that_post_alone(league, discord, status, why):
    discord.answers = [(status, {"Location": discord.address(2)}, {})]
    assert discord.heard() == [A, B]
    assert why in page(league)
    browser("organiser").post(league.url("discord/"), {"do": "drop"})
    assert not Post.objects.exists()


def test_a_forum_says_how_to_name_a_thread_and_then_takes_the_posts(league, discord):
    def as_a_forum(request):
        if "thread_id=" not in request.path:
            return 400, {}, {"code": 220001}
        return (
            (200, {}, {}) if request.path.endswith("?thread_id=77&wait=true") else (400, {}, {"code": 10003})
        )

    discord.usual, organiser = as_a_forum, browser("organiser")
    for why, thread in (("it needs a thread", 76), ("no such thread", 77)):
        assert discord.heard() == [A, B]
        assert all(each in page(league) for each in (why, "followed by ?thread_id="))
        organiser.post(league.url("discord/"), {"address": f"{discord.address()}?thread_id={thread}"})
        organiser.post(league.url("discord/"), {"do": "retry"})
    assert (discord.heard(), Post.objects.exists()) == ([A, B], False)


def test_without_root_certificates_it_says_what_to_do_and_needs_no_restart(
    new_grind, discord, tmp_path, monkeypatch, skip_ahead
):
    certificate, origin = certificates.secure(discord, tmp_path), discord.origin.replace("http", "https")
    monkeypatch.setenv("SSL_CERT_FILE", str(roots := tmp_path / "roots.pem"))
    connect(club := new_grind(teams={}), origin, f"{origin}/{TOKEN}")
    queue(club, "A")
    assert (discord.heard(), "Install Certificates.command" in page(club)) == ([], True)
    roots.write_bytes(certificate.read_bytes())
    skip_ahead(seconds=10)
    assert discord.heard() == [A]


def test_the_address_is_checked_again_when_sending(league, discord):
    Site.objects.update(other_webhook_hosts="")
    assert discord.heard() == []
    assert "no longer allows" in page(league)


def test_a_closed_port_is_tried_again(new_grind, discord):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{closed.getsockname()[1]}"
        connect(club := new_grind(teams={}), origin, f"{origin}/{TOKEN}")
        queue(club, "A")
        discord.heard()
    assert Post.objects.values_list("tries", "has_failed").get() == (1, False)


@pytest.mark.parametrize(("limit", "drip"), [("STEP", b""), ("WHOLE", b"H")])
def test_an_answer_that_never_ends_is_cut_off(discord, monkeypatch, limit, drip):
    over = Event()

    def stall(request):
        with suppress(OSError):
            while not over.wait(0.02):
                request.wfile.write(drip)

    monkeypatch.setattr(delivery, limit, 0.2)
    discord.answers = [stall]
    assert delivery.deliver(discord.address(), A).fate == delivery.Fate.TRY_AGAIN
    over.set()


def test_an_idle_outbox_only_reads(grind, discord):
    grind.pair()
    discord.connect(grind)
    deadline = timezone.now() + timedelta(hours=1)
    schedule.set_dates(grind.by(), round=grind.round(), plays_on=None, deadline=deadline)
    discord.usual = (429, {}, {"retry_after": 600})
    outbox.remind(timezone.now())
    discord.heard()
    with CaptureQueriesContext(connection) as made:
        outbox.remind(timezone.now())
        discord.heard()
    assert {query["sql"].split()[0] for query in made} == {"SELECT"}


@pytest.mark.postgresql("Threads meet at a row's lock.")
@pytest.mark.django_db(transaction=True)
def test_a_post_on_its_way_holds_no_lock_and_is_sent_by_nobody_else(league, discord):
    arrived, released, webhook = Event(), Event(), Webhook.objects.get()

    def hold(request):
        arrived.set()
        released.wait(60)
        return 404, {}, {}

    def another_server():
        sender.send_next(webhook)
        connection.close()

    discord.answers = [hold]
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(another_server)
        assert arrived.wait(60)
        discord.connect(league, 2)
        sender.send_next(webhook)
        assert discord.heard() == [A]
        released.set()
        sending.result()
    # The old address's 404 says nothing of the new one.
    assert discord.heard() == [A, B]


def test_the_claim_of_a_server_that_died_lapses(league, discord, skip_ahead):
    Webhook.objects.update(claimed_until=timezone.now() + sender.CLAIM)
    assert discord.heard() == []
    skip_ahead(seconds=60)
    assert discord.heard() == [A, B]


SCENE = """
import sys, django
django.setup()
from tests.discord.mock import connect
from tests.grind.club import GrindClub
connect(club := GrindClub(pairing="picks"), *sys.argv[1:])
club.pair()
club.report()
club.report("kings")
"""


@pytest.mark.process
def test_the_outbox_survives_a_restart(data_folder):
    with running() as discord:
        python(data_folder, "-c", SCENE, discord.origin, discord.address())
        discord.answers, discord.usual = [(200, {}, {})], (429, {}, {"retry_after": 2})
        with serving(data_folder):
            before = [discord.answered.get(timeout=60) for _ in range(2)]
        discord.usual = (200, {}, {})
        with serving(data_folder):
            while "Kings beat" not in before[-1][1]:
                before.append(discord.answered.get(timeout=60))
    assert before[1][0] == 429
    assert [text.splitlines()[1] for status, text in before if status == 200] == [
        "Comets v Dogs",
        "Comets beat Dogs 1–0.",
        "Kings beat Anvils 1–0.",
    ]
