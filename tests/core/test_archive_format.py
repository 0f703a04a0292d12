"""The format is a promise, and a file is not to be trusted."""

import gzip
import json
import zipfile
from io import BytesIO
from random import Random

import pytest
from django.apps import apps
from django.db import transaction

from league.core.archive import file
from league.core.archive.loading import load_archive
from league.core.archive.parts import parts, tables_of
from league.core.game.interface import GAMES
from league.core.journal.verify import verify
from league.core.models import Competition, Site
from league.season.models import Round
from rules.refusal import Refusal
from tests.club import account
from tests.core.archiving import pages_of, resealed, rows_on_the_site
from tests.releases.keep import ARCHIVES

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.postgresql("Each database refuses bad values in its own way."),
]


def kept(game):
    return gzip.decompress((ARCHIVES / f"1-{game}.json.gz").read_bytes())


def refusal(data, **options):
    before = rows_on_the_site()
    with pytest.raises(Refusal) as refused:
        load_archive(None, data, **options)
    assert rows_on_the_site() == before
    return str(refused.value)


def test_every_model_and_field_is_archived_or_left_out_on_purpose():
    """Say which in its app's archive.py. docs/archive-format.md tells how."""
    ours = {each for each in apps.get_models() if each.__module__.startswith(("league.", "campaigns."))}
    tables = [table for part in parts() for table in part.tables]
    assert {table.model for table in tables} ^ {model for part in parts() for model in part.left_out} == ours
    for table in tables:
        decided = sorted([*table.columns, *table.left_out])
        assert decided == sorted(set(table.fields) - {"id", "competition"}), table.name
        for name, column in table.columns.items():
            its = table.fields[name]
            assert not (column.is_late and not its.many_to_many) or its.null or its.has_default(), name
    for game in GAMES.values():
        # It would fail here if a field pointed at a model that is left out, such as an account.
        assert next(iter(tables_of(game))) == "core.competition"


@pytest.mark.parametrize("path", sorted(ARCHIVES.iterdir()), ids=lambda path: path.name)
@pytest.mark.slow
def test_what_any_release_wrote_still_loads(path):
    loaded = load_archive(account("organiser", may_create_leagues=True), path.read_bytes())
    assert verify(loaded) == []
    assert len(pages_of(loaded, "organiser", of_each=1)) > 15


def test_an_older_version_is_upgraded_and_what_is_newer_than_it_takes_its_default(monkeypatch):
    def as_it_was(first, second):
        for season in (first, second):
            season["core.competition"][0]["settings"].pop("points_win")
            for row in season["season.round"]:
                row["night"] = row.pop("number")
                del row["cycles"]

    def rename(season):
        for row in season["season.round"]:
            row["number"] = row.pop("night")

    old = resealed(kept("grind"), as_it_was)
    monkeypatch.setattr(file, "UPGRADES", [*file.UPGRADES, rename])
    loaded = load_archive(None, old)
    assert list(Round.objects.order_by("id").values_list("number", "cycles")) == [(1, 0), (2, 0), (1, 0)]
    assert loaded.settings["points_win"] == GAMES["grind"].settings["points_win"].default


def zipped(files):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as zip:
        for name, data in files.items():
            zip.writestr(name, data)
    return packed.getvalue()


def test_it_can_be_zipped_or_laid_out_afresh():
    tidied = json.dumps(json.loads(kept("grind")), indent=2, sort_keys=True, ensure_ascii=False)
    data = zipped({"works/works.json": tidied.encode("utf-8-sig"), "__MACOSX/works/._works.json": b"\0"})
    assert load_archive(None, data).slug == "works-again"


def test_each_way_of_not_being_an_archive_is_named():
    data = kept("grind")
    for given, told in [
        (b"team,coach\n", "not a Touchline archive"),
        (b"[" * 100_000, "not a Touchline archive"),
        (data[:-50], "cut short"),
        (gzip.compress(data)[:-50], "cut short"),
        (data.replace(b"Comets", b"Comet5"), "changed since it was written"),
        (data.replace(b'"version":1', b'"version":99', 1), "version 99 of the format"),
        (zipped({"a.json": data, "b.json": data}), "holds 2"),
        (gzip.compress(b" " * (file.UNPACKED_LIMIT + 1), 1), "50 MB .* “touchline load FILE”"),
        (b"[" + b"[]," * 1_500_000 + b"[]]", "50 MB"),
        (file.sealed([]), "no season"),
        (file.sealed([{"core.entrant": [["name"], [[]]]}]), "not made of tables"),
    ]:
        with pytest.raises(Refusal, match=told):
            load_archive(None, given)
    assert not Competition.objects.exists()


@pytest.mark.parametrize(
    ("table", "changes", "told"),
    [
        ("core.competition", {"game": "chess"}, "a game that this site does not have"),
        ("core.competition", {"time_zone": "Mars/Olympus"}, "“time_zone” in row 1 of core.competition"),
        ("core.competition", {"settings": {"points_win": "3"}}, "points_win is the wrong kind"),
        ("core.entrant", {"coach": 1}, "unknown column, “coach”"),
        ("core.entrant", {"name": "Nul\0"}, "not text"),
        ("core.entrant", {"slug": "dogs"}, "repeat or contradict"),
        ("core.entry", {"kind": "teleported"}, "no such kind of entry"),
        ("dreadball.roster", {"cash": 999}, "cash is 999 in the models"),
        ("dreadball.lot", {"open_bids": [{"team": 99, "amount": 9}]}, "a team that is not in the archive"),
        ("season.round", {"absent": [99]}, "a team that is not in the archive"),
        ("core.tap", {"data": {"tap": "strike", "player": "0" * 32, "points": 1}}, "do not fit together"),
        (
            "core.correction",
            {"rows": [{"table": "core.user", "key": 1, "before": {"is_superuser": True}, "after": {}}]},
            "a table that no correction changes",
        ),
    ],
)
def test_an_edit_with_a_good_checksum_is_refused_by_name(table, changes, told):
    def edit(season):
        season[table][0].update(changes)
        for row in season[table]:
            row.update({name: None for name in changes if name not in row})

    assert told in refusal(resealed(kept("dreadball"), edit))


def test_a_key_cannot_reach_another_competitions_row(paired):
    paired.found("fifth")

    def edit(first, second):
        second["season.match"][0]["away"] = paired.team("fifth").pk

    assert "a team that is not in the archive" in refusal(resealed(kept("grind"), edit))


JUNK = [
    None,
    True,
    0,
    -1,
    1,
    2,
    5,
    70_000,
    2**70,
    1.5,
    "",
    "x",
    "home",
    "9999-12-31T23:59:59+00:00",
    [],
    [1],
    {},
]


def spoil(seasons, rng):
    """Changes, drops or repeats one thing, at any depth."""
    within = rng.choice(list(rng.choice(seasons).values()))
    while True:
        at = rng.choice(list(within)) if isinstance(within, dict) else rng.randrange(len(within))
        if not (isinstance(within[at], dict | list) and within[at] and rng.random() < 0.85):
            break
        within = within[at]
    if (luck := rng.random()) < 0.2:
        del within[at]
    elif luck < 0.3 and isinstance(within, list):
        within.append(within[at])
    else:
        like = [each for each in JUNK if type(each) is type(within[at])]
        within[at] = rng.choice(like if like and luck < 0.8 else JUNK)


def spoilt(data, rng):
    if rng.random() < 0.1:
        packed = bytearray(rng.choice([data, gzip.compress(data, mtime=0)]))
        packed[rng.randrange(len(packed))] ^= 1 << rng.randrange(8)
        return bytes(packed)
    seasons = json.loads(data)["seasons"]
    tables = [{name: rows for name, (_, rows) in season.items()} for season in seasons]
    spoil(tables, rng)
    return file.sealed(seasons)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_spoilt_file_is_refused_or_gives_a_competition_that_works(game):
    """Each change that gets through is kept, and the next is made on top of it."""
    rng, data, refused = Random(game), kept(game), 0
    organiser = account("organiser", may_create_leagues=True)
    Site.current()
    before = rows_on_the_site()
    for _ in range(10):
        tried = spoilt(data, rng)
        with transaction.atomic():
            try:
                load_archive(organiser, tried)
            except Refusal:
                refused += 1
                assert rows_on_the_site() == before
            else:
                data = file.write(file.read(tried))
            transaction.set_rollback(True)
    assert 0 < refused < 10
    loaded = load_archive(organiser, data)
    assert verify(loaded) == []
    assert len(pages_of(loaded, "organiser", of_each=1)) > 15
