"""The real server, alone and behind the nginx configuration in docs/hosting.md."""

import io
import logging
import os
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from league.config import https
from league.core.accounts import links
from tests import certificates, processes
from tests.club import PASSWORD

ROOT = Path(__file__).parents[2]
HOSTING, MB = (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), 1024 * 1024
ADMIN = {"name": "Admin", "username": "admin", "password": PASSWORD}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has 127.0.0.2 unasked.")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", HOSTING, re.DOTALL)[1]


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin") or pytest.skip(f"No {name}.")


def free_ports(count):
    held = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in held]
    for each in held:
        each.close()
    return ports


class Visitor:
    """A browser at one of this machine's loopback addresses."""

    def __init__(self, port, *, at="127.0.0.1", certificate=None, **headers):
        kind = HTTPConnection
        if certificate:
            kind = partial(HTTPSConnection, context=ssl.create_default_context(cafile=certificate))
            headers["Origin"] = f"https://127.0.0.1:{port}"
        self.connect = partial(kind, "127.0.0.1", port, timeout=60, source_address=(at, 0))
        self.headers, self.cookies = {k.replace("_", "-"): v for k, v in headers.items()}, SimpleCookie()

    def ask(self, path, body=None, kind="application/x-www-form-urlencoded"):
        headers = self.headers | {"Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())}
        if body is not None:
            headers |= {"Content-Type": kind, "X-CSRFToken": self.cookies["csrftoken"].value}
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        for each in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(each)
        return response

    def post(self, path, **fields):
        self.ask(path)
        return self.ask(path, urlencode(fields))

    def upload(self, path, field, content, *, in_chunks=False):
        named = '; filename="big.csv"' if field == "file" else ""
        head = f'--edge\r\nContent-Disposition: form-data; name="{field}"{named}\r\n\r\n'.encode()
        parts = [head, content, b"\r\n--edge--\r\n"]
        body = iter(parts) if in_chunks else b"".join(parts)
        return self.ask(path, body, "multipart/form-data; boundary=edge")


@pytest.fixture
def serving_with(monkeypatch):
    environment = processes.environment

    def serving_with(data, port, *, last_line="/set-up/", **variables):
        monkeypatch.setattr(processes, "environment", partial(environment, **variables))
        return processes.serving(data, "--port", str(port), last_line=last_line)

    return serving_with


@contextmanager
def nginx(folder, *, upstream, plain, secure):
    """Only its ports, host name and certificate differ from the page's. Gives the certificate."""
    certificate = certificates.make(folder)
    site = block("nginx").replace("/etc/letsencrypt/live/league.example.org", str(folder))
    site = site.replace(":8000", f":{upstream}").replace("listen 80;", f"listen 127.0.0.1:{plain};")
    site = site.replace("listen 443", f"listen 127.0.0.1:{secure}")
    site = site.replace("//league.example.org", f"//127.0.0.1:{secure}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own = f"access_log {folder}/nginx.log; error_log {folder}/nginx.log;"
    own += "".join(f"{each}_temp_path {folder}/{each};" for each in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ {own} {site} }}")
    with subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield certificate
        finally:
            process.terminate()


def addresses_that_failed(data):
    with closing(sqlite3.connect(data / "touchline.sqlite3")) as database:
        return {each for (each,) in database.execute("select ip_address from axes_accessattempt")}


@on_linux
@pytest.mark.process
def test_behind_nginx_with_tls(tmp_path, serving_with):
    (upstream, plain, secure), data = free_ports(3), tmp_path / "data"
    site = f"https://127.0.0.1:{secure}"
    with (
        nginx(tmp_path, upstream=upstream, plain=plain, secure=secure) as certificate,
        serving_with(data, upstream, TOUCHLINE_URL=site) as server,
    ):
        visitor = partial(Visitor, secure, certificate=certificate)
        assert visitor().post(server.set_up_path, **ADMIN).status == 302
        outsider = visitor(at="127.0.0.2", X_Forwarded_For="127.0.0.3")
        tries = [outsider.post("/sign-in/", username="admin", password="?").status for _ in range(5)]
        assert (tries[-1], outsider.post("/admin/login/", **ADMIN).status) == (429, 429)
        Visitor(upstream, at="127.0.0.4", X_Forwarded_For="127.0.0.3", Origin=site).post(
            "/sign-in/", username="admin", password="?"
        )
        assert addresses_that_failed(data) == {"127.0.0.2", "127.0.0.4"}

        admin = visitor(at="127.0.0.3")
        assert admin.post("/sign-in/", **ADMIN).status == 302
        assert admin.post("/account/", name="Through TLS").status == 302
        home = admin.ask("/")
        assert ("Through TLS" in home.text, admin.cookies["sessionid"]["secure"]) == (True, True)
        assert home.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert admin.ask(re.search(r'href="(/static/[^"]+\.css)"', home.text)[1]).status == 200
        refused = admin.upload("/account/", "file", b"a" * 60 * MB)
        assert (refused.status, "1 MB" in refused.text) == (413, True)

        marked_plain = Visitor(upstream, X_Forwarded_Proto="http")
        for each in (Visitor(plain), marked_plain):
            assert each.ask("/odds/grunt/").headers["Location"] == f"{site}/odds/grunt/"
        assert [each.ask("/healthz").text for each in (Visitor(upstream), marked_plain)] == ["ok\n"] * 2
        assert Visitor(upstream).ask("/").status == 200


@pytest.mark.process
def test_nginx_logs_no_secret_address_even_when_the_site_is_down(tmp_path):
    (upstream, plain, secure), path = free_ports(3), "/calendars/s3cret/matches.ics"
    with nginx(tmp_path, upstream=upstream, plain=plain, secure=secure) as certificate:
        visitors = [Visitor(plain, Referer=path), Visitor(secure, certificate=certificate, Referer=path)]
        assert [each.ask(path).status for each in visitors] == [301, 502]
    assert "s3cret" not in (tmp_path / "nginx.log").read_text()


def test_nor_does_touchline_when_a_page_fails(monkeypatch, db):
    (console,) = [each for each in logging.getLogger().handlers if each.name == "console"]
    monkeypatch.setattr(console, "stream", log := io.StringIO())
    monkeypatch.setattr(links, "find", lambda *_: 1 / 0)
    assert Client(raise_request_exception=False).get("/calendars/s3cret/matches.ics").status_code == 500
    assert log.getvalue().startswith("Internal Server Error: /calendars/<secret>/matches.ics\nTraceback")


@pytest.mark.process
def test_alone_it_believes_no_proxy_and_names_its_limit_to_any_upload(data_folder):
    data, page = data_folder, "/leagues/club/data/import/"
    with processes.serving(data) as server:
        admin = Visitor(server.port, X_Forwarded_For="192.0.2.9")
        admin.post(server.set_up_path, **ADMIN)
        admin.post("/sign-in/", username="admin", password="?")
        assert addresses_that_failed(data) == {"127.0.0.1"}
        assert processes.touchline(data, "create", "club", "--game", "grind").returncode == 0
        for field in ("file", "cells"):
            rows = b"team,x\n" + (b"a," + b"b" * 1021 + b"\n") * 5 * 1024
            assert admin.upload(page, field, rows[: 5 * MB]).status == 302
            for size, status in ((5 * MB + 1, 422), (6 * MB, 413), (60 * MB, 413)):
                refused = admin.upload(page, field, b"a" * size, in_chunks=size == 6 * MB)
                said = "limit of 5 MB" if status == 422 else "5 MB at most"
                assert (refused.status, said in refused.text) == (status, True)


@pytest.mark.process
def test_the_deployment_checks_pass_and_the_key_can_be_shared(tmp_path):
    key = "abcdefghij" * 5
    script = (
        "import django; from django.conf import settings; from django.core.management import call_command; "
        "django.setup(); call_command('check', deploy=True, fail_level='DEBUG'); print(settings.SECRET_KEY)"
    )
    done = processes.touchline(
        tmp_path,
        *("-c", script),
        command=sys.executable,
        DJANGO_SETTINGS_MODULE="league.config.settings",
        TOUCHLINE_URL="https://league.example.org",
        TOUCHLINE_SECRET_KEY=key,
    )
    assert (done.stderr, done.stdout) == ("", f"System check identified no issues (2 silenced).\n{key}\n")


@pytest.mark.parametrize(
    ("typed", "url", "host"),
    [
        (" HTTPS://League.Example.org/ ", "https://league.example.org", "league.example.org"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000", "[2001:db8::1]"),
    ],
)
def test_the_public_address_is_one_that_the_site_answers(typed, url, host):
    found, hosts = https.public_address({"TOUCHLINE_URL": typed})
    assert (found, hosts[0]) == (url, host)


@pytest.mark.parametrize(
    "typed",
    [
        "x.test",
        "https://x.test/club",
        "https://x.test?a",
        "https://me@x.test",
        "http://x.test:a",
        "http://[x",
    ],
)
def test_one_that_links_cannot_be_built_on_is_refused_by_name(typed):
    with pytest.raises(ImproperlyConfigured, match="TOUCHLINE_URL must look like"):
        https.public_address({"TOUCHLINE_URL": typed})


def test_a_bad_proxy_or_key_is_refused_by_name():
    assert https.trusted_proxy({"TOUCHLINE_PROXY": "10.0.0.2"}, "") == "10.0.0.2"
    with pytest.raises(ImproperlyConfigured, match="TOUCHLINE_PROXY must be one IP address"):
        https.trusted_proxy({"TOUCHLINE_PROXY": "10.0.0.0/8"}, "")
    with pytest.raises(ImproperlyConfigured, match="TOUCHLINE_SECRET_KEY must be 50"):
        https.shared_key({"TOUCHLINE_SECRET_KEY": "secret"})


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "touchline.service"
    unit.write_text(block("ini").replace("/opt/touchline/bin/touchline", str(processes.TOUCHLINE)))
    done = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert (done.returncode, unit.name in done.stderr) == (0, False), done.stderr


def test_every_variable_that_the_code_reads_is_in_the_table():
    sources = [
        ROOT / "run",
        ROOT / "manage.py",
        *ROOT.glob("league/**/*.py"),
        *ROOT.glob("campaigns/**/*.py"),
    ]
    reading = r'(?:(?:os\.environ|variables)(?:\.get\(|\.setdefault\(|\[)|getenv\()\s*"(\w+)"(?!\] = )'
    read = {name for each in sources for name in re.findall(reading, each.read_text(encoding="utf-8"))}
    assert (
        {"TOUCHLINE_DATA", "EMAIL_FROM"} <= read <= set(re.findall(r"^\| `(\w+)` \|", HOSTING, re.MULTILINE))
    )
