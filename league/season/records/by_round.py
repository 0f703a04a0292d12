"""Each team's position and ranking after every round."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from league.core.journal.write import Caller
from league.core.models import Entrant
from league.core.records.charts import Chart, line_chart
from league.core.records.tables import Cell, RecordTable, Row, named
from league.season.game import game_of
from league.season.models import Match, Round, Team
from league.season.queries.briefs import Brief
from league.season.queries.lean_season import LeanSeason
from league.season.queries.outcomes import outcomes_of
from league.season.queries.season import Season
from league.season.queries.tables import Placing, levels_of
from rules import words
from rules.standings import TableRow, placed, standings

MOST_LINES, MOST_ROUNDS = 16, 60
Series = dict[Entrant, list[tuple[int, int]]]
Pick = Callable[[list[int]], int]


class Standing(NamedTuple):
    """`ranking` is None after an imported round, which kept none."""

    round: Round
    position: int
    points: int
    ranking: int | None
    division: str = ""


Past = dict[Team, list[Standing]]


def history(season: Season) -> Past:
    """For each team on the table, in the order of the latest one."""
    found: dict[int, list[Standing]] = defaultdict(list)
    latest: Sequence[TableRow] = ()
    for round, latest, rankings, placing in _tables(season):
        for line in latest:
            ranking, division = rankings.get(line.team), str(placing[line.team] or "")
            found[line.team].append(Standing(round, line.position, line.points, ranking, division))
    return {season.teams[line.team]: found[line.team] for line in latest}


def _tables(season: Season) -> Iterator[tuple[Round, list[TableRow], dict[int, int], Placing]]:
    """What `Season.table_after` gives for each closed round, and then the table now if play has gone on.

    Each comes with the rankings that are known, and the divisions. One set of lines is kept running, so
    that each result is added once: read each table before the next.
    """
    league = season.league
    results: dict[int, list[Brief | Match]] = defaultdict(list)
    for match in season.counting(season.briefs):
        results[match.round_number].append(match)
    ruled = defaultdict(list)
    for ruling in season.rulings:
        # One made before round 1 counts from round 1.
        ruled[max(1, ruling.round_number)].append(ruling)
    unranked = dict.fromkeys(season.teams, 0)
    carried = [(id, brought) for id, team in season.teams.items() if (brought := team.carried)]
    lines = {line.team: line for line in standings(rankings=unranked, outcomes=(), order=(), carried=carried)}
    order, off_table = league.settings["table_order"].split(","), season.off_table

    for round in season.rounds:
        if round.status != Round.Status.CLOSED:
            if any(match.has_result and not match.is_bye for match in season.briefs_in(round)):
                now = [line for _, line in season.table]
                yield round, now, {line.team: line.ranking for line in now}, season.placing_in(())
            return
        for outcome in outcomes_of(league, results[round.number]):
            lines[outcome.team].add(outcome)
        for ruling in ruled[round.number]:
            lines[ruling.team_id].points += ruling.points
        table, placing = {}, season.placing_in(season.closing_of(round))
        kept = {each.team_id: each.ranking for each in season.closing_of(round)}
        for id, ranking in season.rankings_after(round, kept).items():
            table[id] = lines[id]
            table[id].ranking = ranking
        yield round, placed(table, order=order, off_table=off_table, levels=levels_of(placing)), kept, placing


def boards(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    league, phrases = caller.competition, game_of(caller.competition).phrases
    season = LeanSeason(league)
    past = history(season)
    in_the_league = _before_the_play_offs(past)
    has_play_offs = bool(season.round and season.round.stage)
    found = [
        _positions(season, teams, picked, key="position" + f"-{n}" * (n > 1), division=name)
        for n, (name, teams) in enumerate(_by_division(past, in_the_league).items(), start=1)
    ]
    if phrases.ranking_unit:
        rankings: Series = {
            team: points
            for team, its in past.items()
            if (points := [(at.round.number, at.ranking) for at in its if at.ranking is not None])
        }
        rankings = dict(sorted(rankings.items(), key=lambda each: -each[1][-1][1]))
        found.append(
            RecordTable(
                key="ranking",
                title="Ranking by round",
                explanation=f"{phrases.ranking} Each is as the round closed, or as it is now. "
                "Imported rounds kept no rankings, and are left out."
                + " Play-off stages are numbered on from the last round." * has_play_offs
                + f" The highest {MOST_LINES} are drawn." * (len(rankings) > MOST_LINES),
                when_empty="Each team’s line starts with the first round played here. "
                "Imported rounds kept no rankings.",
                headings=["Team", "Latest", "Highest", "Lowest"],
                leading="Latest",
                rows=[_row(team, [y for _, y in its], best=max, worst=min) for team, its in rankings.items()],
                chart=_chart(rankings, picked),
            )
        )
    if picked:
        its = next((its for team, its in in_the_league.items() if team.pk == picked.pk), [])
        found.append(_round_by_round(picked, its, has_ranking=bool(phrases.ranking_unit)))
    return found


def _by_division(order: Iterable[Team], past: Past) -> dict[str, Past]:
    """A team is in its latest, with only the rounds that it spent there: no other position compares."""
    found: dict[str, Past] = {past[team][-1].division: {} for team in order if team in past}
    for team, its in past.items():
        found[its[-1].division][team] = [at for at in its if at.division == its[-1].division]
    if len(found) > 1:
        found.pop("", None)
    return found or {"": {}}


def _positions(season: Season, past: Past, picked: Entrant | None, *, key: str, division: str) -> RecordTable:
    positions: Series = {team: [(at.round.number, at.position) for at in its] for team, its in past.items()}
    drawn = "Tap a name to pick out its line, and to see its figures round by round."
    if len(positions) > MOST_LINES:
        drawn += f" The top {MOST_LINES} of the table are drawn: choose any other team above."
    if len(season.rounds) > MOST_ROUNDS:
        drawn += f" The last {MOST_ROUNDS} rounds are drawn."
    if positions and (last := next(iter(past.values()))[-1].round).status != Round.Status.CLOSED:
        drawn += f" Round {last.number} is still open, and is shown as it stands."
    drawn += " Play-offs are left out." * bool(season.round and season.round.stage)
    drawn += " A team’s line covers only its rounds in this division." * bool(division)
    return RecordTable(
        key=key,
        title="Position by round" + f": {division}" * bool(division),
        explanation=f"{drawn} Every round follows today’s table order, and any corrections. "
        "Teams that nothing splits share a position.",
        when_empty="Each team’s line starts with the first result of round 1.",
        headings=["Team", "Latest", "Best", "Worst"],
        leading="Latest",
        rows=[_row(team, [y for _, y in its], best=min, worst=max) for team, its in positions.items()],
        chart=_chart(positions, picked, of_positions=True),
    )


def _before_the_play_offs(past: Past) -> Past:
    """A stage is a round, but gives nobody a position."""
    kept = {
        team: before for team, its in past.items() if (before := [at for at in its if not at.round.stage])
    }
    return dict(sorted(kept.items(), key=lambda each: each[1][-1].position))


def _row(team: Entrant, figures: list[int], *, best: Pick, worst: Pick) -> Row:
    return Row([named(team), Cell(figures[-1]), Cell(best(figures)), Cell(worst(figures))], team)


def _chart(series: Series, picked: Entrant | None, *, of_positions: bool = False) -> Chart | None:
    drawn = {
        team: points[-MOST_ROUNDS:]
        for place, (team, points) in enumerate(series.items())
        if place < MOST_LINES or (picked and picked.pk == team.pk)
    }
    return line_chart(drawn, picked=picked, of_positions=of_positions) if drawn else None


def _round_by_round(team: Entrant, its: Sequence[Standing], *, has_ranking: bool) -> RecordTable:
    def table_url(round: Round) -> str:
        return f"{team.competition.url('table')}?after={round.number}"

    rows = [
        Row(
            [
                Cell(
                    str(at.round),
                    "" if at.round.status == Round.Status.CLOSED else "so far",
                    partial(table_url, at.round),
                ),
                Cell(at.position, shown=f"{ordinal(at.position)}{f' in {at.division}' * bool(at.division)}"),
                Cell(at.points, shown=words.figure(at.points)),
                *[Cell("", shown="–") if at.ranking is None else Cell(at.ranking)] * has_ranking,
            ]
        )
        for at in reversed(its)
    ]
    return RecordTable(
        key="rounds",
        title=f"{team}, round by round",
        explanation="Latest first. Each round leads to the whole table as it was then.",
        when_empty=f"{team} have not been on the table after any round. "
        "A house team, or one that was struck out, never is.",
        headings=["After", "Position", "Points", *["Ranking"] * has_ranking],
        leading="Position",
        rows=rows,
    )
