import pytest

from campaigns.actions import deck
from campaigns.actions.ending import end_campaign
from campaigns.queries.deck import deck_of
from league.core.journal.write import NotAllowed
from league.core.models import Competition
from rules.grunt.cards import POTION_OF_STRENGTH, Card
from rules.refusal import Refusal
from tests.club import browser
from tests.core.archiving import copy_of
from tests.forms import form_in, opened


def new_card(grunt, **boxes):
    return opened(browser("organiser"), grunt.url("cards/new/")).type(**boxes)


def its_page(grunt):
    return opened(browser("organiser"), grunt.url(f"cards/{grunt.campaign.battle_cards.get().pk}/"))


def last_line(grunt):
    return grunt.campaign.actions.latest("id").summary


def test_a_campaign_has_no_deck_until_the_one_known_card_is_asked_for(grunt):
    assert deck_of(grunt.campaign) == []
    assert "Potion" not in browser("comets").get(grunt.url("cards/")).text
    opened(browser("organiser"), grunt.url("cards/"), "known").save(do="known")
    page = browser().get(grunt.url("cards/")).text
    assert "Potion of Strength" in page
    assert "+1 Attack for one unit for one combat" in page
    assert "1 of the game’s 45 cards is typed in" in page
    assert "Edit" not in page


@pytest.mark.parametrize(
    ("effect", "kept", "told"),
    [
        ("defense", {"amount": 2, "lasts": "turn"}, "+2 Defense for one unit for one turn"),
        ("heal", {"amount": 2}, "heals one unit of 2 wounds"),
        ("units", {"amount": 2, "rank": "Soldier"}, "brings 2 Soldiers"),
        ("money", {"amount": 2}, "gives 2 money"),
        ("remove-markers", {"amount": 2}, "removes 2 markers"),
        ("words", {}, "words only"),
    ],
)
def test_a_card_keeps_only_what_its_effect_needs(grunt, effect, kept, told):
    saved = new_card(grunt, name="Card A", copies=3, effect=effect, amount=2, rank="Soldier").save()
    assert saved.url == grunt.url("cards/new/?another")
    assert deck_of(grunt.campaign) == [Card(name="Card A", copies=3, effect=effect, **kept)]
    assert last_line(grunt) == f"Added Card A to the deck: 3 copies, {told}."
    version = grunt.by().competition.version
    assert its_page(grunt).save().status_code == 302
    assert grunt.by().competition.version == version


def test_copies_are_counted_against_the_games_deck(grunt):
    for name, copies, told in (
        ("A", 44, "44 of the game’s 45"),
        ("B", 1, "whole deck of 45"),
        ("C", 2, "2 more than"),
    ):
        saved = new_card(grunt, name=name, copies=copies, effect="words", text="<b>").save(do="finish")
        page = browser().get(saved.url).text
        assert told in page
        assert "&lt;b&gt;" in page


def test_a_refused_card_lists_every_mistake_and_keeps_what_was_typed(grunt):
    refused = new_card(grunt, copies=0, effect="attack", amount=100, lasts=None, text="Kept").save()
    assert set(refused.context["form"].errors) == {"name", "copies", "amount", "lasts"}
    assert form_in(refused)["text"] == "Kept"
    deck.add_card(grunt.by(), card=POTION_OF_STRENGTH)
    twice = new_card(grunt, name="potion of  strength", effect="words").save()
    assert "The deck has Potion of Strength already" in twice.text
    with pytest.raises(Refusal, match="which rank"):
        deck.add_card(grunt.by(), card=Card(name="Card A", effect="units", amount=1))
    assert deck_of(grunt.campaign) == [POTION_OF_STRENGTH]


def test_a_card_is_not_removed_by_someone_who_has_not_seen_its_change(grunt):
    deck.add_card(grunt.by(), card=POTION_OF_STRENGTH)
    stale = its_page(grunt)
    its_page(grunt).type(copies=4).save()
    assert "4 copies, +1 Attack for one unit for one combat (it was 1 copy," in last_line(grunt)
    refused = stale.save(do="remove")
    assert refused.status_code == 409
    assert deck_of(grunt.campaign)[0].copies == 4
    again = form_in(refused)
    assert [again.save(do="remove").url for _ in range(2)] == [grunt.url("cards/")] * 2
    assert deck_of(grunt.campaign) == []
    assert last_line(grunt).startswith("Removed Potion of Strength from the deck: 4 copies")


def test_only_an_organiser_changes_the_deck_and_only_while_the_campaign_runs(grunt):
    deck.add_card(grunt.by(), card=POTION_OF_STRENGTH)
    row, card = grunt.campaign.battle_cards.get(), Card(name="Card A")
    changes = {deck.add_card: {"card": card}, deck.change_card: {"row": row, "card": card}}
    changes[deck.remove_card] = {"row": row}
    for change, what in changes.items():
        with pytest.raises(NotAllowed):
            change(grunt.by("comets"), **what)
    end_campaign(grunt.by(), winner=grunt.army("comets"))
    for change, what in changes.items():
        with pytest.raises(Refusal, match="has ended"):
            change(grunt.by(), **what)


def test_an_archive_holds_the_deck(grunt):
    cards = [Card(name="Card A", text="Words.", copies=2, effect="units", amount=3, rank="Grunt")]
    cards.append(POTION_OF_STRENGTH)
    for card in cards:
        deck.add_card(grunt.by(), card=card)
    copy_of(grunt.by())
    assert deck_of(Competition.objects.filter(game="grunt").exclude(pk=grunt.campaign.pk).get()) == cards
