import errno
import signal
import socket
import sys
from argparse import ArgumentParser
from importlib import import_module
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils import timezone

from league.config import greeting, server, static
from league.config.command import TouchlineCommand
from league.config.database import automatic, sqlite
from league.config.loading import lasting
from league.core.discord import sender as discord
from league.core.mail import sender as mail
from league.core.system import address, clock, outages
from rules.refusal import Refusal


class Command(TouchlineCommand):
    help = "Serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on this network in")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 takes any free port")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with listen(host, port) as listener:
            static.collect()
            with lasting():
                application = get_wsgi_application()
                import_module(settings.ROOT_URLCONF)
            clock.run_due(timezone.now(), was_off=True)
            stop_on_signals()
            self.greet(address.serving(host, listener.getsockname()[1]))
            Thread(target=clock.keep_time, daemon=True).start()
            Thread(target=outages.keep_watch, daemon=True).start()
            Thread(target=automatic.keep_backing_up, daemon=True).start()
            with discord.sending(), mail.sending():
                server.run(application, listener)
        sqlite.leave_in_one_file()
        automatic.at_stop()

    def greet(self, url: str) -> None:
        for line in greeting.lines(url, sys.stdout.encoding):
            self.stdout.write(line)
        self.stdout.flush()


def stop_on_signals() -> None:
    """Closing the terminal stops it too, unless nohup has said not to."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

    def stop(*_: object) -> None:
        # A closing terminal and its shell each send one, and the second would cut the last backup short.
        for each in known:
            signal.signal(each, signal.SIG_IGN)
        sys.exit()

    for each in known:
        if signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, stop)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refusal(f"A port is a number from 0 to 65535, not {port}.")
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            # The address that it prints for phones is IPv4.
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from error
        raise Refusal(f"Cannot serve on {host}, port {port}: {error.strerror}.") from error
