"""Run in a process of its own, on a site's own database: `python -m tests.durability.scenes NAME`."""

import os
import sys
from io import StringIO

import django
from django.core.management import call_command

PAIRS = 16
SHEETS = {
    "demo-dreadball": ["teams", "rosters", "results", "standings", "auctions", "ledger"],
    "demo-grind": ["teams", "results", "standings"],
    "demo-grunt": ["armies", "standings"],
}


def build(origin, webhook):
    """The demo, a league for friendlies, one with an auction, and a kept team. Prints a session's key."""
    from league.config.database import upkeep
    from league.core.kept.keeping import set_crest
    from tests.club import Club, account, browser
    from tests.discord.mock import connect
    from tests.kept.building import HERONS

    upkeep.make_ready()
    call_command("demo", "--teams=3", "--rounds=2", stdout=StringIO())
    names = ["bank", *(f"{side}{pair}" for pair in range(PAIRS) for side in ("home", "away"))]
    account("organiser", may_create_leagues=True)
    # Hashing a password for each would take longer than the tests.
    for name in [*names, "comets", "dogs", "kings", "anvils"]:
        account(name, name="", password=None)
    connect(Club(teams=dict.fromkeys(names, "Humans")), origin, webhook)
    sale = Club("sale")
    sale.give("dogs", 22)
    sale.pair(auction=True)
    kept = account("dogs").kept_teams.create(game="dreadball", name="Herons", colour="teal", details=HERONS)
    set_crest(kept, bytes(range(256)))
    kept.entrants.add(sale.team("dogs"))
    print(browser("organiser").session.session_key)


def exports():
    for slug, sheets in SHEETS.items():
        for sheet in sheets:
            call_command("export", slug, sheet)


def servers():
    """The real server again and again, with its imports done once. Each line read starts another."""
    from django.urls import reverse

    from league.config import cli
    from league.config.management.commands import serve  # noqa: F401

    reverse("home")
    sys.argv = ["touchline", "--port", "0"]
    while sys.stdin.readline():
        if (pid := os.fork()) == 0:
            print(f"pid {os.getpid()}")
            return cli.main()
        os.waitpid(pid, 0)
        print("gone", flush=True)
    return None


if __name__ == "__main__":
    django.setup()
    globals()[sys.argv[1]](*sys.argv[2:])
