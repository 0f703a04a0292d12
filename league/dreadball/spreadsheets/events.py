"""An event's teams and rosters, which a sheet must keep within the budget and cannot change once locked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from uuid import uuid4

from league.core.journal.write import Write
from league.core.models import Action, Competition
from league.dreadball.actions.builds import enter_team
from league.dreadball.models import Roster
from league.dreadball.queries.builds import are_locked, shop_of
from league.dreadball.queries.team_state import read_team, read_teams
from league.dreadball.spreadsheets.opening import reopen
from league.dreadball.spreadsheets.rosters import Rosters
from league.dreadball.spreadsheets.teams import DreadBallTeams, types_by_name
from league.season.models import Team
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.names import Names
from league.sheets.rows import Row
from league.sheets.sheet import Column
from rules import words
from rules.dreadball import tournament
from rules.dreadball.grants import BoughtRoll
from rules.dreadball.team import Team as TeamNow
from rules.refusal import Refusal

MOST_ROLLS = 20


class EventTeams(DreadBallTeams):
    holds = "Each team, its coach and type, and its cards, dice and staff."
    hint = "A team can come without a type. With one, it begins with that type’s starter roster."
    columns = [each for each in DreadBallTeams.columns if each.name != "cash"]

    def founder(self, importing: Importing, name: str) -> Callable[..., list[Action]] | None:
        return enter_team

    def take_own(self, importing: Importing, rows: dict[Row, str], teams: Names[Team]) -> set[Row]:
        types, typed = types_by_name(importing.write.competition), set()
        for row, name in rows.items():
            with row.checking("type"):
                if (team := teams.get(name)) is None and not row.text("type"):
                    team = importing.found(teams, Team, name, enter_team)
                    importing.told.append(f"Creates {team}, with no team type yet.")
                elif team and not team.type_name and (team_type := types.get(row.text("type"))):
                    shop = shop_of(team.competition, team_type)
                    now = shop.team_from(
                        shop.starters, was=TeamNow(), is_same_type=False, keeps_former=False, new_id=uuid4
                    )
                    importing.alter(team.roster, team_type_id=team_type.pk)
                    importing.alter(team, type_name=team_type.name)
                    importing.reopen(team, tournament.opening(now), f"{team}: a team of {team_type}.")
                    typed.add(row)
        changed = typed | super().take_own(importing, rows, teams)
        for row in changed:
            _require_sound(row, teams.find(rows[row]))
        return changed

    def watch(self, write: Write) -> Callable[[], list[str]]:
        """It sees every import and its undoing, whichever sheets they have."""
        teams = list(
            Team.objects.filter(competition=write.competition, is_disbanded=False).exclude(type_name="")
        )
        before, lost = read_teams(teams) if teams and are_locked(teams[0]) else {}, super().watch(write)

        def afterwards() -> list[str]:
            staying = list(Team.objects.filter(pk__in=before, is_disbanded=False))
            now = read_teams(staying)
            if changed := [each for each in staying if now[each.pk] != before[each.pk]]:
                raise Refusal(
                    f"The rosters are locked, so a sheet cannot change {words.listed(changed)}. "
                    "An organiser can put a roster right on its team’s page."
                )
            return lost()

        return afterwards


class EventRosters(Rosters):
    holds = "Every player, with any advancements."
    hint = f"{Rosters.hint} Each must hold its type’s starters, and keep within the budget."
    columns = [
        *(each for each in Rosters.columns if each.name != "xp"),
        Column("rolls", "rolls to come,advancement rolls", is_rare=True),
    ]

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        teams = list(Team.objects.filter(competition=competition, is_disbanded=False))
        now = read_teams(teams)
        rolls = Counter[tuple[Cell, Cell]](
            (team.name, now[team.pk].players[each.player].number)
            for team in teams
            for each in now[team.pk].all_granted(BoughtRoll)
        )
        for row in super().rows(competition):
            yield row | {"rolls": rolls[row["team"], row["number"]] or ""}

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        teams, theirs = importing.entrants(Team), defaultdict[Team, list[Row]](list)
        for row in rows:
            if (team := importing.entrant(row, "team", teams)) and not team.type_name:
                row.fault(
                    "team", f"{team} have no team type yet. Give it in a sheet of teams, or in their builder."
                )
            elif team:
                theirs[team].append(row)
        super().take(importing, [row for its in theirs.values() for row in its])
        with_rolls = 0
        for team, its in theirs.items():
            rolls = {row.whole("number", 1, 99): _rolls(row) for row in its if "rolls" in row.cells}
            if all(row.is_sound for row in its):
                with_rolls += reopen(importing, team, partial(_with_rolls, rolls), _tell_rolls)
                _require_sound(its[0], team)
        importing.count(with_rolls, "team’s advancement rolls", "teams’ advancement rolls")


def _rolls(row: Row) -> int:
    rolls = row.whole("rolls", 0, MOST_ROLLS) or 0
    if rolls and not row.text("number"):
        row.fault("number", "A player with advancement rolls to come needs a number.")
    return rolls


def _with_rolls(rolls: dict[int | None, int], team: TeamNow) -> TeamNow:
    """By shirt number. A sheet with no such column leaves the rolls of each player who stays."""
    had = Counter(each.player for each in team.all_granted(BoughtRoll))
    wanted = Counter({each.id: rolls.get(each.number, 0) if rolls else had[each.id] for each in team.roster})
    return (
        team if wanted == had else replace(team, grants=[BoughtRoll(player=id) for id in wanted.elements()])
    )


def _tell_rolls(team: TeamNow) -> str:
    return f"{words.count(len(team.all_granted(BoughtRoll)), 'advancement')} to roll"


def _require_sound(row: Row, team: Team) -> None:
    team_type = Roster.objects.get(pk=team.pk).team_type
    shop = shop_of(team.competition, team_type)
    if team_type is None:
        row.fault("type", f"{team} need a team type before they can have cards, dice or staff.")
    elif mistakes := shop.mistakes(shop.build_of(read_team(team))):
        row.fault("team", f"The roster of {team} cannot be played. {' '.join(mistakes)}")
