"""No page of the admin asks more of the database as the site grows."""

import re
from collections import Counter

import pytest
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Checkpoint
from league.core.admin.records import PLAYED
from league.core.models import Correction, Membership, Scoresheet, Site, Tap, User
from league.dreadball.models import Lot, StruckBid
from league.season.models import Team
from league.sheets.models import Upload
from tests.club import account, browser
from tests.core.test_admin import address, model_admins
from tests.releases import scenes

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
# With any rows, these lists also find what each was kept for: one query for each kind.
OF_SCORESHEETS = (Scoresheet, Tap, Checkpoint)
# A match names five teams, and its page reads each.
MOST_ALIKE = 5


def queries(send, *args, may_refuse=False):
    """Without their values."""
    with CaptureQueriesContext(connection) as asked:
        assert send(*args).status_code in (200, 403 if may_refuse else 200), args
    return [re.sub(r"'[^']*'|\b\d+\b", "?", each["sql"]) for each in asked.captured_queries]


def lists(client):
    return {model: len(queries(client.get, address(model, "changelist"))) for model, _ in model_admins()}


def deleting(client, *rows):
    model, chosen = type(rows[0]), {"action": "delete_selected", "_selected_action": [row.pk for row in rows]}
    return (
        len(queries(client.get, address(model, "delete", rows[0].pk))),
        len(queries(client.post, address(model, "changelist"), chosen)),
    )


def add_what_the_scenes_lack():
    boss, lot, tap = (
        account("boss"),
        Lot.objects.first(),
        Tap.objects.filter(scoresheet__competition__game="grunt").first(),
    )
    Group.objects.create(name="Helpers").permissions.set(Permission.objects.all()[:20])
    LogEntry.objects.log_actions(boss.pk, User.objects.all(), CHANGE)
    StruckBid.objects.create(
        lot=lot, team=Team.objects.first(), amount=1, correction=Correction.objects.first()
    )
    Checkpoint.objects.create(scoresheet=tap.scoresheet, tap=tap)
    Upload.objects.create(competition=lot.competition, user=boss, name="teams.csv")
    for log in (AccessAttempt, AccessFailureLog, AccessLog):
        log.objects.create(username="dogs", **{"failures_since_start": 1} if log is AccessAttempt else {})


def test_no_list_change_page_or_delete_page_asks_more_as_the_site_grows():
    account("boss", is_superuser=True, is_staff=True)
    client = browser("boss")
    Site.current()
    when_empty = lists(client)
    for_a_newcomer = deleting(client, account("newcomer"))
    scenes.play()
    add_what_the_scenes_lack()

    when_empty |= {model: when_empty[model] + len(PLAYED) for model in OF_SCORESHEETS}
    assert lists(client) == when_empty
    assert deleting(client, account("organiser"), *User.objects.filter(is_superuser=False)) == for_a_newcomer
    members = list(Membership.objects.all())
    assert deleting(client, *members) == deleting(client, members[-1])
    for model, options in model_admins():
        row = options.get_queryset(None).order_by("pk").last()
        assert row, f"The scenes need a row of {model.__name__}."
        for view in ("change", "delete"):
            asked = queries(client.get, address(model, view, row.pk), may_refuse=view == "delete")
            sql, times = Counter(asked).most_common(1)[0]
            assert times <= MOST_ALIKE, (model, view, sql)
