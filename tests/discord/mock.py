"""A stand-in for Discord, on loopback. No test posts anywhere else."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

from league.core.discord import actions, sender
from league.core.models import Site

TOKEN = "s3cret-" * 9 + "tail"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append((self.path, self.headers, message))
        answer = mock.answers.pop(0) if mock.answers else mock.usual
        if callable(answer) and (answer := answer(self)) is None:
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())
        mock.answered.put((status, message["content"]))

    def log_message(self, *args):
        pass


class Discord(ThreadingHTTPServer):
    """Each of `answers` is used once: a status, headers and a body, or a function that gives them."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answers, self.usual, self.answered = [], [], (200, {}, {}), Queue()
        self.origin = f"http://127.0.0.1:{self.server_port}"

    def address(self, id=1):
        return f"{self.origin}/api/webhooks/{id}/{TOKEN}"

    def connect(self, club, id=1):
        connect(club, self.origin, self.address(id))
        return club

    def heard(self):
        """Sends all that is due, and gives the text of each request that has come since last time."""
        while due := sender.with_posts_due():
            for webhook in due:
                sender.send_next(webhook)
        heard, self.requests = [message["content"] for _, _, message in self.requests], []
        return heard


def connect(club, origin, address):
    Site.objects.update_or_create(id=1, defaults={"other_webhook_hosts": origin})
    actions.set_webhook(club.by(), address=address)


@contextmanager
def running():
    with Discord() as mock:
        Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield mock
        finally:
            mock.shutdown()
