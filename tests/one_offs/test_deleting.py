import pytest
from django.apps import apps

from league.core.accounts.erasure import delete_account
from league.core.journal.verify import verify
from league.core.journal.write import Caller
from league.core.models import Competition
from league.core.one_offs.leaving import delete_one_off
from league.core.one_offs.reading import contest_of
from league.core.pictures.actions import set_crest
from league.dreadball.actions import lots
from rules.refusal import Refusal
from tests.club import account, browser
from tests.forms import opened
from tests.one_offs.friends import GAMES, bring_in, competition_at, rematch, report, start
from tests.pictures.samples import crest

pytestmark = pytest.mark.postgresql("Its foreign keys are checked there too.")


def rows():
    models = apps.get_models(include_auto_created=True)
    return {each._meta.label: each._base_manager.count() for each in models if each.__name__ != "Site"}


def exhibition(client):
    one_off = competition_at(opened(client, "/new-exhibition/", "budget").type(budget=30).save())
    buyer, lot = one_off.matches.get().home, one_off.lots.get(mvp__name="Buzzcut")
    lots.close_lot(Caller(account("ann"), one_off), lot=lot, buyer=buyer, price=16)
    return one_off


@pytest.mark.parametrize("game", [*GAMES, "exhibition"])
def test_deleting_leaves_no_row_of_it_and_takes_none_of_another(paired, game):
    ann = browser("ann")
    before = rows()
    first = exhibition(ann) if game == "exhibition" else start(ann, game)
    set_crest(Caller(account("ann"), first), entrant=contest_of(first).home, data=crest())
    report(ann, first)
    second = rematch(ann, first)
    assert "for good" in ann.get(first.url("delete-one-off")).text
    assert ann.post(first.url("delete-one-off")).url == "/one-offs/"
    assert ann.get(first.get_absolute_url()).status_code == 404
    assert ann.get(second.get_absolute_url()).status_code == 200
    assert verify(Competition.objects.get(pk=second.pk)) == []
    ann.post(second.url("delete-one-off"))
    assert rows() == before


def test_the_other_friend_keeps_it_until_they_delete_it_too(db):
    one_off = start(ann := browser("ann"), "grind")
    bo = bring_in("bo", one_off)
    assert "keeps it" in ann.get(one_off.url("delete-one-off")).text
    ann.post(one_off.url("delete-one-off"))
    assert one_off.slug not in ann.get("/one-offs/").text
    assert ann.post(contest_of(one_off).report_url).status_code == 403
    assert bo.get(contest_of(one_off).home.url("load-out")).status_code == 200
    bo.post(one_off.url("delete-one-off"))
    assert not Competition.objects.exists()


def test_deleting_an_account_deletes_the_one_offs_that_nobody_else_has(db):
    account("ann", name="Ann Example")
    ann = browser("ann")
    for game in GAMES:
        report(ann, start(ann, game))
    shared = start(browser("bo"), "grind")
    report(bring_in("ann", shared), shared)
    delete_account(account("ann"))
    assert list(Competition.objects.all()) == [shared]
    assert "Ann Example" not in browser("bo").get(shared.url("history")).text


def test_a_league_is_no_one_off(club):
    with pytest.raises(Refusal, match="one-off"):
        delete_one_off(club.by())
    for route in ("one-off", "rematch", "delete-one-off"):
        assert browser("organiser").post(club.league.url(route)).status_code == 404
