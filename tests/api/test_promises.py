"""Whatever version 1 of the API has offered in any release, it still offers."""

import gzip
import json

import pytest

from tests.api.client import Script
from tests.releases.keep import API_DOCUMENTS

RELEASED = sorted(API_DOCUMENTS.glob("*.json.gz"))


def kinds(schema):
    """Each type, value or shape that it can be."""
    for each in schema.get("anyOf") or schema.get("allOf") or ():
        yield from kinds(each)
    yield from (f"list of {each}" for each in kinds(schema["items"])) if "items" in schema else ()
    yield from (f"{key} {schema[key]}" for key in ("type", "format", "$ref", "const") if key in schema)
    yield from (f"value {each}" for each in schema.get("enum", ()))


def parts(document):
    """Each one's name and schema, and whether a script must send it."""
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            name = f"{operation['operationId']}: {method} {path}"
            for what, body in (
                ("takes", operation.get("requestBody")),
                ("gives", operation["responses"]["200"]),
            ):
                if body:
                    yield name, what, body["content"]["application/json"]["schema"], False
            for each in operation["parameters"]:
                yield name, f"{each['in']} {each['name']}", each["schema"], each["required"]
    for name, shape in document["components"]["schemas"].items():
        is_sent = shape.get("additionalProperties") is False
        for field, schema in shape["properties"].items():
            yield name, field, schema, is_sent and field in shape.get("required", ())


def offered(document):
    return {(owner, name, kind) for owner, name, schema, _ in parts(document) for kind in kinds(schema)}


def needed(document):
    return {(owner, name) for owner, name, _, is_needed in parts(document) if is_needed}


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.name)
def test_nothing_has_gone_and_nothing_more_is_needed(db, file):
    then, now = json.loads(gzip.decompress(file.read_bytes())), Script().read("openapi.json")
    assert offered(then) - offered(now) == set()
    owners = {owner for owner, *_ in parts(then)}
    assert {each for each in needed(now) if each[0] in owners} <= needed(then)
