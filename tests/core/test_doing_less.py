"""The short cuts give what Django's own parts give, and no page asks more of the database as play goes on."""

import pytest
from django import forms
from django.db import connection
from django.db.models import F
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.safestring import mark_safe

from league.core.models import Competition, Membership
from league.core.prepared import Prepared
from league.core.widgets import Renderer
from league.dreadball.models import Purse
from league.season.models import Match
from rules import words
from tests.bench.pages import addresses, played
from tests.club import account, browser


def facts(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


def test_a_prepared_query_gives_the_rows_that_django_does(paired, new_club):
    def query(league, slug):
        rows = Purse.objects.filter(match__competition=league, match__home__slug=slug).order_by("id")
        return rows.select_related("team__roster", "team__coach", "match__disputed_by").annotate(
            number=F("match__round__number")
        )

    def whole(purse):
        return [
            each and facts(each)
            for each in (
                purse,
                purse.team,
                purse.team.roster,
                purse.team.coach,
                purse.match,
                purse.match.disputed_by,
            )
        ]

    prepared, other = Prepared(query), new_club("other")
    other.pair(), paired.report()
    Match.objects.update(starts_at=timezone.now(), played_on=timezone.now())
    for arguments in (
        (paired.league.pk, "comets"),
        (other.league.pk, "kings"),
        (other.league.pk, "' OR 1=1"),
    ):
        with CaptureQueriesContext(connection) as asked:
            found = list(map(whole, prepared(*arguments)))
        assert (found, len(asked)) == (list(map(whole, query(*arguments))), 1)
    assert len(prepared(paired.league.pk, "comets")) == 2


@pytest.mark.parametrize(
    "sent", [None, {"text": '"><b>', "one": "<", "radio": "1", "many": ["1", "<"], "tick": "on", "number": 0}]
)
def test_form_controls_are_those_that_django_writes(sent):
    choices = [("", "—"), (1, mark_safe("<b>One</b>")), ("<i>", [("<", "a & 'b'"), ("2", "<script>")])]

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

    def written(renderer):
        form = Form(sent, renderer=renderer)
        return [parse_html(str(each)) for each in (*form, *form["radio"])]

    assert written(Renderer()) == written(DjangoTemplates())


def test_how_long_ago():
    assert list(map(words.ago, (59, 60, 7200, 86400 * 8, -5))) == [
        "just now",
        "1 minute ago",
        "2 hours ago",
        "1 week ago",
        "just now",
    ]


def queries(competition):
    client, counts = browser("organiser"), {}
    for label, url in addresses(competition).items():
        with CaptureQueriesContext(connection) as asked:
            is_a_page = client.get(url).status_code == 200
        if is_a_page:
            counts[label] = len(asked)
    return counts


@pytest.mark.parametrize("game", ["dreadball", "grind", "grunt"])
def test_no_page_asks_more_as_a_league_grows(db, game):
    small, large = queries(played(game, 4, 2)), queries(played(game, 10, 4))
    assert {
        label: (small[label], count) for label, count in large.items() if count > small.get(label, 15)
    } == {}
    assert max(large.values()) <= 15
    assert max(large.get(label, 0) for label in ("league", "team", "campaign")) <= 12


def test_the_home_page_asks_the_same_however_many_leagues_one_is_in(club, new_club):
    def home():
        client = browser("comets")
        with CaptureQueriesContext(connection) as asked:
            return client.get("/").text, len(asked)

    _, alone = home()
    new_club("second"), new_club("third")
    text, among_three = home()
    assert (
        among_three,
        text.count("/next-steps/"),
        Membership.objects.filter(user=account("comets")).count(),
    ) == (alone, 2, 3)
    assert (
        "Wait for round 1"
        in browser("comets").get(Competition.objects.get(slug="second").next_steps_url).text
    )
