"""A PostgreSQL cluster of the tests' own, in a temporary folder and on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest


class Cluster:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "-U", "touchline", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self.run("pg_ctl", "-l", self.folder / "log", "-o", options, "-w", "start")

    def stop(self):
        self.run("pg_ctl", "-m", "immediate", "-w", "stop")

    def url(self, name):
        return f"postgres://touchline@127.0.0.1:{self.port}/{name}"

    def create(self, name, like="template1"):
        with connect(self.url("postgres")) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return self.url(name)


def connect(url):
    import psycopg

    return psycopg.connect(url, autocommit=True)


@contextmanager
def running():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda each: float(each.parts[-3]))
    initdb = debians[-1] if debians else shutil.which("initdb")
    if not (initdb and find_spec("psycopg")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs PostgreSQL and the postgres extra.")
    with tempfile.TemporaryDirectory(prefix="touchline-postgres-") as folder:
        cluster = Cluster(Path(initdb).resolve().parent, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
