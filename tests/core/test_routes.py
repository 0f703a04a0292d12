"""Every route, as everyone. A new route fails here until it declares who may open it, and is listed below."""

import re

import pytest
from django.urls import get_resolver, reverse

from campaigns.actions.chapters import write_chapter
from campaigns.actions.deck import add_card
from campaigns.models.chapters import Spot
from league.core.journal.stored_json import to_json
from league.core.kept import keeping
from league.core.models import Competition
from league.core.pictures.actions import set_crest
from league.core.writing.about import edit_about
from league.core.writing.news import post_news
from league.dreadball.queries.content import BLANK
from league.season.actions.awards import give_award
from league.season.actions.write_ups import write_up
from rules.grunt.cards import POTION_OF_STRENGTH
from tests.addresses import routes
from tests.campaigns import turns
from tests.club import account, browser, correct
from tests.events.hall import standing_event
from tests.kept.building import keep
from tests.pictures.samples import crest
from tests.snapshots import built_once

CAST = (None, "outsider", "kings", "dogs", "comets", "organiser")
# The team in each address is Comets, and the match is Comets v Dogs.
LET_IN = {
    "anyone": CAST,
    "readers": CAST,
    "signed in": CAST[1:],
    "members": CAST[2:],
    "the two coaches and organisers": CAST[3:],
    "the two commanders and organisers": CAST[3:],
    "whoever it belongs to, and organisers": CAST[4:],
    "the army’s commander, organisers, and an opponent whom they allow": CAST[4:],
    "the team’s coach and organisers": CAST[4:],
    "the team’s coach, organisers, and an opponent whom they allow": CAST[4:],
    "whoever it belongs to": ("comets",),
    "organisers": CAST[5:],
}
# The site admin says who may start a league, and a league has no exhibition sheet.
EXCEPTIONS = {
    # A kept team is its owner's alone.
    **dict.fromkeys(["kept-team", "edit-kept", "print-kept", "set-kept-crest", "kept-crest"], ("comets",)),
    "start": ("organiser",),
    "new-event": ("organiser",),
    "new-event-of": ("organiser",),
    "remove-write-up": CAST[4:],
    "help-picture": (),
    "exhibition": (),
    **{space + name: () for space in ("", "campaigns:") for name in ("one-off", "rematch", "delete-one-off")},
    "build": (),
    "roll-bought": (),
    "bring-kept": (),
    "campaigns:bring-kept": (),
    "load-archive": ("organiser",),
}
EXPECTED = {
    "whoever it belongs to": "keep-entrant bring-kept",
    "anyone": "help help-page help-picture "
    "home health sign-in sign-out sign-up set-up sign-in-link join odds manifest service-worker "
    "build-alone print-built keep-built "
    "choose-address forgotten reset-password member-link stop-emails "
    "own-calendar-feed members-calendar-feed time coach ratings picture",
    "readers": "about news article "
    "league table fixtures history round team match player rules content auction-now auction "
    "auction-screen line-ups exhibition correction screen play-offs arms scoresheet reference odds-of "
    "data export print-entrant print-notice print-blank-card print-cards calendar calendar-feed "
    "poster entrant-poster match-poster "
    "records records-section print-pairings awards print-awards more entrants",
    "signed in": "account password start new-exhibition new-event email own-calendar tokens revoke-token "
    "my-teams kept-team edit-kept print-kept set-kept-crest kept-crest delete-kept "
    "to-do load-archive delete-account emails confirm-email",
    "members": "remove-write-up "
    "new-team-type team-type-worth found pick start-friendly bid past-step let-stand "
    "remove-picture",
    "the two coaches and organisers": "write-up "
    "report confirm dispute forfeit hire call-off when tap photographs",
    "whoever it belongs to, and organisers": "edit-entrant disband proposal decide-proposal crest "
    "entrant-photographs story",
    "the team’s coach and organisers": "build roll-bought rename-players maximums load-out match-load-out",
    "the team’s coach, organisers, and an opponent whom they allow": "post-match undo",
    "organisers": """settings organise issue-link revoke-link set-organiser
        issue-member-link remove-member next-round
        roll-for-teams take-back-pick pair-the-rest publish unpublish cancel-round uphold withdraw
        change-rules adjust correct-bonus deadline settle-auction call-lot strike-out-bid reopen-lot on-offer
        copy-content choose-seasons edit-table add-position add-content edit-content
        standing divisions choose-method pair-by-hand undo-correction desk reopen plan dates re-pair
        edit-about new-article edit-article pin-article remove-article
        give-award change-award places pictures
        seed-play-offs next-stage end-season scores clock add-arm edit-arm first-card card
        import check-import undo-import discord archive""",
}
IN_AN_EVENT = {
    "anyone": "event-invitation check-in",
    "signed in": "new-event-of",
    "readers": "sign-ups",
    "members": "event-sign-up one-sign-up",
    "organisers": "event-details paste-names door print-door-list print-door-sign event-round",
}
OF_A_ONE_OFF = {"one-off": "readers", "rematch": "members", "delete-one-off": "members"}
IN_A_CAMPAIGN = {
    "whoever it belongs to": "keep-entrant bring-kept",
    "readers": "about news article "
    "campaign chronicle fallen history rules army unit battle field correction reference odds-of "
    "print-entrant data export records records-section kingdoms kingdoms-in screen calendar calendar-feed "
    "poster entrant-poster match-poster "
    "battle-reference odds deck whole-log more entrants table",
    "members": "remove-picture found challenge past-step let-stand",
    "the two commanders and organisers": "answer handicap report note tap reinforce photographs",
    "whoever it belongs to, and organisers": "edit-entrant disband describe name-kingdom crest "
    "entrant-photographs story",
    "the army’s commander, organisers, and an opponent whom they allow": (
        "muster aftermath spoils new-worth undo"
    ),
    "organisers": """settings change-rules organise issue-link revoke-link set-organiser
        issue-member-link remove-member
        shift change-turn date-turn take-back-shift
        end adjust correct undo-correction desk reopen import check-import undo-import discord archive
        edit-about new-article edit-article pin-article remove-article
        new-chapter chapter remove-chapter start-deck new-card card pictures""",
}


ROUTES = dict(routes(get_resolver().url_patterns))


@pytest.fixture
@built_once
def addresses(paired, grunt, grind):
    paired.report()
    paired.settle()
    grind.pair()
    correct(paired, paired.change(paired.match("comets"), margin=2))
    grunt.report(grunt.set_up())
    correct(grunt, grunt.change(grunt.battle(), turns=6))
    write_chapter(grunt.by(), title="Prologue", text="It rained.", spot=Spot())
    turns.shift(grunt, ("comets", "dogs"), resting=["kings"])
    battle = turns.set_up(grunt, "comets")
    add_card(grunt.by(), card=POTION_OF_STRENGTH)
    set_crest(paired.by(), entrant=paired.team("comets"), data=crest())
    write_up(paired.by("comets"), match=paired.match("comets"), team=paired.team("comets"), text="We won.")
    known = {
        "write_up": paired.league.write_ups.get().pk,
        "name": "coach",
        "picture": paired.league.pictures.get().uuid,
        "card": grunt.campaign.battle_cards.get().pk,
        "slug": "club",
        "league": "club",
        "team": "comets",
        "match": paired.match("comets").pk,
        "player": paired.player("comets", 1),
        "number": 1,
        "token": "unknown",
        "game": "dreadball",
        "kind": "mvps",
        "id": paired.league.mvps.first().pk,
        "team_type": paired.league.team_types.first().pk,
        "table": "jack",
        "sheet": "standings",
        "format": "csv",
        "section": "head-to-head",
        "entrant": "comets",
        "army": "comets",
        "battle": battle.pk,
        "chapter": grunt.campaign.chapters.get().pk,
        "unit": grunt.unit("comets", "Leader"),
    }
    own = {name: {"slug": "war"} for name in ROUTES if name.startswith("campaigns:")}
    for name in ("load-out", "match-load-out", "scores", "arms", "add-arm", "edit-arm"):
        own[name] = {"slug": "works", "match": grind.match("comets").pk, "id": grind.league.arms.first().pk}
    give_award(paired.by(), title="Best painted", team=paired.team("comets"), player="Axle", note="Chrome")
    own["change-award"] = {"id": paired.league.awards.get().pk}
    own["coach"] = {"id": account("comets").pk}
    kept = keep("dreadball", "comets")
    keeping.set_crest(kept, crest())
    kept.refresh_from_db()
    own |= {name: {"id": kept.pk, "key": kept.crest} for name in ROUTES if "kept" in name}
    own["delete-kept"] = {"id": keep("grind", "comets").pk}
    hall = standing_event()
    own |= {
        name: {"slug": "open", "id": hall.listed.waiting[0].pk}
        for name in " ".join(IN_AN_EVENT.values()).split()
    }
    proposal = paired.league.proposals.create(coach=account("comets"), name="Drones", design=to_json(BLANK))
    own["proposal"] = own["decide-proposal"] = {"id": proposal.pk}
    for space, competition in (("", paired.league), ("campaigns:", grunt.campaign)):
        made, step = competition.corrections.get(), competition.actions.filter(is_step=True).first()
        for name, row in {"correction": made, "undo-correction": made, "past-step": step}.items():
            own[space + name] = {"slug": competition.slug, "id": row.pk}
        organiser = (grunt if space else paired).by()
        edit_about(organiser, parts={"where": "The Crown", "contact": "Sam", "text": "# The pack"})
        post_news(organiser, title="Doors", text="At seven.", is_pinned=True)
        for name in ("article", "edit-article", "pin-article", "remove-article"):
            own[space + name] = {"slug": competition.slug, "article": competition.articles.get().pk}
        sent = competition.uploads.create(user=account("organiser"), name="a test", content=b"a,b")
        own[space + "check-import"] = {"slug": competition.slug, "id": sent.pk}
    return {
        name: reverse(name, kwargs={each: (known | own.get(name, {}))[each] for each in needs})
        for name, (_, needs) in ROUTES.items()
    }


def is_turned_away(response):
    return response.status_code in (403, 404) or response.get("Location", "").startswith("/sign-in/")


def test_every_route_declares_who_may_open_it():
    expected = {name: who for who, names in EXPECTED.items() for name in names.split()}
    expected |= {name: who for who, names in IN_AN_EVENT.items() for name in names.split()}
    expected |= {f"campaigns:{name}": who for who, names in IN_A_CAMPAIGN.items() for name in names.split()}
    expected |= {space + name: who for space in ("", "campaigns:") for name, who in OF_A_ONE_OFF.items()}
    expected |= {"new-one-off": "anyone", "one-offs": "signed in"}
    assert {name: who for name, (who, _) in ROUTES.items()} == expected


@pytest.mark.slow
@pytest.mark.parametrize("person", CAST)
def test_each_route_lets_in_whom_it_declares(addresses, person):
    for name, url in addresses.items():
        allowed = EXCEPTIONS.get(name, LET_IN[ROUTES[name][0]])
        for method in ("get", "post"):
            versions = list(Competition.objects.values_list("version"))
            response = getattr(browser(person), method)(url)
            assert is_turned_away(response) == (person not in allowed), (name, method)
            if method == "get" or person not in allowed:
                assert list(Competition.objects.values_list("version")) == versions, (name, method)


@pytest.mark.slow
@pytest.mark.parametrize("person", [None, "outsider"])
def test_a_members_only_league_shows_an_outsider_nothing(addresses, person):
    Competition.objects.update(is_public=False)
    versions = dict(Competition.objects.values_list("slug", "version"))
    for name, url in addresses.items():
        response = browser(person).get(url, {"since": versions.get([*url.split("/"), ""][2], 0)})
        assert is_turned_away(response) or "slug" not in ROUTES[name][1], name
        assert not {"Club", "War", "Works"} & set(re.findall(r"\w+", response.text)), name


@pytest.mark.slow
@pytest.mark.parametrize(
    "junk",
    [
        pytest.param("x\0", marks=pytest.mark.postgresql("It refuses NUL.")),
        pytest.param("9" * 30, marks=pytest.mark.postgresql("It refuses huge numbers.")),
        "-1",
        "²",
        "",
    ],
)
def test_junk_in_any_field_is_no_server_error(addresses, junk):
    fields = "seen team opponent match link member purpose number step do player face total next page name"
    fields += " lot amount typed round undo retired on reset deadline mvp1 face1 cost"
    fields += " entrant of unit target rank side home away archers turns"
    fields += " appeal answer previewed apply withdraw faces size champion starts_at early plays_on cycles"
    fields += " who points hits by fans count steamjack modifier"
    data = dict.fromkeys(fields.split(), junk)
    for name, url in addresses.items():
        for method in ("get", "post"):
            assert getattr(browser("organiser"), method)(url, data).status_code < 500, name


def test_a_team_is_not_reached_through_another_leagues_address(club, new_club):
    new_club("other", teams={})
    assert browser("organiser").get("/leagues/other/teams/comets/").status_code == 404


def test_a_poll_is_answered_in_full_only_after_a_change(club):
    since = {"since": club.by().competition.version}
    assert browser().get(club.url(), since).status_code == 204
    club.open_round()
    assert browser().get(club.url(), since).status_code == 200


def test_each_game_answers_only_at_its_own_addresses(club, grunt, grind):
    for url in (
        "/leagues/works/auction/",
        "/leagues/club/rules/arms/",
        "/leagues/war/",
        "/leagues/war/auction/",
        "/campaigns/club/",
        "/campaigns/club/history/",
    ):
        assert browser("organiser").get(url).status_code == 404
