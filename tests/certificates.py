"""A certificate for 127.0.0.1, which nothing trusts until it is told to."""

import shutil
import ssl
import subprocess

import pytest


def make(folder):
    certificate, openssl = folder / "fullchain.pem", shutil.which("openssl") or pytest.skip("No openssl.")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", folder / "privkey.pem", "-out", certificate]
    subprocess.run([openssl, *request.split(), *files], check=True, capture_output=True)
    return certificate


def secure(server, folder):
    """Has a mock that is already running speak TLS. Gives the certificate."""
    context, certificate = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), make(folder)
    context.load_cert_chain(certificate, folder / "privkey.pem")
    server.socket = context.wrap_socket(server.socket, server_side=True)
    return certificate
