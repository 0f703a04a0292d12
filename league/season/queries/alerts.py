"""What a league's coaches can ask to be e-mailed about."""

from collections.abc import Collection, Iterator
from functools import partial
from uuid import UUID

from league.core.game.news import Alert
from league.core.models import Competition, Topic
from league.season.models import Match, Round, Team
from league.season.queries.draft import draft_of
from league.season.queries.season import Season


def needs_checking(match: Match, team: Team) -> bool:
    """Whether that team has still to confirm or dispute the result."""
    if not match.has_result or match.is_walkover or match.agrees(match.side_of(team)):
        return False
    return not match.dispute or (match.changed_since_dispute and match.disputed_by_id == team.pk)


def picks(league: Competition) -> Iterator[Alert]:
    for round in league.rounds.filter(status=Round.Status.PAIRING, method=Round.Method.PICKS):
        for team in draft_of(Season(league), round).pickers:
            yield Alert(
                topic=Topic.PICK,
                entrant=team,
                key=f"pick-{round.pk}-{team.pk}",
                title="It is your pick",
                detail=tell_turn(round, team),
                path=round.get_absolute_url(),
                until=round.pick_deadline(team),
            )


def tell_turn(round: Round, team: Team) -> str:
    told = f"It is the turn of {team} in round {round.number}."
    if until := round.pick_deadline(team):
        told += f" Pick by {round.competition.tell_time(until)}, or an opponent is drawn."
    return told


def of_matches(league: Competition, subjects: Collection[UUID]) -> Iterator[Alert]:
    matches = league.matches.filter(uuid__in=subjects, is_imported=False).exclude(away=None)
    for match in matches.select_related("round", "home", "away"):
        for team in match.teams.values():
            if not team.withdrawal:
                yield from _waiting_for(match, team)


def _waiting_for(match: Match, team: Team) -> Iterator[Alert]:
    alert = partial(Alert, entrant=team, path=match.get_absolute_url(), subject=match.uuid)
    whose = f"{match.pk}-{team.pk}"
    if needs_checking(match, team):
        yield alert(
            topic=Topic.REPORT,
            key=f"report-{whose}-{match.version}",
            title="Check the result",
            detail=f"{match.occasion}: {match.told}. Confirm it, or dispute it.",
        )
    if match.has_result or match.has_kicked_off or (rival := match.opponent_of(team)) is None:
        return
    if match.early_asked_by_id == rival.pk and match.round and match.round.is_planned:
        yield alert(
            topic=Topic.CHALLENGE,
            key=f"early-{whose}",
            title=f"{rival} ask to play early",
            detail=f"{match.occasion}: {match}.",
        )
    if match.starts_at and match.time_proposed_by_id == rival.pk:
        yield alert(
            topic=Topic.CHALLENGE,
            key=f"time-{whose}-{match.starts_at.timestamp():.0f}",
            title=f"{rival} propose a time",
            detail=f"{match}, on {match.competition.tell_time(match.starts_at)}.",
            until=match.starts_at,
        )


def unreported(round: Round) -> list[Match]:
    """Those that its deadline applies to."""
    unplayed = round.matches.filter(has_result=False).select_related("home", "away")
    return [match for match in unplayed if not match.is_put_off]


def yet_to_report(round: Round) -> Iterator[tuple[Team, str]]:
    for match in unreported(round):
        yield from ((team, f"{match} has not been reported.") for team in match.teams.values())
