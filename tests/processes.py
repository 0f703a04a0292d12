"""Running the `touchline` command as a user does, in a process and a data folder of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

TOUCHLINE = Path(sys.executable).with_name("touchline")


def environment(data, **more):
    ours = ("DATABASE_URL", "DJANGO_", "TOUCHLINE_", "PYTHONPATH")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"TOUCHLINE_DATA": str(data), "PYTHONUTF8": "1", "NO_PROXY": "*", "no_proxy": "*"} | more


def touchline(data, *arguments, command=TOUCHLINE, **variables):
    return subprocess.run(
        [command, *arguments],
        env=environment(data, **variables),
        cwd=Path(sys.executable).anchor,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@dataclass
class Server:
    data: Path
    port: int
    greeting: str

    @property
    def set_up_path(self):
        return re.search(r"/set-up/\S+", self.greeting)[0]


@contextmanager
def serving(data, *arguments, command=TOUCHLINE, last_line="/set-up/"):
    """Fails if the server wrote any error, or did not stop cleanly."""
    errors = data.with_name(f"{data.name}-errors")
    with (
        errors.open("w") as written,
        subprocess.Popen(
            [command, "--port", "0", *arguments],
            env=environment(data),
            cwd=data.parent,
            stdout=subprocess.PIPE,
            stderr=written,
            encoding="utf-8",
        ) as process,
    ):
        try:
            greeting = ""
            while last_line not in greeting:
                line = process.stdout.readline()
                assert line, errors.read_text()
                greeting += line
            yield Server(data, int(re.search(r":(\d+)/", greeting)[1]), greeting)
        finally:
            process.terminate()
    assert (process.returncode, errors.read_text()) == (0, "")


def python(data, *arguments):
    """Runs Python on a site's own database, to set a scene."""
    variables = environment(data, DJANGO_SETTINGS_MODULE="league.config.settings")
    subprocess.run([sys.executable, *arguments], env=variables, cwd=Path(__file__).parents[1], check=True)
