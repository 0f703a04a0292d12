"""The history stores each action's verb. Add new ones to verbs.txt, and never rename or reuse one."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STORED = set(Path(__file__).with_name("verbs.txt").read_text(encoding="utf-8").split())
# Old histories hold these, but nothing records them now.
RETIRED = {"switch_season_2"}


@pytest.fixture(scope="module")
def calls():
    """Every call in the source: the name called, its node, and the names of its module."""
    found = []
    for path in [*ROOT.glob("league/**/*.py"), *ROOT.glob("campaigns/**/*.py")]:
        if "verb" not in (text := path.read_text(encoding="utf-8")) and "@action" not in text:
            continue
        names = vars(import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)))
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call):
                found.append((ast.unparse(node.func).rpartition(".")[2], node, names))
    return found


def verbs_given_to(functions, calls):
    """Those that are written out or are constants. One held in a variable came from such a place."""
    for name, call, names in calls:
        for keyword in call.keywords:
            if name in functions and keyword.arg and {"verb"} & set(keyword.arg.split("__")):
                for node in ast.walk(keyword.value):
                    if isinstance(node, ast.Constant):
                        yield node.value
                    elif isinstance(node, ast.Name) and node.id.isupper():
                        value = names[node.id]
                        yield from [value] if isinstance(value, str) else value


def test_the_verbs_that_can_be_stored_are_these(calls):
    of_actions = {call.args[0].value for _, call, _ in calls if ast.unparse(call.func) == "action"}
    assert of_actions | set(verbs_given_to({"record", "draft"}, calls)) == STORED - RETIRED


def test_no_query_asks_for_a_verb_that_is_never_stored(calls):
    asked = set(verbs_given_to({"Q", "filter", "exclude"}, calls))
    assert "place_bid" in asked
    assert asked - STORED == set()
