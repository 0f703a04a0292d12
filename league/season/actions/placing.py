"""Putting teams into divisions, and moving them, after a preview."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from league.core.corrections.previews import changes_between, require_agreed
from league.core.journal.action import action
from league.core.journal.write import Write
from league.season.actions.attendance import follow_the_teams
from league.season.actions.dropped_work import Arrangements, FixturesPreview, tell, to_come
from league.season.actions.pairings import draw
from league.season.models import Division, Match, Round, Team
from league.season.queries.season import Season, teams_in
from league.season.queries.seeds import SEEDINGS, seeded
from league.season.queries.tables import Placing
from rules import divisions as rules
from rules import pairing, words
from rules.refusal import Refusal

WAYS = {"lot": "by lot", "tiers": "in tiers", "snake": "in balanced groups"}
# More than this many moves are told of together.
MOST_TOLD = 3


@dataclass(frozen=True)
class PlacingPreview(FixturesPreview):
    """`tables` are each division's name and lines: position, team, points, and where it has come from."""

    tables: list[tuple[str, list[tuple[int, str, int, str]]]] = field(default_factory=list)


@action("place_teams")
def place_teams(write: Write, *, placing: Placing, previewed: str = "") -> None:
    """By hand. A team that is not named stays where it is."""
    write.require_organiser()
    move_teams(write, placing, previewed)


@action("deal_teams")
def deal_teams(write: Write, *, way: str, seeding: str = "table", lots: int, previewed: str = "") -> None:
    """Every team that is playing. `lots` starts the shuffle, so that what is saved is what was previewed."""
    write.require_organiser()
    season, divisions = Season(write.competition), list(write.competition.divisions.all())
    if way not in WAYS or seeding not in SEEDINGS:
        raise Refusal("Say how the teams are to be dealt out.")
    if len(divisions) < 2:
        raise Refusal("Dealing teams out takes two divisions or more.")
    teams = sorted(season.contenders, key=lambda team: team.pk)
    if len(teams) < 2 * len(divisions):
        raise Refusal(
            f"A division needs two teams or more, so {len(divisions)} divisions need {2 * len(divisions)}, "
            f"and this league has {len(teams)}."
        )
    Random(lots).shuffle(teams)
    how = WAYS[way]
    if way != "lot":
        teams, how = seeded(season, teams, seeding), f"{how}, seeded by {SEEDINGS[seeding]}"
    dealt = (rules.snake if way == "snake" else rules.tiers)(teams, len(divisions))
    placing = {team.pk: division for division, its in zip(divisions, dealt, strict=True) for team in its}
    # Or its line would be left in a table of its own.
    placing |= {
        id: divisions[-1]
        for id, team in season.teams.items()
        if team.withdrawal and not (team.division or team.is_house)
    }
    move_teams(write, placing, previewed, opening=f"Dealt the teams out {how}.")


def divisions_of_one(teams: Iterable[Team], among: Iterable[Division | None]) -> dict[Division, str]:
    """Each of those divisions that has just one of those teams, with the refusal."""
    theirs = defaultdict(list)
    for team in teams:
        theirs[team.division].append(team)
    return {
        each: f"{each} would have only {its[0]}, with nobody to play. A division needs two teams or more."
        for each in among
        if each and len(its := theirs[each]) == 1
    }


def move_teams(write: Write, placing: Placing, previewed: str, *, opening: str = "") -> None:
    """A team takes its results along, so no match that has been played changes."""
    arranged = Arrangements(write)
    before = arranged.season
    known = {None, *write.competition.divisions.all()}
    if not (placing.keys() <= before.teams.keys() and set(placing.values()) <= known):
        raise Refusal("One of those teams or divisions is no longer there. Load the page again.")
    moves = {
        team: placing[id]
        for id, team in before.teams.items()
        if placing.get(id, team.division) != team.division
    }
    if not moves:
        if opening:
            write.record(opening)
        return
    for division in set(moves.values()):
        Team.objects.filter(pk__in=[team.pk for team in moves if moves[team] == division]).update(
            division=division
        )
    touched = [
        each
        for team, to in moves.items()
        if not (team.withdrawal or team.is_house)
        for each in (team.division, to)
    ]
    if alone := divisions_of_one(Season(write.competition).contenders, touched):
        raise Refusal(" ".join(alone.values()))
    _fit_the_draft(write, before)
    follow_the_teams(write)
    after = Season(write.competition)
    preview = PlacingPreview(
        changes_between(to_come(before), to_come(after)),
        notes=[
            *_of_the_results(before, after, moves),
            *dict.fromkeys(each.summary for each in write.recorded),
        ],
        lost=arranged.tell_what_went(),
        tables=_tables(before, after),
        basis=sorted((team.pk, to.pk if to else 0) for team, to in moves.items()),
    )
    require_agreed(preview, previewed)
    write.record(" ".join(filter(None, [opening, *_tell_moves(moves)])), *moves)


def _fit_the_draft(write: Write, before: Season) -> None:
    """A pairing lapses if its teams are no longer where it took them to be. A Swiss draw starts again."""
    season = Season(write.competition)
    if (round := season.round) is None or not round.is_pairing:
        return
    positions = {team.pk: line.position for team, line in season.table}
    lots = [id for id in dict.fromkeys([*round.picking_order, *positions]) if id in positions]
    round.picking_order = pairing.picking_order(positions=positions, lots=lots)
    round.is_across &= len(season.divisions) > 1
    is_drawn = round.method in (Round.Method.SWISS, Round.Method.ROUND_ROBIN) and not round.was_planned
    drafted = [match for match in season.matches_in(round) if not match.is_early]
    lapsed = [
        match for match in drafted if is_drawn or _are_mates(before, match) != _are_mates(season, match)
    ]
    waiting = _waiting_for_the_others(before, round)
    round.absent = [id for id in round.absent if id not in waiting]
    round.save()
    round.matches.filter(pk__in=[match.pk for match in lapsed]).delete()
    if is_drawn:
        draw(write, round)
        tell(write, f"{round} was drawn again.", season.contenders)
    elif lapsed:
        tell(
            write,
            f"{words.count(len(lapsed), 'pairing')} in the draft of {round.in_full} lapsed.",
            teams_in(lapsed),
        )


def _waiting_for_the_others(season: Season, round: Round) -> set[int]:
    """The teams that sit out only because their division has finished its round robin."""
    if round.method != Round.Method.ROUND_ROBIN:
        return set()
    cycles = round.cycles or season.times_all_have_met + 1
    return {
        id for pool in season.pools if pool.times_all_have_met(season.record) >= cycles for id in pool.ids
    }


def _are_mates(season: Season, match: Match) -> bool:
    teams = (season.teams[team.pk] for team in match.teams.values() if not team.is_house)
    return len({team.division_id for team in teams}) == 1


def _tell_moves(moves: Mapping[Team, Division | None]) -> Iterator[str]:
    going: dict[Division | None, list[Team]] = defaultdict(list)
    for team, division in moves.items():
        going[division].append(team)
    for division in sorted(going, key=lambda each: (each is None, each.level if each else 0)):
        yield f"{words.listed(going[division])} are now in {division or 'no division'}."


def _of_the_results(before: Season, after: Season, moves: Iterable[Team]) -> Iterator[str]:
    played = [(team, line) for team in moves if (line := before.line_of(team)) and line.played]
    if len(played) > MOST_TOLD:
        yield "Every team takes its results and points into its new table, whoever they came against."
    for team, line in played if len(played) <= MOST_TOLD else ():
        yield (
            f"{team} take their {words.count(line.played, 'result')} and {words.count(line.points, 'point')} "
            "with them. Their opponents keep what they got from those matches."
        )
    if parted := _parted(before, after):
        told = words.listed(each.in_full for each in parted)
        yield f"What is published is still to be played, now across divisions: {told}."
    planned = [match for round in after.planned for match in after.matches_in(round) if not match.is_early]
    if any(
        _are_mates(before, match) and not _are_mates(after, match) and not match.replaces_byes
        for match in planned
    ):
        yield "The fixtures to come were imported, so they stay. Plan a round robin to draw them afresh."
    if any(round.status == Round.Status.CLOSED and not round.is_imported for round in after.rounds):
        yield "The tables after earlier rounds keep the divisions as they were then."
    if after.play_offs:
        yield (
            "The play-offs keep their seeds, but who wins a division, goes up or goes down follows these "
            "tables. To place teams for the next season, wait until you start it."
        )
    elif after.divisions and (unplaced := [team for team in after.loose if not team.division]):
        yield f"{words.listed(unplaced)} have no division, so they are not paired until they have one."


def _parted(before: Season, after: Season) -> Sequence[Match]:
    unplayed = (match for match in after.matches if match.is_in_the_table and not match.has_result)
    return [match for match in unplayed if _are_mates(before, match) and not _are_mates(after, match)]


def _tables(before: Season, after: Season) -> list[tuple[str, list[tuple[int, str, int, str]]]]:
    def came_from(team: Team) -> str:
        was = before.teams[team.pk].division
        return str(was or "no division") if before.divisions and was != team.division else ""

    return [
        (
            table.name or "The table",
            [(line.position, team.name, line.points, came_from(team)) for team, line in table.lines],
        )
        for table in after.tables
    ]
