"""The standing cast: an organiser, four coaches with a team each, and an outsider."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest
from django.test import Client

from league.core.competitions.house_rules import change_rules
from league.core.competitions.waiting import Waiting
from league.core.corrections import correcting, knock_ons, past_steps, undoing
from league.core.corrections.previews import Unseen
from league.core.journal.write import Caller
from league.core.models import User
from league.dreadball.actions import adjust, bids, lots
from league.dreadball.queries.market import Market
from league.dreadball.queries.matches import facts_of
from league.dreadball.queries.team_state import read_team
from league.season.actions import pairings, result_corrections, rounds, steps
from league.season.actions.friendlies import start_friendly
from league.season.models import Match, Round, Team
from league.season.queries.draft import draft_of
from league.season.queries.season import Season
from rules.dreadball.report import Report
from tests.dreadball.reporting import report_correction, reporting
from tests.factories import AccountFactory, CompetitionFactory, DreadBallTeamFactory

MOST_QUERIES = 15
PASSWORD = AccountFactory.password
TEAMS = {"comets": "Humans", "dogs": "Orx and Goblins", "kings": "Veer-myn", "anvils": "Forge Fathers"}


def account(username, **more):
    return User.objects.filter(username=username).first() or AccountFactory(username=username, **more)


def browser(username=None):
    client = Client()
    if username:
        client.force_login(account(username), backend="django.contrib.auth.backends.ModelBackend")
    return client


def caught_up(client):
    """Before counting queries: the first page after a change also works out what waits for its reader."""
    client.get("/to-do/")
    return client


def tasks_of(username):
    """In all their competitions, as the site's home has them."""
    return [task for agenda in Waiting(account(username)).agendas.values() for task in agenda.tasks]


def preview(act, *args, **kwargs):
    with pytest.raises(Unseen) as unseen:
        act(*args, previewed="", **kwargs)
    return unseen.value.preview


def agreed(act, *args, **kwargs):
    """Previews it, and then does it."""
    shown = preview(act, *args, **kwargs)
    act(*args, previewed=shown.digest, **kwargs)
    return shown


def set_rules(club, for_played_too=False, **settings):
    """Agrees to the preview, if there is one, and gives it."""
    change = partial(
        change_rules,
        settings={key: str(value) for key, value in settings.items()},
        for_played_too=for_played_too,
    )
    try:
        change(club.by())
    except Unseen as unseen:
        change(club.by(), previewed=unseen.preview.digest)
        return unseen.preview
    return None


def correct(club, change, keep=False):
    """`keep` answers for every step that is short."""
    return agreed(
        correcting.correct, club.by(), change=change, reason="A slip", keep={knock_ons.THE_REST: keep}
    )


def undo_correction(club, keep=False):
    return correct(club, undoing.undoing_of(club.by().competition.corrections.last()), keep)


def correct_step(club, step, keep=False, **values):
    """With no values, it is withdrawn."""
    return correct(club, past_steps.changing(club.by().competition, step, values or None), keep)


class Club:
    """A coach's username is their team's slug."""

    game = "dreadball"

    def __init__(self, slug="club", *, teams=TEAMS, seed=1, **settings):
        self.rng = Random(seed)
        organiser = account("organiser", may_create_leagues=True)
        self.league = CompetitionFactory(organiser=organiser, game=self.game, slug=slug, settings=settings)
        for name, team_type in teams.items():
            self.found(name, team_type)

    @property
    def competition(self):
        return self.league

    def found(self, name, team_type="Humans"):
        self.league.refresh_from_db()
        DreadBallTeamFactory(competition=self.league, coach=account(name), team_type=team_type)

    def by(self, username="organiser", key=""):
        self.league.refresh_from_db()
        return Caller(account(username), self.league, key, self.rng)

    def url(self, path=""):
        return f"/leagues/{self.league.slug}/{path}"

    def team(self, slug):
        return Team.objects.get(competition=self.league, slug=slug)

    def now(self, slug):
        return read_team(self.team(slug).roster)

    def player(self, slug, number):
        return next(player.id for player in self.now(slug).roster if player.number == number)

    def round(self):
        return self.league.rounds.opened().last()

    def open_round(self, *order):
        """`order` stands in for the lots, and for the table where a test needs its own picking order."""
        rounds.open_round(self.by(), number=self.league.rounds.opened().count() + 1, despite_unfinished=True)
        if order:
            Round.objects.filter(pk=self.round().pk).update(
                picking_order=[self.team(slug).pk for slug in order]
            )

    def pair(self, *order, auction=False):
        """Publishes a round in which the first plays the second at home, and so on. Its lots go unsold."""
        order = order or tuple(TEAMS)
        self.open_round(*order)
        while picker := draft_of(Season(self.league), self.round()).picker:
            opponent = self.team(order[order.index(picker.slug) + 1])
            pairings.pick_opponent(self.by(), round=self.round(), team=picker, opponent=opponent)
        rounds.publish_round(self.by(), round=self.round())
        if not auction:
            self.end_auction()

    def match(self, slug, number=None):
        matches = Match.objects.of(self.team(slug))
        return (matches.filter(round__number=number) if number else matches).last()

    def market(self):
        return Market.latest(self.by().competition)

    def lot(self, name):
        return self.league.lots.filter(mvp__name=name).latest("id")

    def bid(self, slug, name, amount, by=None):
        bids.place_bid(self.by(by or slug), lot=self.lot(name), team=self.team(slug), amount=amount)

    def leave(self, slug, maximums, by=None):
        caller, team = self.by(by or slug), self.team(slug)
        maximums = {self.league.mvps.get(name=name): most for name, most in maximums.items()}
        number = bids.open_to_maximums(self.league, team)[0]
        bids.leave_maximums(caller, team=team, round_number=number, maximums=maximums)

    def close(self, name, buyer=None, price=None):
        lots.close_lot(self.by(), lot=self.lot(name), buyer=buyer and self.team(buyer), price=price)
        return self.lot(name).buyer and (self.lot(name).buyer.slug, self.lot(name).price)

    def end_auction(self):
        lots.settle_auction(self.by(), round=self.round())

    def give(self, slug, cash):
        adjust.adjust_holdings(self.by(), team=self.team(slug), cash=cash, reason="A prize")

    def friendly(self, home="comets", away="dogs"):
        start_friendly(self.by(home), home=self.team(home), away=self.team(away))
        return self.match(home)

    def report(self, match="comets", *, by="organiser", options=None, **report):
        """By default a home win by 1 with no Man of the Match at home."""
        match = Match.objects.get(pk=match.pk) if isinstance(match, Match) else self.match(match)
        usual = {"fans": (0, 1)} | ({} if report.get("every_strike") else {"winner": "home", "margin": 1})
        act, sent = reporting(match, Report(**usual | report), **options or {})
        return act(self.by(by), **sent)

    def change(self, match, **changes):
        """A correction to its report."""
        report = replace(facts_of(match).report, **changes)
        return result_corrections.correction_of(match, report_correction(match, report))

    def withdraw(self, match, keep=False):
        return correct(self, result_corrections.withdrawal_of(match, seen=match.version), keep)

    def step(self, slug, act, number=None, **more):
        who = {"player": self.player(slug, number)} if number else {}
        return act(self.by(slug), team=self.team(slug), **more | who)[0]

    def settle(self, *slugs):
        steps.roll_for_teams(self.by(), teams=[self.team(slug) for slug in slugs or TEAMS])

    def undo(self, slug, by=None):
        team = self.team(slug)
        steps.undo_step(
            self.by(by or slug), team=team, step=team.actions.filter(is_step=True, is_live=True).last()
        )

    def table(self):
        self.league.refresh_from_db()
        return [
            (team.slug, line.ranking, line.points, line.difference)
            for team, line in Season(self.league).table
        ]

    def last_said(self):
        return self.league.actions.last().summary
