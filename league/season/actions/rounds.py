"""Opening a round, and publishing its pairings."""

from collections.abc import Iterable

from django.db.models import Q

from league.core.journal.action import action
from league.core.journal.write import Write
from league.season.actions.pairings import draw, fixture, number_tables, require_draft
from league.season.game import game_of
from league.season.models import ClosingRanking, Match, Round, Team
from league.season.queries.season import Season
from rules import pairing, words
from rules.refusal import Refusal


@action("open_round")
def open_round(write: Write, *, number: int, despite_unfinished: bool = False) -> None:
    write.require_organiser()
    season, league = Season(write.competition), write.competition
    if season.play_offs:
        raise Refusal("The play-offs have begun, so there are no more league rounds.")
    if sum(not team.withdrawal for team in season.teams.values()) < 2:
        raise Refusal("A round needs two teams or more.")
    close_round(write, season, before=number, despite_unfinished=despite_unfinished)
    round = next(
        iter(season.planned), Round(competition=league, number=number, method=league.settings["pairing"])
    )
    round.status = Round.Status.PAIRING
    fix_picking_order(write, round)
    round.save()
    require_draft(write, round)
    # A club night waits to hear who came.
    if round.method in (Round.Method.ROUND_ROBIN, Round.Method.SWISS):
        draw(write, round)
    write.record(f"Opened round {number}.")


def fix_picking_order(write: Write, round: Round) -> None:
    # Read again, since closing a round can change the table.
    positions = {team.pk: line.position for team, line in Season(write.competition).table}
    round.picking_order = pairing.picking_order(
        positions=positions, lots=write.rng.sample(sorted(positions), len(positions))
    )


def close_round(
    write: Write, season: Season, *, before: int, despite_unfinished: bool, is_the_last: bool = False
) -> None:
    """The present round, if there is one. `before` is the number that the organiser took to be next."""
    last = season.round
    if before != len(season.rounds) + 1:
        raise Refusal(f"The next round is round {len(season.rounds) + 1}, not round {before}.")
    if last and last.is_pairing:
        raise Refusal(f"{last} is still being paired.")
    if season.is_unfinished and not despite_unfinished:
        raise Refusal("Some matches or post-match steps are not finished, and the table rests on them.")
    if last and last.status == Round.Status.PUBLISHED:
        game = game_of(write.competition)
        (game.rounds.cut_short if is_the_last else game.rounds.closing)(write, last)
        shut(write, last)


def shut(write: Write, round: Round) -> None:
    round.status = Round.Status.CLOSED
    round.save()
    teams = Season(write.competition).teams.values()
    place = write.competition.version
    ClosingRanking.objects.bulk_create(ClosingRanking.of(round, team, place=place) for team in teams)


def go_back_a_round(write: Write) -> None:
    """Whatever was ruled in the round that has gone now belongs to the one before."""
    last = write.competition.rounds.opened().last()
    number = last.number if last else 0
    write.competition.rulings.filter(round_number__gt=number).update(round_number=number)
    if last:
        last.status = Round.Status.PUBLISHED
        last.save()
        last.rankings.all().delete()


@action("cancel_round")
def cancel_round(write: Write, *, round: Round) -> None:
    write.require_organiser()
    require_draft(write, round)
    write.record(f"Cancelled the opening of round {round.number}.")
    # A plan that was made after it opened counts on its pairings, and on its number.
    if later := write.competition.rounds.planned().first():
        round.cycles = later.cycles
    if round.was_planned:
        round.status, round.is_across = Round.Status.PLANNED, False
        round.save()
    else:
        round.delete()
    go_back_a_round(write)


@action("publish_round")
def publish_round(write: Write, *, round: Round) -> None:
    write.require_organiser()
    draft = require_draft(write, round)
    if draft.pickers:
        raise Refusal(f"{words.listed(draft.pickers)} have still to pick.")
    if draft.unpaired:
        raise Refusal(f"{words.listed(draft.unpaired)} are not paired yet.")
    if not (draft.forced or draft.crossed) and not round.matches.exists():
        raise Refusal("A round needs two teams or more.")
    for home, away in draft.forced:
        fixture(round, home, away, was_forced=True).save()
    for home, away in draft.crossed:
        fixture(round, home, away, was_forced=True, replaces_byes=True).save()
    for team in (byes := draft.byes):
        bye(round, team).save()
    publish(write, round, [team for team in draft.order if team not in byes])


def bye(round: Round, team: Team) -> Match:
    return fixture(round, team, None, has_result=True, winner="home")


def require_ready(teams: Iterable[Team]) -> None:
    if unfinished := [team for team in teams if team.due]:
        raise Refusal(
            "That locks the rankings for the match, "
            f"so {words.listed(unfinished)} must finish their post-match steps first."
        )


def publish(write: Write, round: Round, playing: Iterable[Team]) -> None:
    require_ready(playing)
    round.published_place = write.record(f"Published the pairings for {round.in_full}.").place
    round.status = Round.Status.PUBLISHED
    # It may have been started for pairings that were then taken back.
    round.clear_clock()
    round.save()
    number_tables(round)
    game_of(write.competition).rounds.published(write, round)


@action("unpublish_round")
def unpublish_round(write: Write, *, round: Round) -> None:
    """A league round goes back to being a draft. A play-off round is gone, until it is opened again."""
    write.require_organiser()
    if round.status != Round.Status.PUBLISHED or has_begun(round.matches.all()):
        raise Refusal("Pairings can be taken back only in the present round, before any match is reported.")
    game_of(write.competition).rounds.taken_back(write, round)
    write.record(f"Took back the pairings for {round.in_full}.")
    if round.stage:
        round.delete()
        go_back_a_round(write)
        return
    round.matches.filter(Q(away=None) | Q(was_forced=True) | Q(by_withdrawal=True, early_in=None)).delete()
    round.matches.update(table_number=None)
    round.status, round.published_place = Round.Status.PAIRING, None
    round.save()


def has_begun(matches: Iterable[Match]) -> bool:
    return any(not match.is_early and not match.may_be_re_paired for match in matches)
