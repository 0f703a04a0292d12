"""A campaign in turns, through its actions."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime
from random import Random

import pytest

from campaigns.actions import battle_reports, battles, turns
from campaigns.actions.ending import end_campaign
from campaigns.models import Border
from campaigns.queries.desk import desk
from campaigns.queries.shifts import Shift
from campaigns.queries.tasks import tasks
from league.core.competitions import creating, entrants
from league.core.game.tasks import Pile
from league.core.journal.verify import verify
from league.core.journal.write import NotAllowed
from rules.grunt.taps import Wounds
from rules.refusal import Refusal
from tests.campaigns.club import GruntClub
from tests.campaigns.turns import battle_of, campaign_of, change, seats, set_up, shift, take_back, win
from tests.club import correct, preview, set_rules, undo_correction
from tests.core.archiving import copy_of
from tests.rules.grunt.test_shift import check_the_draw
from tests.snapshots import built_once

FIVE = ("comets", "dogs", "kings", "owls", "rams")
COMETS_DOGS, KINGS_OWLS = ("comets", "dogs"), ("kings", "owls")


@pytest.fixture
@built_once
def five(new_grunt):
    return new_grunt(teams=FIVE)


@pytest.fixture
def first(five):
    shift(five, COMETS_DOGS, KINGS_OWLS, resting=["rams"])
    return five


def borders(club: GruntClub):
    """Each turn, with what became of each pair's battle."""
    return [
        {
            (each.home.slug, each.away.slug): each.battle.status
            if each.battle
            else "carried"
            if each.is_carried
            else "dropped"
            for each in turn.neighbours
        }
        | {army.slug: "rests" for army in turn.resting}
        for turn in campaign_of(club).turns
    ]


def conquered(club, number=None):
    now = campaign_of(club)
    found = now.conquests_in(now.turns[number - 1]) if number else now.conquests
    return {each.army.slug: each.by.slug for each in found.values()}


def steps_of(club, slug):
    return [(task.title, task.button) for task in tasks(club.by(slug), campaign_of(club))]


@pytest.mark.parametrize("seed", range(2))
def test_the_draw_keeps_its_promises_through_absences_and_battles_carried_over(five, seed):
    rng, met, rests, carried = Random(seed), Counter(), Counter(), []
    for _ in range(7):
        free = [slug for slug in FIVE if slug not in carried]
        absent = rng.sample(free, rng.choice([0, 0, 1]))
        turn = shift(five, absent=absent, carry=True)
        pairs = [[army.slug for army in each.armies] for each in turn.neighbours]
        assert not carried or carried in pairs
        present = [slug for slug in free if slug not in absent]
        check_the_draw([pair for pair in pairs if pair != carried], present, met, rests)
        assert {army.slug for army in turn.resting} == set(present).difference(*pairs)
        carried = rng.choice([[], [], pairs[-1]])
        for pair in pairs:
            if pair != carried:
                win(five, rng.choice(pair))


def test_a_shift_is_an_organisers_and_gives_each_army_one_place(five, new_grunt):
    stranger = new_grunt("other", teams=["comets"]).army("comets")
    one = seats(five, [COMETS_DOGS], [])
    with pytest.raises(NotAllowed):
        turns.shift_kingdoms(five.by("comets"), number=1, **one)
    for refusal, asked in {
        "only one place": seats(five, [COMETS_DOGS], ["dogs"]),
        "can have only one": seats(five, [("dogs", "dogs")], []),
        "two kingdoms": seats(five, [], ["dogs"]),
        "out of the campaign": one | {"resting": [stranger]},
        "looks like a slip": one | {"day": date(26, 1, 1)},
        "next turn is now turn 1": one | {"number": 2},
    }.items():
        with pytest.raises(Refusal, match=refusal):
            turns.shift_kingdoms(five.by(), **{"number": 1} | asked)
    assert borders(five) == []


def test_either_neighbour_sets_up_and_calling_off_leaves_them_neighbours(first):
    with pytest.raises(NotAllowed):
        battles.accept_challenge(first.by("rams"), battle=battle_of(first, "dogs"))
    for slug in COMETS_DOGS:
        battles.call_off(first.by(slug), battle=set_up(first, slug))
        assert steps_of(first, "comets") == [("Dogs lie on your border", "Set up the battle")]
        assert first.army(slug).in_battle is None
    with pytest.raises(NotAllowed, match="Only an organiser can drop"):
        battles.call_off(first.by("dogs"), battle=battle_of(first, "dogs"))
    battles.call_off(first.by(), battle=battle_of(first, "dogs"))
    assert borders(first) == [{COMETS_DOGS: "dropped", KINGS_OWLS: "challenge", "rams": "rests"}]


def test_each_commander_and_the_desk_are_told_what_is_next(five):
    assert steps_of(five, "comets") == [("Wait for the kingdoms to shift", "")]
    assert steps_of(five, "organiser") == [("Shift the kingdoms", "Start turn 1")]
    five.report(five.set_up("dogs", "kings"), home={"fallen": five.units("dogs", "Soldier 1", "Soldier 2")})
    five.found("late")
    shift(five, COMETS_DOGS, ("owls", "late"), resting=["rams"], day=date(2001, 2, 3))

    def detail(slug):
        return next(each.detail for each in tasks(five.by(slug), campaign_of(five)) if not each.confirmation)

    # Dogs lost 18 of their worth and gained 10.
    assert (
        detail("comets") == "They get 1 more Grunt as a handicap. The battle is on Saturday 3 February 2001."
    )
    assert detail("dogs").startswith("You get 1 more Grunt")
    assert detail("owls").startswith("Late have a step to take first: muster")
    assert [button for _, button in steps_of(five, "late")] == ["Muster", "See the battle"]
    assert steps_of(five, "rams") == [("Rams rest in turn 1", "")]
    assert ("Kings are not in turn 1", "") in steps_of(five, "kings")
    overdue = [each for each in desk(campaign_of(five)) if each.pile == Pile.OVERDUE]
    assert {each.title: [button.label for button in each.buttons] for each in overdue} == {
        "Comets v Dogs": ["Set it up", "Drop it"],
        "Owls v Late": ["Drop it"],
    }


def test_a_battle_is_carried_over_whole_or_dropped_after_a_warning(first):
    set_up(first, "comets")
    begun = set_up(first, "kings")
    first.tap(Wounds(unit=first.unit("owls", "Leader"), change=1), by="kings")
    shift(first, ("owls", "kings"), ("comets", "rams"))
    assert (battle_of(first, "kings"), len(begun.log), first.army("dogs").in_battle) == (begun, 1, None)
    shown = preview(turns.shift_kingdoms, first.by(), number=3, **seats(first, [COMETS_DOGS], []))
    assert shown.notes == ["Kings v Owls would lose its set-up and its log of 1 tap."]
    assert borders(first) == [
        {COMETS_DOGS: "dropped", KINGS_OWLS: "carried", "rams": "rests"},
        {KINGS_OWLS: "set-up", ("comets", "rams"): "challenge"},
    ]
    take_back(first)
    assert borders(first) == [{COMETS_DOGS: "challenge", KINGS_OWLS: "set-up", "rams": "rests"}]
    assert len(battle_of(first, "kings").log) == 1


def test_only_those_who_have_not_fought_are_paired_again(first):
    win(first, "comets")
    with pytest.raises(Refusal, match="has been fought"):
        take_back(first)
    with pytest.raises(Refusal, match="Dogs have fought in this turn"):
        change(first, ("dogs", "rams"))
    with pytest.raises(Refusal, match="stands already"):
        change(first, KINGS_OWLS, resting=["rams"])
    change(first, ("kings", "rams"), resting=["owls"])
    assert borders(first) == [{COMETS_DOGS: "over", ("kings", "rams"): "challenge", "owls": "rests"}]
    earlier = campaign_of(first).turn
    shift(first)
    with pytest.raises(Refusal, match="shifted since"):
        turns.take_back_shift(first.by(), turn=earlier)


def test_a_reopened_report_stays_in_its_turn(first):
    battle = win(first, "comets", ending="castle")
    battle_reports.reopen_report(first.by(), battle=battle)
    shift(first, ("comets", "kings"))
    battle.refresh_from_db()
    assert borders(first)[0][COMETS_DOGS] == "set-up"
    first.report(battle, ending="castle")
    assert (conquered(first, 1), conquered(first)) == ({"dogs": "comets"}, {})


def test_a_withdrawn_battle_can_be_fought_afresh_and_still_be_restored(first):
    old = win(first, "comets")
    correct(first, first.withdrawal(old))
    change(first, ("kings", "rams"))
    assert borders(first)[0][COMETS_DOGS] == "withdrawn"
    change(first, COMETS_DOGS)
    fresh = win(first, "dogs")
    undo_correction(first)
    assert [(each, each.turn_id) for each in campaign_of(first).fought] == [
        (old, None),
        (fresh, fresh.turn_id),
    ]


@pytest.mark.parametrize("are_out", [False, True])
def test_conquest_follows_corrections_made_after_later_shifts(first, are_out):
    set_rules(first, conquered_are_out="true" if are_out else "false")
    battle, taken = win(first, "comets", ending="castle"), {"dogs": "comets"}
    assert conquered(first) == taken
    shift(first, ("comets", "rams"))
    lasting = taken if are_out else {}
    for correction, then in (
        (lambda: first.change(battle, ending="agreed"), {}),
        (lambda: first.withdrawal(battle), {}),
        (lambda: first.change(battle, winner="away"), {"comets": "dogs"}),
    ):
        correct(first, correction())
        assert (conquered(first, 1), conquered(first)) == (then, then if are_out else {})
        undo_correction(first)
        assert (conquered(first, 1), conquered(first)) == (taken, lasting)
    assert (first.army("dogs").pk in Shift(campaign_of(first)).armies) != are_out


def test_only_the_castle_that_put_an_army_out_is_lost_for_good(first):
    win(first, "comets", ending="castle")
    shift(first, KINGS_OWLS)
    set_rules(first, conquered_are_out="true")
    shift(first, ("dogs", "rams"))
    win(first, "rams", ending="castle")
    shift(first, KINGS_OWLS)
    for_good = {"dogs": "rams"}
    assert [conquered(first, n) for n in (1, 2, 3, 4)] == [{"dogs": "comets"}, {}, for_good, for_good]


def test_without_turns_a_conquest_lasts_until_the_next_battle(grunt):
    grunt.report(grunt.set_up(), ending="castle")
    grunt.report(grunt.set_up("comets", "kings"))
    assert conquered(grunt) == {"dogs": "comets"}
    grunt.report(grunt.set_up("dogs", "kings"))
    assert conquered(grunt) == {}


def test_the_way_of_arranging_battles_can_change_at_any_time(five):
    def challenge(home, away):
        battles.challenge(five.by(home), home=five.army(home), away=five.army(away))
        return five.battle()

    waiting = challenge("dogs", "comets")
    shift(five, COMETS_DOGS)
    assert battle_of(five, "comets") == waiting
    with pytest.raises(Refusal, match="goes by turns"):
        challenge("kings", "owls")
    set_rules(five, battles_by="both")
    with pytest.raises(Refusal, match="are neighbours"):
        challenge("comets", "dogs")
    assert ("Challenge an army", "Challenge") in steps_of(five, "kings")
    five.report(five.set_up(*KINGS_OWLS), ending="castle")
    assert conquered(five) == {"owls": "kings"}
    assert Shift(campaign_of(five)).remarks(five.army("kings"), five.army("owls")) == [
        "A repeat: fought once"
    ]
    set_rules(five, battles_by="challenges")
    with pytest.raises(Refusal, match="goes by challenge"):
        shift(five)
    assert win(five, "comets").is_over


def test_ending_keeps_the_neighbours_for_a_reopening(first):
    before = borders(first)
    end_campaign(first.by(), winner=first.army("rams"))
    with pytest.raises(Refusal, match="has ended"):
        shift(first)
    creating.reopen_competition(first.by())
    assert borders(first) == before


def test_an_army_can_be_disbanded_once_it_has_no_battle(first):
    with pytest.raises(Refusal, match="cannot be disbanded"):
        entrants.disband(first.by(), entrant=first.army("owls"))
    shift(first, ("comets", "kings"))
    for slug in ("owls", "rams"):
        entrants.disband(first.by(), entrant=first.army(slug))
    take_back(first)
    assert borders(first) == [{COMETS_DOGS: "challenge"}]


@pytest.mark.postgresql("It writes and reads an archive.")
def test_turns_and_their_corrections_go_through_an_archive(first):
    battle = win(first, "comets", ending="castle")
    starts = datetime(2030, 5, 6, 18, 30, tzinfo=UTC)
    shift(first, KINGS_OWLS, ("dogs", "rams"), resting=["comets"], starts_at=starts)
    correct(first, first.change(battle, ending="agreed"))
    before = borders(first)
    first.campaign = copy_of(first.by())
    turn = campaign_of(first).turn
    assert (borders(first), turn.day, turn.starts_at) == (before, date(2030, 5, 6), starts)
    undo_correction(first)
    assert conquered(first, 1) == {"dogs": "comets"}


def test_a_correction_from_before_there_were_turns_can_be_undone(grunt):
    grunt.report(battle := grunt.set_up())
    correct(grunt, grunt.change(battle, turns=9))
    made = grunt.campaign.corrections.get()
    for when in ("before", "after"):
        del made.rows[0][when]["turn_id"]
    made.save()
    shift(grunt)
    undo_correction(grunt)
    assert grunt.campaign.battles.get(pk=battle.pk).report.turns == 5


def test_verify_finds_an_army_in_two_places(first):
    extra = Border.objects.create(turn=campaign_of(first).turn, home=first.army("dogs"))
    assert "two places in turn 1" in " ".join(verify(first.campaign))
    extra.delete()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_changes_gives_an_army_two_battles_in_a_turn(first, seed):
    rng, done = Random(seed), Counter()

    def any_pairs():
        slugs = rng.sample(FIVE, rng.choice([2, 4]))
        return zip(slugs[::2], slugs[1::2], strict=True)

    def any_battle():
        return rng.choice(list(first.campaign.battles.all())[-3:])

    def report():
        battle = any_battle()
        if battle.is_waiting:
            battles.accept_challenge(first.by(), battle=battle)
            battle.refresh_from_db()
        first.report(battle)

    def withdraw():
        if not (battle := any_battle()).is_over:
            raise Refusal("It has no report.")
        correct(first, first.withdrawal(battle))

    moves = {
        "shift": lambda: shift(first, *any_pairs()),
        "change": lambda: change(first, *any_pairs()),
        "take back": lambda: take_back(first),
        "set up": lambda: battles.accept_challenge(first.by(), battle=any_battle()),
        "call off": lambda: battles.call_off(first.by(), battle=any_battle()),
        "report": report,
        "reopen": lambda: battle_reports.reopen_report(first.by(), battle=any_battle()),
        "withdraw": withdraw,
    }
    for name in rng.choices(list(moves), k=60):
        name = name if first.campaign.turns.exists() and first.campaign.battles.exists() else "shift"
        with suppress(Refusal):
            moves[name]()
            done[name] += 1
        assert verify(first.campaign) == [], name
    assert len(done) >= 6
