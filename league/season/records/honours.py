"""Who won each of a league's linked seasons, as far as this person may read them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from league.core.journal.write import Caller
from league.core.models import Competition, Entrant, Membership
from league.core.records.tables import Cell, RecordTable, Row, named, ranked
from league.season.models import Team
from league.season.prizes import Prize
from league.season.queries.awards import PLACES, WOODEN_SPOON
from league.season.queries.honours import ended, places, prizes
from league.season.queries.league_stage import before_play_offs
from league.season.queries.season import Season
from rules import words

PODIUM = PLACES[:3]


def boards(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    linked, noun = _linked(caller.competition), caller.competition.words.season
    # Those of every season, so that a team is known again after one that is hidden.
    every = Team.objects.filter(competition__in=linked, is_disbanded=False).select_related("division")
    teams = {team.pk: team for team in every}
    leagues = _readable(caller, linked)
    by_id = {league.pk: league for league in leagues}
    shown = [team for team in teams.values() if team.competition_id in by_id]
    for team in shown:
        team.competition = by_id[team.competition_id]
    seasons_over = ended(leagues, shown)
    won, honours = {}, {}
    for season, stage in zip(seasons_over, before_play_offs(seasons_over), strict=True):
        won[season.league] = places(season, stage)
        honours[season.league] = _cells(season, stage, won[season.league])
    titles = dict.fromkeys([*PLACES, WOODEN_SPOON, *(title for its in honours.values() for title in its)])
    rows = []
    for league in reversed(leagues):
        note = f"{noun.capitalize()} {league.season}" + ("" if league.has_ended else " · still being played")
        cells = [honours.get(league, {}).get(title, Cell("")) for title in titles]
        champions = next(iter(won.get(league, {}).get(PODIUM[0], [])), None)
        rows.append(Row([Cell(league.name, note, partial(league.url, "records")), *cells], champions))
    seasons = RecordTable(
        key="honours",
        title="Honours",
        explanation="Play-offs decide the first three where they were held, and with no third-place match "
        "the beaten semi-finalists share third. Otherwise the champions’ final table does, less any team "
        "that withdrew. Top of the table goes by the table as the play-offs began. "
        f"Each {noun}’s Awards page says how its awards were worked out. "
        f"A members-only {noun} is shown only to its members.",
        when_empty=f"No {noun} has ended yet. When an organiser ends this one, its champions and runners-up "
        f"are entered here, and each {noun} started from it adds its own.",
        headings=[noun.capitalize(), *titles],
        rows=rows if won else [],
        is_prose=True,
    )
    return [seasons, _roll_of_honour(list(won.values()), teams, shown)] if won else [seasons]


def _linked(league: Competition) -> list[int]:
    """The ids of all its seasons, from one query however many there are."""
    later = Competition.objects.filter(game=league.game).exclude(previous=None)
    before = {id: last for id, last in later.values_list("id", "previous") if last}
    ids = [league.pk]
    for step in (before, {last: id for id, last in before.items()}):
        id = league.pk
        while (id := step.get(id, 0)) and id not in ids:
            ids.append(id)
    return ids


def _readable(caller: Caller, ids: Sequence[int]) -> list[Competition]:
    """Oldest first."""
    joined = Membership.objects.filter(competition__in=ids, user=caller.user) if caller.user else ()
    memberships, leagues = {each.competition_id: each for each in joined}, []
    for league in Competition.objects.filter(pk__in=ids).order_by("season", "id"):
        there = replace(caller, competition=league)
        there.membership = memberships.get(league.pk)
        if there.may_read:
            leagues.append(league)
    return leagues


def _cells(season: Season, league_stage: Season, placed: dict[str, list[Team]]) -> dict[str, Cell]:
    """By the honour's name."""
    cells = {title: _cell(teams) for title, teams in placed.items()}
    return cells | {
        prize.title: _award_cell(prize) for prize in prizes(season, league_stage) if prize.winners
    }


def _award_cell(prize: Prize) -> Cell:
    first, *others = prize.winners
    if not others:
        return Cell(first.winner, link=first.team.get_absolute_url)
    return _shared([each.winner for each in prize.winners])


def _cell(teams: Sequence[Team]) -> Cell:
    return named(teams[0]) if len(teams) == 1 else _shared([team.name for team in teams])


def _shared(names: Sequence[str]) -> Cell:
    names = names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"]
    return Cell(words.listed(names), "shared" if names else "")


def _roll_of_honour(
    won: Sequence[dict[str, list[Team]]], teams: dict[int, Team], shown: Sequence[Team]
) -> RecordTable:
    def founder(team: Team) -> int:
        while team.previous_id and team.previous_id in teams:
            team = teams[team.previous_id]
        return team.pk

    latest = {founder(team): team for team in sorted(shown, key=lambda team: team.competition.season)}
    counts: dict[Team, Counter[str]] = defaultdict(Counter)
    for honours in won:
        for honour in PODIUM:
            for team in honours[honour]:
                counts[latest[founder(team)]][honour] += 1
    scores = {team: tuple(its[honour] for honour in PODIUM) for team, its in counts.items()}
    return RecordTable(
        key="roll-of-honour",
        title="Roll of honour",
        explanation="Over the seasons listed: by titles, then second places, then thirds. "
        "A team that came along from season to season counts as one, under its latest name.",
        when_empty="It starts with the first champions.",
        headings=["Team", "Titles", "Second", "Third"],
        leading="Titles",
        rows=ranked((score, Row([named(team), *map(Cell, score)], team)) for team, score in scores.items()),
    )
