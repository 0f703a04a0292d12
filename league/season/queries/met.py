"""Who has met whom, and who has sat out, as pairing needs to know it."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable

from league.season.models import Match, Team
from league.season.queries.briefs import Brief, ids_in
from rules.fixtures import Record


def record_of(matches: Iterable[Brief | Match], teams: Collection[Team], *, share_byes: bool) -> Record:
    """A forfeit counts as a meeting, so that a round robin ends."""
    record = Record([], coaches=_coaches(teams), share_byes=share_byes)
    for match in matches:
        if match.is_in_the_table:
            record.add(match.home_id, match.away_id)
            # So that a division's teams take turns at being the odd one.
            if match.replaces_byes:
                record.byes.update(ids_in(match))
    return record


def round_robin_record_of(
    matches: Iterable[Brief | Match], houses: Container[int], *, share_byes: bool
) -> Record:
    """A match against a house team stands in for a bye, and one between two odd teams for a bye each."""
    record = Record([], coaches={}, share_byes=share_byes)
    for match in matches:
        if match.is_in_the_table:
            ids = [id for id in ids_in(match) if id not in houses]
            if len(ids) == 2 and not match.replaces_byes:
                record.add(*ids)
            else:
                record.byes.update(ids)
    return record


def _coaches(teams: Collection[Team]) -> dict[int, int | str]:
    """Each team's, by account. One with no account is known by name, which may be an account's too."""
    named = defaultdict(set)
    for team in teams:
        if team.coach_id:
            named[team.coach_name.casefold()].add(team.coach_id)
    accounts: dict[str, int | str] = {name: ids.pop() for name, ids in named.items() if len(ids) == 1}
    return {
        team.pk: team.coach_id or accounts.get(name) or name
        for team in teams
        if (name := team.coach_name.casefold())
    }
