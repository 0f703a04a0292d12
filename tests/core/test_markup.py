"""HTML is written only in templates, which escape whatever is put into them."""

import ast
import re
from pathlib import Path

import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html

from league.core.competitions.forms import Explained

ROOT = Path(__file__).parents[2]
# A workbook is made of XML, which never reaches a page.
WORKBOOKS = ROOT / "league/sheets/files"
TAG = re.compile(r"</[a-z]|<[a-z]\w* [\w-]+=|(?<!\?P)<(br|hr|img|input|link|meta)\b")
UNESCAPING = re.compile(r"\b(mark_safe|format_html|format_html_join|SafeString|__html__)\b")


def markup_in(source):
    nodes = ast.walk(ast.parse(source))
    strings = [each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    return [*filter(TAG.search, strings), *UNESCAPING.findall(source)]


@pytest.mark.parametrize(
    "source", ['f"<b>{name}</b>"', """f'<a href="{url}">'""", '"<br>".join(lines)', "mark_safe(name)"]
)
def test_markup_in_code_is_noticed(source):
    assert markup_in(source)


def test_no_code_writes_markup():
    files = [each for folder in ("league", "campaigns", "rules") for each in (ROOT / folder).rglob("*.py")]
    assert files
    found = {each: markup_in(each.read_text("utf-8")) for each in files if WORKBOOKS not in each.parents}
    assert {file: markup for file, markup in found.items() if markup} == {}


def test_only_the_qr_code_and_rendered_markdown_are_not_escaped():
    unescaped = [
        each.name
        for each in (ROOT / "templates").rglob("*.html")
        if re.search(r"\|\s*safe|autoescape off", each.read_text("utf-8"))
    ]
    assert sorted(unescaped) == ["prose.html", "qr_code.html"]


@pytest.mark.parametrize(
    "sent", [None, {"text": '"><b>', "one": "<", "radio": "1", "many": ["1", "<"], "tick": "on", "number": 0}]
)
def test_our_widget_templates_write_what_djangos_do(sent):
    choices = [("", "—"), (1, "<b>One</b>"), ("<i>", [("<", "a & 'b'"), ("2", "<script>")])]

    class Form(forms.Form):
        text = forms.CharField(
            max_length=9, widget=forms.TextInput({"placeholder": '"<', "autofocus": False})
        )
        number = forms.IntegerField(min_value=0, help_text="Some")
        hidden = forms.CharField(widget=forms.HiddenInput, initial="<")
        tick = forms.BooleanField()
        one = forms.ChoiceField(choices=choices)
        radio = forms.ChoiceField(choices=choices, widget=forms.RadioSelect({"class": "tiles"}))
        many = forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple)

    def written(form):
        return [parse_html(str(each)) for each in (*form, *form["radio"])]

    assert written(Form(sent)) == written(Form(sent, renderer=DjangoTemplates()))


def test_an_explained_choice_has_two_lines():
    written = forms.RadioSelect(choices=[(1, Explained("A & B", "<none>"))]).render("pick", None)
    assert "<b>A &amp; B</b><small>&lt;none&gt;</small>" in written
