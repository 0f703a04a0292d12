"""Any correction leaves the books sound, and its undoing restores every figure."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from django import forms

from campaigns.actions.battle_reports import correction_of, replace_report
from campaigns.demo import made_up_report as made_up_battle
from campaigns.queries.logs import field_of
from league.core.corrections import correcting, past_steps, undoing
from league.core.corrections.previews import Unseen
from league.core.journal.verify import verify
from league.dreadball import demo
from league.dreadball.queries.matches import facts_of
from league.grind import demo as grind_demo
from league.grind.actions.matches import report_match
from league.grind.queries import report_of
from league.season.actions import result_corrections
from league.season.models import Team
from league.season.queries.season import Season
from rules.refusal import Refusal
from tests.campaigns import test_random_campaigns as campaign
from tests.club import browser
from tests.dreadball.test_random_seasons import check_limits

pytestmark = pytest.mark.slow
ON_POSTGRESQL = pytest.mark.postgresql("Every kind of action, with JSON whose keys it puts in another order.")

SEEDS = [pytest.param(0, marks=ON_POSTGRESQL), 1]


def apply(club, change, rng):
    """With each choice made at random."""
    keep, previewed = {}, ""
    while True:
        try:
            return correcting.correct(
                club.by(), change=change, reason="At random", keep=keep, previewed=previewed
            )
        except Unseen as unseen:
            keep |= {each.place: rng.random() < 0.5 for each in unseen.preview.undecided}
            previewed = unseen.preview.digest


def of_a_step(competition, rng):
    step = rng.choice(list(competition.actions.filter(is_step=True, is_live=True)))
    revision = past_steps.past_step(competition, step).revision
    if revision is None or rng.random() < 0.3:
        return past_steps.changing(competition, step, None)
    return past_steps.changing(
        competition, step, {name: _answer(field, rng) for name, field in revision.fields.items()}
    )


def _answer(field, rng):
    if isinstance(field, forms.ChoiceField):
        values = [
            each
            for value, label in field.choices
            for each, _ in (label if isinstance(label, list) else [(value, "")])
        ]
        return field.clean(str(rng.choice(values)))
    if isinstance(field, forms.IntegerField):
        return rng.randint(1, field.max_value)
    return " ".join(str(rng.randint(1, 6)) for _ in field.initial.split())


def correct_at_random(club, rng, *, change, figures, check, times):
    """Half the corrections are undone at once. The rest stand, and some are undone later, out of turn."""
    competition = club.by().competition
    for _ in range(times):
        before = figures()
        try:
            apply(club, change(), rng)
        except Refusal:
            assert figures() == before
            continue
        assert verify(competition) == []
        if rng.random() < 0.5:
            apply(club, undoing.undoing_of(competition.corrections.last()), rng)
            assert figures() == before
        elif rng.random() < 0.3:
            with suppress(Refusal):
                apply(club, undoing.undoing_of(rng.choice(list(competition.corrections.all()))), rng)
        check()
        assert verify(competition) == []
    assert browser().get(competition.corrections.last().get_absolute_url()).status_code == 200
    return Counter(each["fate"] for made in competition.corrections.all() for each in made.knock_ons)


def played(club, rng):
    return rng.choice(list(club.league.matches.filter(has_result=True).exclude(away=None)))


@pytest.mark.parametrize("seed", SEEDS)
def test_dreadball(new_club, seed):
    club, rng = new_club(teams={}, seed=seed), Random(seed)
    list(demo.play(club.by(), teams=3, rounds=6))
    slugs = list(Team.objects.filter(competition=club.league).values_list("slug", flat=True))

    def change():
        if (luck := rng.random()) < 0.35:
            return of_a_step(club.by().competition, rng)
        match = played(club, rng)
        if luck < 0.42:
            return result_corrections.withdrawal_of(match, seen=match.version)
        return club.change(match, **vars(demo.made_up_report(facts_of(match), rng)))

    def check():
        for slug in slugs:
            check_limits(club.team(slug))
            assert browser("organiser").get(club.team(slug).steps_url).status_code == 200
        # Whatever a correction leaves owing can be settled.
        if rng.random() < 0.6:
            club.settle(*slugs)
            assert not Season(club.league).unfinished_teams

    def figures():
        return (
            club.table(),
            [club.now(slug) for slug in slugs],
            [facts_of(each).report for each in Season(club.league).matches],
        )

    fates = correct_at_random(club, rng, change=change, figures=figures, check=check, times=20)
    assert set(fates) == {"restated", "kept", "reversed"}


@pytest.mark.parametrize("seed", SEEDS)
def test_grunt(new_grunt, seed):
    grunt, rng = new_grunt(seed=seed, starting_money=10, grunts=["gone", "made_up"][seed % 2]), Random(seed)

    def play(moves):
        for _ in range(moves):
            act, arguments = campaign.next_move(grunt, rng.choice(campaign.HOSTS), rng)
            with suppress(Refusal):
                act(grunt.by(), **arguments)

    def change():
        fought = list(grunt.campaign.battles.filter(status="over"))
        if (luck := rng.random()) < 0.3 or not fought:
            return of_a_step(grunt.by().competition, rng)
        battle = rng.choice(fought)
        if luck < 0.4:
            return grunt.withdrawal(battle)
        report = made_up_battle(field_of(battle), rng)
        return correction_of(
            battle, partial(replace_report, battle=battle, report=report, seen=battle.version)
        )

    def check():
        for army in map(grunt.now, campaign.HOSTS):
            assert army.money >= 0
            assert all(unit.level == 1 or unit.points >= 3 for unit in army.units.values())
        play(3)

    def figures():
        return (
            grunt.table(),
            [grunt.now(slug) for slug in campaign.HOSTS],
            [each.report for each in grunt.campaign.battles.all()],
        )

    play(120)
    assert correct_at_random(grunt, rng, change=change, figures=figures, check=check, times=15).total()


@ON_POSTGRESQL
def test_grind(new_grind):
    club, rng = new_grind(teams={}, pairing="swiss"), Random(1)
    list(grind_demo.play(club.by(), teams=5, rounds=4))

    def change():
        match = played(club, rng)
        if rng.random() < 0.2:
            return result_corrections.withdrawal_of(match, seen=match.version)
        report = grind_demo.made_up_report(rng)
        return result_corrections.correction_of(
            match, partial(report_match, match=match, report=report, seen=match.version)
        )

    def figures():
        return club.table(), [report_of(each) for each in Season(club.league).matches]

    def check():
        assert sum(difference for *_, difference in club.table()) == 0

    correct_at_random(club, rng, change=change, figures=figures, check=check, times=15)
