from dataclasses import replace
from typing import cast

from django.http import HttpRequest, HttpResponse

from league.core.competitions.glance import MOST_LINES, first_and_own
from league.core.game.agenda import lay_out
from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.menu import waiting_of
from league.core.web.params import ParamsForm, PickField
from league.core.web.responses import page
from league.core.web.sharing import shared
from league.season.format import League
from league.season.game import game_of
from league.season.models import Round
from league.season.queries.bracket import bracket_of
from league.season.queries.draft import present_draft
from league.season.queries.latest import latest_in
from league.season.queries.lean_season import LeanSeason, season_for
from league.season.queries.marks import Marks
from league.season.queries.season import Season
from league.season.queries.sections import in_sections
from league.season.queries.tables import Table, ordering_of
from league.season.views.sharing import share_sums
from rules import words
from rules.standings import TableRow, splits


@for_readers
def league(request: HttpRequest, caller: Caller) -> HttpResponse:
    league = caller.competition
    season = season_for(caller)
    sums = share_sums(request, season)
    # Until this round has a result, the latest are the last round's.
    played = next((each for each in reversed(season.rounds) if each.pk in sums.played), None)
    season.include(rounds=[played] if played else [], matches=sums.latest_results)
    round, draft = season.round, present_draft(season)
    format = cast(League, game_of(league).format)
    agenda = waiting_of(request).agenda_in(league, lambda: format.agenda_in(caller, season, draft))
    # A player with no account looks here for their table, so at an event nothing comes above the pairings.
    has_room = draft or not league.is_event
    return page(
        request,
        "season/league.html",
        caller,
        agenda=lay_out(agenda, league, season.teams),
        table=season.table,
        tables=_short_tables(caller, season),
        marks=Marks(season),
        rulings=season.rulings,
        **ordering_of(league),
        round=round,
        season=season,
        stages=bracket_of(season),
        early=[
            match
            for match in season.at_hand
            if match.is_early and not match.has_result and match.round != round
        ],
        **(_glance(caller, season, round) if round else {}),
        earlier=_glance(caller, season, played) if played and played != round and has_room else None,
        friendlies=[match for match in season.at_hand if match.is_friendly and not match.is_finished],
        draft=draft,
        latest=shared(request, league, "latest", lambda: latest_in(season, sums.latest_results)),
    )


def _glance(caller: Caller, season: Season, round: Round) -> dict[str, object]:
    matches = in_sections(
        season, round, season.noted(round) if round == season.round else season.matches_in(round)
    )
    shown = first_and_own(matches, lambda match: any(map(caller.coaches, match.teams.values())))
    return {"of_round": round, "matches": shown, "not_shown": len(matches) - len(shown)}


def _short_tables(caller: Caller, season: Season) -> list[Table]:
    """The divisions share the lines between them."""
    if len(season.table) <= MOST_LINES:
        return season.tables
    most = max(1, MOST_LINES // len(season.tables))
    return [
        replace(table, lines=first_and_own(table.lines, lambda line: caller.coaches(line[0]), most))
        for table in season.tables
    ]


@for_readers
def full_table(request: HttpRequest, caller: Caller) -> HttpResponse:
    league, season = caller.competition, LeanSeason(caller.competition)
    closed = [round for round in season.rounds if round.status == Round.Status.CLOSED]
    after = ParamsForm(request.GET, after=PickField({round.number: round for round in closed})).get("after")
    if not after:
        share_sums(request, season)
    tables = season.tables_after(after)
    table = [line for each in tables for line in each.lines]
    return page(
        request,
        "season/full_table.html",
        caller,
        table=table,
        tables=tables,
        marks=None if after else Marks(season),
        after=after,
        has_todays_divisions=after and season.divisions and not after.rankings.exists(),
        is_unranked=after
        and game_of(league).phrases.ranking_unit
        and not any(line.ranking for _, line in table),
        closed=closed[::-1],
        **ordering_of(league),
        rulings=[each for each in season.rulings if after is None or each.round_number <= after.number],
        splits=[_tell_split(season, *each) for each in splits([line for _, line in table])],
    )


def _tell_split(season: Season, above: TableRow, below: TableRow, level: list[str], measure: str) -> str:
    names = game_of(season.league).measure_names
    both = f"{season.teams[above.team]} and {season.teams[below.team]}"
    told = f"{both} are level on {words.listed(names[each] for each in level)}"
    if not measure:
        return f"{told}, so they share a position."
    ours, theirs = (words.figure(line.measures[measure]) for line in (above, below))
    return f"{told}, and split by {names[measure]}: {ours} to {theirs}."
