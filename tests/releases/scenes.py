"""The made-up site that a release keeps. It has something of everything that the release can store."""

from dataclasses import replace

from django.test import override_settings

from campaigns.actions import chapters, deck
from campaigns.actions.battle_reports import write_note
from campaigns.models.chapters import Spot
from league.core.accounts import tokens
from league.core.competitions import members
from league.core.mail import choices
from league.core.models import Topic, User, Webhook
from league.core.one_offs.starting import Side
from league.core.writing.about import edit_about
from league.core.writing.news import post_news
from league.dreadball.actions import bids, builds, exhibitions, lots, seasons, team_types
from league.season.actions import clocks, ending
from league.season.actions.write_ups import write_up
from rules.grunt.cards import POTION_OF_STRENGTH
from tests.campaigns import turns
from tests.campaigns.club import GruntClub
from tests.club import Club, account, browser
from tests.core import archiving
from tests.divisions import league as divided
from tests.dreadball import example
from tests.dreadball.event import Tournament
from tests.dreadball.test_new_team_types import design
from tests.events.test_elsewhere import a_busy_day
from tests.forms import opened
from tests.grind.club import GrindClub
from tests.kept.building import BUILT, keep
from tests.one_offs import friends
from tests.pictures.scenes import add_pictures
from tests.sheets.importing import import_sheet


def play():
    account("admin", is_superuser=True, is_staff=True)
    archiving.a_league(Club())
    archiving.two_seasons(GrindClub("works", pairing="picks"))
    archiving.a_campaign(GruntClub())
    worked_example()
    imported = Club("imported", teams={})
    for sheet in ("teams", "rosters", "results", "round,mvp,team,price / 2,Reek Rolat,Tunnel Kings,11"):
        import_sheet(imported, sheet)
    club_life()
    divisions()
    events()
    kingdoms()
    outside_any_league()


def worked_example():
    worked = Club("worked")
    example.round_1(worked)
    example.round_2(worked)


@override_settings(SENDS_MAIL=True, PUBLIC_URL="https://league.test")
def club_life():
    club = Club("lively")
    # It has no address, so nothing is ever sent.
    Webhook.objects.create(competition=club.league)
    User.objects.filter(username="dogs").update(email="dogs@club.test")
    choices.confirm(account("dogs"))
    choices.choose(account("dogs"), Topic.values)
    members.issue_link(club.by(), purpose="invitation")
    tokens.issue(account("organiser"), name="Script")
    edit_about(club.by(), parts={"where": "The *Crown*", "when": "Tuesdays", "text": "# House rules"})
    post_news(club.by(), title="Welcome", text="Bring **dice**.", is_pinned=True)
    seasons.choose_seasons(club.by(), wanted={"season-2:staff": True})
    team_types.propose_team_type(club.by("dogs"), design=replace(design("Judwan"), name="Calm Ones"))
    kept = keep("dreadball", "anvils", name="Storks")
    opened(browser("anvils"), f"{club.league.url('found')}?kept={kept.pk}").save()
    club.give("dogs", 40)
    club.pair(auction=True)
    club.league.lots.update(first_bidder=None)
    club.bid("dogs", "Buzzcut", opening := club.lot("Buzzcut").opening)
    bids.strike_out_bid(club.by(), lot=club.lot("Buzzcut"), amount=opening)
    club.close("Buzzcut")
    lots.reopen_lot(club.by(), lot=club.lot("Buzzcut"))
    club.end_auction()
    club.report("comets", by="comets")
    write_up(club.by("comets"), match=club.match("comets"), team=club.team("comets"), text="We *won*.")
    add_pictures(club, club.match("comets"))
    members.remove_member(club.by(), member=club.league.memberships.get(user__username="comets"))


def divisions():
    club = divided.Divided("tiers", sizes=(3, 4), pairing="round_robin")
    for _ in range(3):
        divided.play_round(club)
    ending.end_season(club.by(), champion=divided.season(club).table[0][0])


def events():
    hall = a_busy_day()
    clocks.start_clock(hall.by(), round=hall.season.round, minutes=60)
    event = Tournament("cup", types=["Humans", "Nameless", "Asterians"], advancements="true")
    event.build(event.team(1), jack=1, rolls={0: 1})
    (match,) = event.pair()
    builds.roll_bought_advancements(event.caller(), team=event.team(1))
    event.report(match)


def kingdoms():
    club = GruntClub("realms", battles_by="turns")
    deck.add_card(club.by(), card=POTION_OF_STRENGTH)
    turns.shift(club, ("comets", "dogs"), resting=["kings"])
    battle = turns.win(club, "comets", ending="castle")
    write_note(club.by("comets"), battle=battle, army=club.army("comets"), note="A *rout*.")
    chapters.write_chapter(club.by(), title="The thaw", text="It rained.", spot=Spot())
    add_pictures(club, battle)
    turns.shift(club)


def outside_any_league():
    for game in BUILT:
        keep(game, "comets")
        friends.report(client := browser("comets"), friends.start(client, game))
    sides = [Side("Humans", name) for name in ("Home", "Away")]
    exhibitions.start_exhibition(account("comets"), budget=20, sides=sides, extra_players=True)
