"""Opening a round, and publishing its pairings."""

from league.core.write import Write, action
from league.season.models import ClosingRanking, Match, Round, game_of
from league.season.pairings import draw, fixture, require_draft
from league.season.season import Season
from rules import pairing, words
from rules.refusal import Refusal


@action
def open_round(write: Write, *, number: int, despite_unfinished: bool = False) -> None:
    write.require_organiser()
    season = Season(write.competition)
    last = season.round
    if number != len(season.rounds) + 1:
        raise Refusal(f"The next round is round {len(season.rounds) + 1}, not round {number}.")
    if sum(not team.withdrawal for team in season.teams.values()) < 2:
        raise Refusal("A round needs two teams or more.")
    if last and last.is_pairing:
        raise Refusal(f"{last} is still being paired.")
    if (season.unfinished_matches or season.unfinished_teams) and not despite_unfinished:
        raise Refusal(
            "Some matches or post-match steps are not finished, and the picking order rests on them."
        )
    if last:
        game_of(write.competition).round_closing(write, last)
        # Closing can cost teams cash.
        season = Season(write.competition)
        last.status = Round.Status.CLOSED
        last.save()
        ClosingRanking.objects.bulk_create(
            ClosingRanking(round=last, team=team, ranking=team.ranking) for team in season.teams.values()
        )
    positions, method = (
        {team.pk: line.position for team, line in season.table},
        write.competition.settings["pairing"],
    )
    order = pairing.picking_order(
        positions=positions, lots=write.rng.sample(sorted(positions), len(positions))
    )
    round = write.competition.rounds.create(number=number, picking_order=order, method=method)
    # A club night waits to hear who came.
    if method in (Round.Method.ROUND_ROBIN, Round.Method.SWISS):
        draw(write, round)
    write.record(f"Opened round {number}.")


@action
def cancel_round(write: Write, *, round: Round) -> None:
    write.require_organiser()
    require_draft(write, round)
    write.record(f"Cancelled the opening of round {round.number}.")
    round.delete()
    if last := write.competition.rounds.last():
        last.status = Round.Status.PUBLISHED
        last.save()
        last.rankings.all().delete()


@action
def publish_round(write: Write, *, round: Round) -> None:
    write.require_organiser()
    draft, league = require_draft(write, round), write.competition
    if draft.picker:
        raise Refusal(f"{draft.picker} have still to pick.")
    if draft.unpaired:
        raise Refusal(f"{words.listed(draft.unpaired)} are not paired yet.")
    if not draft.picks and not draft.forced:
        raise Refusal("A round needs two teams or more.")
    if unfinished := [team for team in draft.order if team.due and team != draft.bye]:
        raise Refusal(
            f"Publishing fixes the rankings for this round, so {words.listed(unfinished)} "
            "must finish their post-match steps first."
        )
    for home, away in draft.forced:
        fixture(round, home, away, was_forced=True).save()
    if draft.bye:
        fixture(round, draft.bye, None, has_result=True, winner="home").save()
    round.published_place = write.record(f"Published the pairings for round {round.number}.").place
    round.status = Round.Status.PUBLISHED
    round.save()
    game_of(league).round_published(write, round)


@action
def unpublish_round(write: Write, *, round: Round) -> None:
    write.require_organiser()
    if round.status != Round.Status.PUBLISHED or has_begun(list(round.matches.all())):
        raise Refusal("Pairings can be taken back only in the present round, before any match is reported.")
    game_of(write.competition).round_taken_back(write, round)
    round.matches.filter(away=None).delete()
    round.matches.filter(was_forced=True).delete()
    round.status, round.published_place = Round.Status.PAIRING, None
    round.save()
    write.record(f"Took back the pairings for round {round.number}.")


def has_begun(matches: list[Match]) -> bool:
    return any(match.has_kicked_off or (match.has_result and not match.is_bye) for match in matches)
