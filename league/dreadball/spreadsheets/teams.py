from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from django.utils.text import slugify

from league.core.journal.stored_json import from_json
from league.core.models import Action, Competition
from league.dreadball import models
from league.dreadball.actions.roster import found_team
from league.dreadball.models import Roster, TeamType
from league.dreadball.queries.content import settings_of, staff_from, types_on_offer
from league.dreadball.queries.designs import types_lacking
from league.dreadball.spreadsheets.opening import reopen
from league.season.models import Team
from league.season.spreadsheets.teams import CARRIED, RARE, WHO, Teams
from league.sheets.files.cells import plain
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.names import Names
from league.sheets.rows import Row
from league.sheets.sheet import Column, is_figure, is_words
from rules import words
from rules.dreadball import team as rules
from rules.dreadball.adjustment import MOST
from rules.dreadball.content import Staff
from rules.dreadball.settings import Settings
from rules.refusal import Refusal


class DreadBallTeams(Teams):
    holds = "Each team, its coach and type, its cash, cards and dice, and what it carries in."
    hint = "A new team needs its type, and has that type’s starter roster until a sheet of rosters comes."
    columns = [
        *WHO,
        Column("type", "team type,race,species", perhaps="type,faction", like=is_words),
        Column("cash", "money,treasury,bank,funds,credits,mc", like=is_figure),
        Column("cards", "dreadball cards,card", like=is_figure),
        Column("dice", "coaching dice,coach dice", like=is_figure),
        *CARRIED,
        Column("ranking", "team ranking,team value,value,tv,rating", is_worked_out=True),
        Column("staff", "coaching staff", is_rare=True),
        *RARE,
    ]

    def own_cells(self, league: Competition) -> dict[int, dict[str, Cell]]:
        return {
            each.pk: {
                "type": each.team_type.name if each.team_type else "",
                "cash": each.cash,
                "cards": each.cards,
                "dice": each.dice,
                "ranking": each.team.ranking,
                "staff": "; ".join(member.name for member in from_json(each.staff, list[rules.StaffMember])),
            }
            for each in Roster.objects.filter(team__competition=league).select_related("team", "team_type")
        }

    def founder(self, importing: Importing, name: str) -> Callable[..., list[Action]] | None:
        types = {
            slugify(each.name, allow_unicode=True) or str(each.pk): each
            for each in types_on_offer(importing.write.competition)
        }
        labels = {key: each.name for key, each in types.items()}
        answer = importing.ask("type", plain(name), f"What type of team are {name}?", labels)
        return partial(found_team, team_type=types[answer]) if answer else None

    def take_own(self, importing: Importing, rows: dict[Row, str], teams: Names[Team]) -> set[Row]:
        league = importing.write.competition
        settings, types, changed = settings_of(league), types_by_name(league), set()
        staff = Names("staff in this league called", ((each.name, each) for each in league.staff.all()))
        for row, name in rows.items():
            team, team_type = teams.get(name), row.one_of("type", types)
            said = {
                "cash": row.whole("cash", 0, MOST),
                "cards": row.whole("cards", 0, settings.max_cards),
                "dice": row.whole("dice", 0, settings.max_dice),
            }
            if team is None and not row.text("type"):
                kinds = words.listed(types_on_offer(league), "or")
                row.fault("type", f"A new DreadBall team needs its type: {kinds}.")
            elif team is None and team_type:
                with row.checking("team"):
                    team = importing.found(teams, Team, name, found_team, team_type=team_type)
                    importing.told.append(f"Creates {team}, a team of {team_type}.")
            elif team and team_type and team.roster.team_type_id != team_type.pk:
                row.fault("type", f"{team} are here already as {team.type_name}, and a team keeps its type.")
            hired = _staff(row, staff, team)
            if team and row.is_sound:
                with row.checking("team"):
                    if reopen(importing, team, partial(_holding, said, hired, settings), _tell):
                        changed.add(row)
        return changed


def types_by_name(league: Competition) -> Names[TeamType]:
    rows = list(league.team_types.filter(is_placeholder=False))
    types = Names("team type", ((each.name, each) for each in rows))
    for each in rows:
        for other in (
            each.adjective,
            each.name.replace(" and ", " & "),
            each.name.replace("-", " "),
            each.name.replace("-", ""),
        ):
            if other and types.get(other) is None:
                types.add(other, each)
    for seed in types_lacking(league, in_any_season=True):
        how = f"tick {seed.season} under Choose the seasons" if seed.is_ready else "choose Add a team type"
        types.explain(
            seed.team_type.name,
            f"This league has no {seed.team_type.name} yet. First {how}, in Rules → Team types.",
        )
    return types


def _staff(row: Row, staff: Names[models.Staff], team: Team | None) -> Collection[Staff]:
    """A team has the staff that it starts with, whether the sheet lists them or not."""
    with row.checking("staff"):
        hired = [staff.find(each) for each in row.several("staff", staff)]
        roster = Roster.objects.filter(team=team).first() if hired and team else None
        starts_with = list(roster.team_type.staff.all()) if roster and roster.team_type else []
        has = {each.key for each in starts_with} | {each["key"] for each in (roster.staff if roster else ())}
        for each, held in Counter(hired).items():
            if each.is_retired and each.key not in has:
                raise Refusal(f"This league has no {each.name} for sale.")
            if held > each.limit:
                raise Refusal(f"The limit for {each.name} is {each.limit}.")
        return [staff_from(each) for each in (*(each for each in starts_with if each not in hired), *hired)]
    return ()


def _holding(
    said: dict[str, int | None], hired: Collection[Staff], settings: Settings, team: rules.Team
) -> rules.Team:
    """What it holds already keeps the value that it was bought at."""
    team = replace(team)
    for name, figure in said.items():
        if figure not in (None, getattr(team, name)):
            setattr(team, name, figure)
            if (price := {"cards": settings.card_price, "dice": settings.die_price}.get(name)) is not None:
                setattr(team, f"{name}_value", (figure or 0) * price)
    if hired and sorted(each.key for each in hired) != sorted(each.key for each in team.staff):
        team.staff = [rules.StaffMember(key=each.key, name=each.name, value=each.cost) for each in hired]
    return team


def _tell(team: rules.Team) -> str:
    held = [
        f"{team.cash}mc",
        words.count(team.cards, "card"),
        words.count(team.dice, "coaching die", "coaching dice"),
    ]
    return words.listed([*held, *(each.name for each in team.staff)])
