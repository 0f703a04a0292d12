"""Which of a laptop's addresses phones are sent to. Nothing here connects to any of them."""

import re

import ifaddr
import pytest

from league.config import greeting
from league.core.system import address
from tests.club import browser

WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "Sieć Wi-Fi", "192.0.2.7")
HYPER_V = ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "198.51.100.1")
ON_WIFI, ON_HYPER_V = "http://192.0.2.7:8000", "http://198.51.100.1:8000"


@pytest.fixture
def serve_on(monkeypatch, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path

    def serve_on(*adapters):
        found = [ifaddr.Adapter("{id}", kind, [ifaddr.IP(ip, 24, name)]) for kind, name, ip in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        return address.serving("0.0.0.0", 8000)

    return serve_on


@pytest.mark.parametrize("real", [WIFI[0], "Realtek PCIe GbE Family Controller", "en0", "wlp3s0"])
def test_a_real_adapter_wins_over_any_virtual_one(serve_on, real):
    virtual = [
        HYPER_V[0],
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "WireGuard Tunnel",
        "TAP-Windows Adapter V9",
        "Microsoft Wi-Fi Direct Virtual Adapter",
        *("docker0", "bridge100", "utun3"),
    ]
    before = [(kind, "Ethernet 2", f"198.51.100.{n}") for n, kind in enumerate(virtual, 1)]
    assert serve_on(*before, (real, *WIFI[1:])) == ON_WIFI


def test_wifi_wins_over_an_adapter_that_we_do_not_know(serve_on):
    assert serve_on(("Acme Secure Adapter", "Ethernet 2", "198.51.100.1"), WIFI) == ON_WIFI
    assert serve_on(("lo", "lo", "127.0.0.1"), ("eth0", "eth0", "169.254.0.9")) == "http://127.0.0.1:8000"


def test_the_terminal_gets_a_qr_code_and_the_other_addresses(serve_on, db):
    url = serve_on(HYPER_V, WIFI)
    said = "\n".join(greeting.lines(url, "utf-8"))
    assert f"{ON_WIFI}/set-up/" in said
    assert "only while they are on the same network" in said
    assert "█" in said
    assert f"{ON_HYPER_V}/  vEthernet (WSL)" in said
    assert b"\x1b[7m" in "".join(greeting.lines(url, "cp1252")).encode("cp1252")


def shown(person, path, host="localhost:8000"):
    """The sites of the page's links to share, and those that it offers."""
    text = person.get(path, headers={"Host": host}).text
    boxes = (r'<input readonly value="(http://[^/]+)', r'name="url" value="([^"]+)')
    return [set(re.findall(box, text)) for box in boxes]


def test_whoever_is_at_the_laptop_can_choose_another(serve_on, club):
    serve_on(HYPER_V, WIFI)
    organiser, page = browser("organiser"), club.url("calendar/")
    assert shown(organiser, page) == [{ON_WIFI}, {ON_HYPER_V}]
    for url in (ON_HYPER_V, "http://elsewhere.test"):
        sent = organiser.post("/address/", {"url": url, "next": page}, headers={"Host": "localhost:8000"})
        assert (sent["Location"], shown(organiser, page)) == (page, [{ON_HYPER_V}, {ON_WIFI}])
    assert shown(browser(), page) == [{ON_WIFI}, {ON_HYPER_V}]
    assert shown(organiser, page, "192.0.2.7:8000") == [{ON_WIFI}, set()]
    for other in ("organise/", "data/"):
        assert shown(organiser, club.url(other))[1] == {ON_WIFI}
    redrawn = organiser.get(f"{page}?of=dogs&since=0", headers={"Host": "localhost:8000"})
    assert f'name="next" value="{page}?of=dogs"' in redrawn.text
    serve_on(WIFI)
    assert shown(organiser, page) == [{ON_WIFI}, set()]
