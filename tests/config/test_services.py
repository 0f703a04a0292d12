from random import Random
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured

from league.config import https, services

MAIL = {"EMAIL_FROM": "club@x.test", "TOUCHLINE_URL": "https://x.test"}


def database(url, names=("USER", "PASSWORD", "HOST", "PORT", "NAME")):
    found = services.postgresql({"DATABASE_URL": url})
    return [found[name] for name in names]


def test_a_password_is_read_whole_whether_or_not_it_is_encoded():
    dice = Random(1)
    made = ["".join(dice.choices("/#?@:[]=&+ 12xz", k=dice.randint(1, 8))) for _ in range(500)]
    for password in [*made, "100%", "%zz"]:
        for typed in (password, quote(password, safe="")):
            url = f"postgres://me:{typed}@db.test:6432/club?sslmode=require"
            assert database(url) == ["me", password, "db.test", 6432, "club"]
            found = services.mail_settings(MAIL | {"EMAIL_URL": f"smtp+tls://me@x.test:{typed}@mail.test"})
            read = [found[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]
            assert read == ["me@x.test", password, "mail.test", 587]


@pytest.mark.parametrize(
    ("url", "host", "options"),
    [
        ("postgresql:///club?host=/run/postgresql", "", {"host": "/run/postgresql"}),
        ("postgres://me@//run/postgresql/club", "/run/postgresql", {}),
        ("postgres://db.test:5432/club?user=me@x", "db.test", {"user": "me@x"}),
        ("postgres://me:pw@[::1]:5432/club?connect_timeout=9", "::1", {"connect_timeout": 9}),
        ("postgres://me:pw@a.test:1,b.test:2/club", "a.test,b.test", {}),
    ],
)
def test_the_other_forms_of_address_are_read(url, host, options):
    assert database(url, ["HOST", "NAME", "OPTIONS"]) == [host, "club", {"connect_timeout": 5} | options]


def test_an_address_must_name_a_database_or_a_service():
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must look like"):
        database("postgres://me:pw@db.test:5432")
    assert database("postgres://?service=club", ["OPTIONS"])[0]["service"] == "club"


@pytest.mark.parametrize(
    "rest",
    ["me:hunter2/club", "me:hunter2@db:port/club", "me:hunter2@db:99999/club", "me:hunter2%e9@db/club"],
)
def test_a_refusal_names_the_variable_and_nothing_of_the_password(rest):
    for name, scheme, read in (
        ("DATABASE_URL", "postgres", services.postgresql),
        ("EMAIL_URL", "smtp", services.mail_settings),
        ("TOUCHLINE_URL", "https", https.public_address),
    ):
        with pytest.raises(ImproperlyConfigured, match=name) as refused:
            read(MAIL | {name: f"{scheme}://{rest}"})
        assert "hunter2" not in str(refused.value)
        assert refused.value.__context__ is None or refused.value.__suppress_context__
