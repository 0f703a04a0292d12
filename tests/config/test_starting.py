import os
import re
import resource
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from league.config.management.commands.serve import listen
from tests.processes import TOUCHLINE, environment, serving, touchline

pytestmark = pytest.mark.process


def fetch(server, path):
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.port}{path}") as response:
        return response.read().decode()


def is_one_line(done, saying):
    return done.returncode != 0 and len(done.stderr.splitlines()) == 1 and saying in done.stderr


def test_a_port_in_use_gets_one_clear_line(data_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert is_one_line(touchline(data_folder, "--port", str(port)), f"Port {port} is in use")


def test_so_does_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert is_one_line(touchline(tmp_path / "file" / "data"), "Cannot write to the data folder")


def test_so_does_an_unknown_command(tmp_path):
    assert is_one_line(touchline(tmp_path, "dance"), "no command “dance”")


@pytest.fixture(scope="module")
def with_a_league(tmp_path_factory, unused_site):
    data = shutil.copytree(unused_site, tmp_path_factory.mktemp("league") / "data")
    touchline(data, "create", "club", "--game", "grind")
    return data


def archive_to(output, data, unbuffered, first=None):
    return subprocess.run(
        [TOUCHLINE, "archive", "club"],
        env=environment(data, PYTHONUNBUFFERED=unbuffered, PYTHONDONTWRITEBYTECODE="1"),
        stdout=output,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=first,
    )


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_a_full_disk_cuts_short_is_a_failure(with_a_league, tmp_path, unbuffered):
    room = 2**20
    with (tmp_path / "club.json").open("wb") as file:
        file.seek(room - 100)
        done = archive_to(
            file, with_a_league, unbuffered, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        )
    assert is_one_line(done, "Cannot write to the disk")


def test_a_reader_that_has_had_enough_gets_no_traceback(with_a_league):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = archive_to(pipe, with_a_league, "")
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_every_ipv6_address_takes_in_the_ipv4_one_that_it_prints():
    with listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()


def test_the_wheel_serves_from_any_folder_and_keeps_its_key(tmp_path):
    uv = os.environ.get("UV") or shutil.which("uv") or pytest.skip("No uv: use ./run test.")
    venv = tmp_path / "venv"
    subprocess.run([uv, "build", "-q", "--wheel", "-o", tmp_path, Path(__file__).parents[2]], check=True)
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, venv], check=True)
    subprocess.run([uv, "pip", "install", "-q", "--no-deps", "-p", venv, *tmp_path.glob("*.whl")], check=True)
    # Borrowed dependencies. Their folder's own .pth files are not read, so the checkout stays out.
    (next(venv.rglob("site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    command, data = shutil.which("touchline", path=venv / Path(sys.executable).parent.name), tmp_path / "data"

    assert touchline(data, "demo", "--teams=2", "--rounds=1", command=command).returncode == 0
    key = (data / "secret-key").read_text()
    with serving(data, command=command) as server:
        page = fetch(server, "/leagues/demo-dreadball/")
        assert ".masthead" in fetch(server, re.search(r'href="(/static/core/frame\.\w+\.css)"', page)[1])
        assert fetch(server, "/healthz") == "ok\n"
        assert 'href="/help/coach/"' in fetch(server, "/help/")
        assert 'id="report-a-match"' in fetch(server, "/help/coach/")
    assert (data / "secret-key").read_text() == key
