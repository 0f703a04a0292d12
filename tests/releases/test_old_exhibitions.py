"""Release 0.1.0 stored this exhibition. Of 40mc, Reds paid 16 for Buzzcut, 5 for a rank and 8 for a Jack."""

import gzip
import json

import pytest

from tests.processes import python, touchline
from tests.releases.keep import HERE

LOOK = """
import django, json, re
django.setup()
from league.config import static
static.collect()
from league.core.models import Competition
from tests.club import browser
from tests.one_offs.friends import rematch, report
old, ann = Competition.objects.get(), browser("ann")
sheet = browser().get(f"/exhibitions/{old.slug}/").text
report(ann, old)
again = rematch(ann, old)
print(json.dumps({
    "spent": re.findall(r"<b>(\\d+)</b><small>", sheet.partition('aria-label="Reds"')[2])[:4],
    "shown": [each in sheet for each in ("Buzzcut", "Jump", "Robots")],
    "result": "by 3" in browser().get(old.matches.get().get_absolute_url()).text,
    "rematch": [[each.name, each.team.roster.cash] for each in again.entrants.all()],
}))
"""


@pytest.mark.process
def test_an_old_exhibition_opens_whole_and_can_now_be_played(tmp_path):
    kept = HERE / "exhibition" / "site.sqlite3.gz"
    (tmp_path / "touchline.sqlite3").write_bytes(gzip.decompress(kept.read_bytes()))
    assert "every figure agrees" in touchline(tmp_path, "verify").stdout
    assert json.loads(python(tmp_path, "-c", LOOK)) == {
        "spent": ["16", "5", "8", "11"],
        "shown": [True, True, True],
        "result": True,
        "rematch": [["Reds", 40], ["Tins", 40]],
    }
