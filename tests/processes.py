"""Running the `touchline` command as a user does, in a process and a data folder of its own."""

import os
import re
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

TOUCHLINE = Path(sys.executable).with_name("touchline")


def environment(data, **more):
    # Without bytecode, every start would compile Django again.
    ours = ("DATABASE_URL", "DJANGO_", "TOUCHLINE_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"TOUCHLINE_DATA": str(data), "PYTHONUTF8": "1", "NO_PROXY": "*", "no_proxy": "*"} | more


def touchline(data, *arguments, command=TOUCHLINE, first=None, **variables):
    """`first` is called in the new process."""
    return subprocess.run(
        [command, *arguments],
        env=environment(data, **variables),
        cwd=Path(sys.executable).anchor,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        preexec_fn=first,
    )


@dataclass
class Server:
    data: Path
    port: int
    greeting: str
    pid: int
    errors: Path

    @property
    def set_up_path(self):
        return re.search(r"/set-up/\S+", self.greeting)[0]


def greeted(process, data, errors, last_line):
    greeting = ""
    while last_line not in greeting:
        line = process.stdout.readline()
        assert line, errors.read_text()
        greeting += line
    return Server(data, int(re.search(r":(\d+)/", greeting)[1]), greeting, process.pid, errors)


@contextmanager
def serving(
    data, *arguments, command=TOUCHLINE, last_line="/set-up/", may_complain=False, first=None, **variables
):
    """Fails if the server wrote any error, or did not stop cleanly."""
    with (
        NamedTemporaryFile(dir=data.parent, prefix=f"{data.name}-errors-", delete=False) as written,
        subprocess.Popen(
            [command, "--port", "0", *arguments],
            env=environment(data, **variables),
            cwd=data.parent,
            stdout=subprocess.PIPE,
            stderr=written,
            encoding="utf-8",
            preexec_fn=first,
        ) as process,
    ):
        errors = Path(written.name)
        try:
            yield greeted(process, data, errors, last_line)
        finally:
            process.terminate()
    assert (process.returncode, "" if may_complain else errors.read_text()) == (0, "")


def with_open_files(soft, hard=None):
    """For `first`."""
    hard = hard or resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@contextmanager
def idle_connections(port, count):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count + 256), hard))
    with ExitStack() as stack:
        yield [stack.enter_context(socket.create_connection(("127.0.0.1", port), 60)) for _ in range(count)]


def python(data, *arguments, **variables):
    """Runs Python on a site's own database, to set a scene. Answers with what it printed."""
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment(data, DJANGO_SETTINGS_MODULE="league.config.settings", **variables),
        cwd=Path(__file__).parents[1],
        check=True,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ).stdout
