"""A mail server on loopback, which keeps what it is sent."""

from contextlib import contextmanager
from email import message_from_bytes, policy
from queue import Queue
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread


class Talk(StreamRequestHandler):
    def say(self, line):
        self.wfile.write(f"{line}\r\n".encode())

    def handle(self):
        self.say("220 Ready")
        for line in self.rfile:
            command, answer = line[:4].upper(), "250 OK"
            if command == b"RCPT":
                self.server.recipients.append(line[8:].decode().strip())
                answer = self.server.refusals.pop(0) if self.server.refusals else answer
            elif command == b"DATA":
                self.say("354 Go on")
                sent = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.taken.put(message_from_bytes(sent, policy=policy.default))
            self.say("221 Bye" if command == b"QUIT" else answer)


@contextmanager
def running():
    with ThreadingTCPServer(("127.0.0.1", 0), Talk) as server:
        server.recipients, server.refusals, server.taken = [], [], Queue()
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
