"""Opening a round, pairing it by picks, and publishing it."""

from typing import Any

from league.core.write import Write, action
from league.season.models import ClosingRanking, Match, Round, Team, game_of
from league.season.season import Draft, Season
from rules import pairing, words
from rules.refusal import Refusal


@action
def open_round(write: Write, *, number: int, despite_unfinished: bool = False) -> None:
    write.require_organiser()
    season = Season(write.competition)
    last = season.round
    if number != len(season.rounds) + 1:
        raise Refusal(f"The next round is round {len(season.rounds) + 1}, not round {number}.")
    if len(season.teams) < 2:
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
    order = pairing.picking_order(
        positions={team.pk: line.position for team, line in season.table},
        lots=write.rng.sample(sorted(season.teams), len(season.teams)),
    )
    write.competition.rounds.create(number=number, picking_order=order)
    write.record(f"Opened round {number}.")


@action
def cancel_round(write: Write, *, round: Round) -> None:
    write.require_organiser()
    _draft(write, round)
    write.record(f"Cancelled the opening of round {round.number}.")
    round.delete()
    if last := write.competition.rounds.last():
        last.status = Round.Status.PUBLISHED
        last.save()
        last.rankings.all().delete()


@action
def pick_opponent(write: Write, *, round: Round, team: Team, opponent: Team) -> None:
    write.require_coach(team)
    draft = _draft(write, round)
    if team != draft.picker:
        raise Refusal(
            f"It is the turn of {draft.picker} to pick." if draft.picker else "Every team is paired."
        )
    if opponent not in draft.choices:
        raise Refusal(f"{team} can pick {words.listed(draft.choices, 'or')}.")
    _fixture(round, team, opponent, was_picked=True).save()
    write.record(f"{team} picked {opponent} for round {round.number}.", opponent, acting_for=team)


@action
def pair_the_rest(write: Write, *, round: Round) -> None:
    """Each team in turn draws its opponent, from those it has met least."""
    write.require_organiser()
    season = Season(write.competition)
    draft, drawn = _draft(write, round), []
    while picker := draft.picker:
        met = [match.opponent_of(picker) for match in season.matches_of(picker) if match.round_id]
        opponent = min(write.rng.sample(draft.choices, len(draft.choices)), key=met.count)
        drawn.append(_fixture(round, picker, opponent, was_picked=True))
        draft = season.draft(round, drawn)
    if drawn:
        Match.objects.bulk_create(drawn)
        write.record(f"Drew {words.count(len(drawn), 'pairing')} for round {round.number} by lot.")


@action
def take_back_pick(write: Write, *, match: Match) -> None:
    write.require_organiser()
    if match.round is None or _draft(write, match.round).picks[-1] != match:
        raise Refusal("Only the latest pick can be taken back.")
    write.record(f"Took back the pick of {match.home}, who had chosen {match.away}.", *match.teams.values())
    match.delete()


@action
def publish_round(write: Write, *, round: Round) -> None:
    write.require_organiser()
    draft, league = _draft(write, round), write.competition
    if draft.picker:
        raise Refusal(f"{draft.picker} have still to pick.")
    if not draft.picks and not draft.forced:
        raise Refusal("A round needs two teams or more.")
    if unfinished := [team for team in draft.order if team.due and team != draft.bye]:
        raise Refusal(
            f"Publishing fixes the rankings for this round, so {words.listed(unfinished)} "
            "must finish their post-match steps first."
        )
    for home, away in draft.forced:
        _fixture(round, home, away).save()
    if draft.bye:
        _fixture(round, draft.bye, None, has_result=True, winner="home").save()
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
    round.matches.filter(was_picked=False).delete()
    round.status, round.published_place = Round.Status.PAIRING, None
    round.save()
    write.record(f"Took back the pairings for round {round.number}.")


def has_begun(matches: list[Match]) -> bool:
    return any(match.has_kicked_off or (match.has_result and not match.is_bye) for match in matches)


def _fixture(round: Round, home: Team, away: Team | None, **more: Any) -> Match:
    return Match(
        competition=round.competition, round=round, round_number=round.number, home=home, away=away, **more
    )


def _draft(write: Write, round: Round) -> Draft:
    if not round.is_pairing:
        raise Refusal(f"The pairings for round {round.number} are published already.")
    return Season(write.competition).draft(round)
