"""The address that links and QR codes are built on."""

import re
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from league.core.system import files

# Linux and macOS give an adapter's short name, and Windows its description.
# These belong to containers, virtual machines and VPNs, which no phone is on.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|lxc|lxd|podman|bridge|tun|utun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|hyper-v|vmware|parallels|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|loopback",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# The session's key for the address that its owner prefers to our guess.
CHOSEN = "address"


class Served(NamedTuple):
    url: str
    adapter: str


def serving(host: str, port: int) -> str:
    """Notes where the site is being served, so that pages and other commands can give links to it."""
    hosts = (_networks() or {"127.0.0.1": ""}) if host in ("0.0.0.0", "::") else {host: ""}
    lines = [f"http://{f'[{each}]' if ':' in each else each}:{port} {name}" for each, name in hosts.items()]
    files.private(note_file()).write_text("\n".join(lines), encoding="utf-8")
    return site_url()


def noted() -> list[Served]:
    """The likeliest to be reached by a phone comes first."""
    lines = note_file().read_text(encoding="utf-8").splitlines() if note_file().exists() else []
    return [Served(*line.partition(" ")[::2]) for line in lines]


def guesses(request: HttpRequest | None) -> list[Served]:
    """Where links might lead, with the one in use first. Empty if there is no need to guess."""
    if settings.PUBLIC_URL or not is_loopback(_browsing(request)):
        return []
    if len(found := noted()) > 1 and request:
        found.sort(key=lambda each: each.url != request.session.get(CHOSEN))
    return found


def site_url(request: HttpRequest | None = None) -> str:
    """With no TOUCHLINE_URL, the address in this person's browser, unless only their computer knows it."""
    if found := guesses(request):
        return found[0].url
    return str(settings.PUBLIC_URL) or _browsing(request)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _browsing(request: HttpRequest | None) -> str:
    return request.build_absolute_uri("/").rstrip("/") if request else "http://127.0.0.1:8000"


def _networks() -> dict[str, str]:
    """Each IPv4 address, with the name by which the computer's owner knows its adapter."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual, is_wireless = (bool(kind.search(adapter.nice_name)) for kind in (VIRTUAL, WIRELESS))
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not ((host := ip_address(ip.ip)).is_loopback or host.is_link_local):
                found.append(((is_virtual, not is_wireless, not host.is_private), ip.ip, ip.nice_name))
    found.sort(key=lambda each: each[0])
    return {host: name for _, host, name in found}


def note_file() -> Path:
    """Only a site that has been served has one."""
    return Path(settings.DATA_FOLDER) / "address"
