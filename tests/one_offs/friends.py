"""A one-off, played through its pages. Ann starts it, and Bo is her friend."""

from django.urls import resolve

from league.core.accounts import links
from league.core.models import Competition
from league.core.one_offs.reading import contest_of
from tests.club import browser
from tests.forms import opened

GAMES = ["dreadball", "grind", "grunt"]


def competition_at(response):
    assert response.status_code == 302, response.context["form"].errors
    return Competition.objects.get(slug=resolve(response.url).kwargs["slug"])


def start(client, game, **typed):
    return competition_at(opened(client, f"/one-offs/new/{game}/", "home_type").type(**typed).save())


def bring_in(username, one_off):
    (client := browser(username)).post(links.path_of(one_off.links.get()))
    return client


def report(client, one_off, winner="home"):
    """Gives the answer to saving it."""
    form = opened(client, contest_of(one_off).report_url)
    typed = {
        "dreadball": {"winner": winner, "margin": 3},
        "grind": {"home_score": int(winner == "home"), "away_score": int(winner == "away")},
        "grunt": {"ending": f"castle:{winner}", "turns": 5},
    }
    return form.type(**typed[one_off.game]).save()


def rematch(client, one_off):
    return competition_at(client.post(one_off.url("rematch")))
