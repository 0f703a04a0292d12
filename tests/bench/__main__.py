"""`./run bench`: measures Touchline against its speed targets. docs/speed.md gives the method."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import django

from league.config import static
from league.config.loading import lasting

PARTS = ("pages", "steps", "growth", "big", "bulk", "battle", "polls", "server", "stalls", "first_visit")


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument(
        "--keep", type=Path, help="a folder in which to keep the played leagues, for next time"
    )
    parser.add_argument("--all", action="store_true", help="list every figure, and not only the worst")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="league.config.settings", TOUCHLINE_DATA=str(options.keep or scratch)
        )
        for name in ("DATABASE_URL", "TOUCHLINE_URL", "EMAIL_URL"):
            os.environ.pop(name, None)
        # As the server loads its code.
        with lasting():
            django.setup()
            from django.core.management import call_command

            from tests.bench import parts, timing

        call_command("migrate", verbosity=0)
        static.collect()
        print(f"L is {min(timing.seconds(timing.loop) for _ in range(9)) * 1000:.0f} ms at best here.")
        missed = sum(
            show(each, options.all) for name in options.parts or PARTS for each in getattr(parts, name)()
        )
    sys.exit(f"{missed} figures missed their targets." if missed else 0)


def show(target, in_full):
    print(f"\n{target.what}: at most {', '.join(f'{most:g} {unit}' for unit, most in target.most.items())}")
    worst = [max(target.figures, key=lambda each: each.get(unit, 0)) for unit in target.most]
    missed = [
        each for each in target.figures if any(each.get(unit, 0) > most for unit, most in target.most.items())
    ]
    for each in target.figures:
        if in_full or each in worst or each in missed or len(target.figures) < 12:
            figures = "  ".join(f"{each[unit]:7.3g} {unit}" for unit in each if unit != "name")
            print(f"  {'MISSED' if each in missed else 'ok':7}{each['name']:52}{figures}", flush=True)
    return len(missed)


main()
