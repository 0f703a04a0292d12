"""What the servers do before any page is drawn."""

import re
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from league.config.server import HANG_UP_AT_BYTES, as_a_peer
from tests.durability.sites import send, wait_until
from tests.processes import idle_connections, python, serving, with_open_files

pytestmark = pytest.mark.process
UNDER_ANOTHER_SERVER = r"""
import re
from league.config.wsgi import application
from django.test import Client
address = re.search(r'/static/core/page\.[\w.]*css', Client().get("/").text)[0]
print(address, Client().get(address).status_code)
"""
# The socket that `--host ::` makes, but on loopback alone.
ON_BOTH = """
import django, http.client, socket, threading
django.setup()
from django.http import HttpResponse
from league.config import server

def application(environ, start_response):
    start_response("200 OK", [])
    return HttpResponse(environ["REMOTE_ADDR"])

listener = socket.create_server(("::ffff:127.0.0.1", 0), family=socket.AF_INET6, dualstack_ipv6=True)
threading.Thread(target=server.run, args=[application, listener], daemon=True).start()
proxy = http.client.HTTPConnection("127.0.0.1", listener.getsockname()[1], timeout=60)
proxy.request("GET", "/", headers={"X-Forwarded-For": "192.0.2.9"})
print(proxy.getresponse().read().decode())
"""


def test_a_huge_body_is_refused_before_any_of_it_is_sent(data_folder):
    with (
        serving(data_folder) as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection,
    ):
        connection.request("POST", "/sign-in/", headers={"Content-Length": str(HANG_UP_AT_BYTES)})
        assert connection.getresponse().status == 413


def test_1000_idle_connections_shut_nobody_out_when_it_starts_with_room_for_256_files(data_folder):
    """Reaching any limit would be logged, and `serving` fails if anything is."""
    with serving(data_folder, first=with_open_files(256)) as server, idle_connections(server.port, 1000):
        assert send(server.port, "/").status == 200


def test_where_the_limit_cannot_be_raised_reaching_it_is_logged_once(data_folder):
    with serving(data_folder, first=with_open_files(256, 256), may_complain=True) as server:
        with idle_connections(server.port, 200):
            wait_until(server.errors.read_text)
        assert send(server.port, "/").status == 200
    (line,) = server.errors.read_text().splitlines()
    assert line.startswith("All 128 connections are in use.")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6.")
def test_the_proxy_is_believed_on_a_socket_for_both_ipv4_and_ipv6(data_folder):
    assert python(data_folder, "-c", ON_BOTH, TOUCHLINE_URL="https://localhost") == "192.0.2.9\n"


def test_the_proxy_can_be_named_either_way():
    for named in ("10.0.0.2", "::ffff:a00:2"):
        assert as_a_peer(named, socket.AF_INET) == "10.0.0.2"
        assert as_a_peer(named, socket.AF_INET6) == "::ffff:10.0.0.2"
    assert [as_a_peer(named, socket.AF_INET6) for named in ("*", "::1")] == ["*", "::1"]


def test_another_wsgi_server_collects_the_static_files_when_they_are_not_this_releases(tmp_path):
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "staticfiles.json").write_text(
        '{"version": "1.1", "paths": {"core/page.css": "core/page.older.css"}}'
    )
    answer = python(tmp_path, "-c", UNDER_ANOTHER_SERVER)
    assert re.fullmatch(r"/static/core/page\.[0-9a-f]{12}\.css 200\n", answer)

    collected_at = (tmp_path / "collected").stat().st_mtime_ns
    assert python(tmp_path, "-c", UNDER_ANOTHER_SERVER) == answer
    assert (tmp_path / "collected").stat().st_mtime_ns == collected_at
