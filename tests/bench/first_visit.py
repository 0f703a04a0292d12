"""A first visit on a slow phone: what crosses the wire, and how soon Chromium paints."""

import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.bench import pages
from tests.bench.timing import Target
from tests.browser.phone import HOST, PHONE
from tests.club import browser
from tests.processes import serving

# Chromium's own "Slow 4G", in milliseconds a request and bytes a second.
SLOW_4G = {"offline": False, "latency": 562.5, "downloadThroughput": 180_000, "uploadThroughput": 84_375}
SLOWER_BY = 4
# Of each kind of page, the one with most to load.
HEAVIEST = {
    "dreadball": ("league", "team", "report 2", "scoresheet 2", "reference", "print-cards 2", "content"),
    "grunt": ("campaign", "report 2", "field 2"),
}
OF_THE_SITE = {"home": "/", "the manual": "/help/organiser/"}
IMPORTED = """async () => {
    for (const each of document.querySelectorAll("[data-module]")) await import(each.dataset.module);
}"""
PAINTED = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
BLOCKING = (
    "performance.getEntriesByType('resource').filter(each => each.renderBlockingStatus === 'blocking').length"
)


def first_visit(heaviest=HEAVIEST, teams=16, rounds=10):
    print("Opening pages in Chromium…", file=sys.stderr)
    addresses = dict(OF_THE_SITE)
    for game, labels in heaviest.items():
        known = pages.addresses(pages.played(game, teams, rounds))
        addresses |= {f"{game}: {label}": known[label] for label in labels}
    session = browser("organiser").cookies["sessionid"].value
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(_copy_of_the_site(Path(scratch, "data"))) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=flags) as chromium,
    ):
        site, figures = f"http://{HOST}:{server.port}", []
        for name, address in addresses.items():
            # It is the browser's first visit, and not the server's.
            warming = Request(
                f"http://127.0.0.1:{server.port}{address}", headers={"Cookie": f"sessionid={session}"}
            )
            build_opener(ProxyHandler({})).open(warming).close()
            figures.append({"name": name} | _visit(chromium, site + address, session))
    yield Target("A first visit, on slow 4G with a quarter of the processor", {"KB": 150, "s": 2}, figures)


def _copy_of_the_site(data):
    data.mkdir()
    (data / "secret-key").write_text(settings.SECRET_KEY)
    with (
        closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as ours,
        closing(sqlite3.connect(data / "touchline.sqlite3")) as copy,
    ):
        ours.backup(copy)
    return data


def _visit(chromium, url, session):
    """With an empty cache. The bytes include the headers."""
    with chromium.new_context(viewport=PHONE) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "domain": HOST, "path": "/"}])
        page, kinds, sizes = context.new_page(), {}, {}
        tools = context.new_cdp_session(page)
        tools.on("Network.responseReceived", lambda it: kinds.update({it["requestId"]: it["type"]}))
        tools.on(
            "Network.loadingFinished", lambda it: sizes.update({it["requestId"]: it["encodedDataLength"]})
        )
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_4G)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER_BY})
        assert page.goto(url).status == 200, url
        # A page's own script is asked for last.
        page.evaluate(IMPORTED)
        painted = page.wait_for_function(PAINTED).json_value()
        sent = [size for request, size in sizes.items() if kinds[request] != "Image"]
        return {
            "KB": sum(sent) / 1000,
            "s": painted / 1000,
            "requests": len(sent),
            "block painting": page.evaluate(BLOCKING),
        }
