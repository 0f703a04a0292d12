"""What an event's teams may buy, and how their rosters stand against that."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Exists, F

from league.core.game.tasks import Task
from league.core.journal.stored_json import from_json
from league.core.journal.write import Caller
from league.core.models import AppRoll, Competition
from league.core.system import steady
from league.dreadball.models import Position, Roster, TeamType
from league.dreadball.queries.content import (
    PLAIN,
    settings_from,
    staff_from,
    staff_of,
    team_type_of,
)
from league.dreadball.queries.team_state import read_teams
from league.events.models import Event
from league.events.queries.locks import why_locked
from league.season.models import Team
from rules import words
from rules.dreadball import content
from rules.dreadball.grants import BoughtRoll, Grant, Turn
from rules.dreadball.tournament import Shop


def shop_of(event: Competition, row: TeamType | None) -> Shop:
    return shop_under(event.settings, team_type_of(row), staff_of(event))


def shop_under(
    rules: Mapping[str, Any], team_type: content.TeamType, staff: dict[str, content.Staff]
) -> Shop:
    return Shop(
        team_type=team_type,
        budget=rules["budget"] if team_type.event_cash is None else team_type.event_cash,
        most_cards=rules["extra_cards"],
        most_dice=rules["extra_dice"],
        staff=staff if rules["extra_staff"] else {},
        sells_rolls=rules["advancements"],
        settings=settings_from(rules),
    )


def _shops(event: Competition, teams: Sequence[Team]) -> dict[int, Shop]:
    """By team id, in two queries however many types there are. Their positions have no abilities."""
    staff = list(event.staff.all())
    for_sale = {each.key: staff_from(each) for each in staff if not each.is_retired}
    positions = Position.objects.annotate(team=F("team_type__rosters"), comes_with=F("team_type__staff"))
    positions = positions.filter(team__in=[each.pk for each in teams])
    shops = {}
    for team, its in groupby(
        positions.select_related("team_type").order_by("team", "id"), key=attrgetter("team")
    ):
        rows = list(its)
        row, own = rows[0].team_type, {each.comes_with for each in rows}
        team_type = content.TeamType(
            positions=tuple(
                content.Position(**{name: getattr(each, name) for name in PLAIN})
                for each in dict.fromkeys(rows)
            ),
            staff=tuple(staff_from(each) for each in staff if each.pk in own),
            **{name: getattr(row, name) for name in ("name", "cards", "dice", "event_cash")},
        )
        shops[team] = shop_under(event.settings, team_type, for_sale)
    return shops


def are_locked(team: Team) -> bool:
    """For its coach, by the deadline or round 1."""
    return bool(why_locked(Caller(None, team.competition), team))


def why_not_build(caller: Caller, team: Team) -> str:
    """A lock can be lifted, but a coach who has seen a die may not then build around it."""
    if reason := why_locked(caller, team):
        return reason
    if not caller.is_organiser and AppRoll.objects.filter(entrant=team).exists():
        return "Its advancements have been rolled, so only an organiser can change this roster."
    return ""


def faults_of(teams: Sequence[Team]) -> dict[int, str]:
    """By team id, why a roster is not ready. A change of rules or prices can make a sound one unsound."""
    found = {team.pk: "no team type yet" for team in teams if not team.type_name}
    if not (typed := [team for team in teams if team.type_name]):
        return found
    now, is_locked = read_teams(typed), cache(lambda: are_locked(typed[0]))
    for id, shop in _shops(typed[0].competition, typed).items():
        if mistakes := " ".join(shop.mistakes(shop.build_of(now[id]))):
            found[id] = f"against the rules. {mistakes}".removesuffix(".")
        elif (rolls := len(now[id].all_granted(BoughtRoll))) and is_locked():
            found[id] = f"{words.count(rolls, 'advancement')} still to roll"
    return found


def task_of(team: Team) -> Task | None:
    """A team has a turn to buy from its founding until it is first built."""
    # The lock is read in the same query, since the overview has none to spare.
    begun = Exists(team.competition.rounds.exclude(published_place=None))
    overdue = Exists(Event.objects.filter(pk=team.competition_id, roster_deadline__lte=steady.now()))
    stored, *locks = Roster.objects.values_list("grants", begun, overdue).get(pk=team.pk)
    grants = from_json(stored, list[Grant])
    if any(isinstance(each, Turn) for each in grants) and not any(locks):
        detail = f"{team} have only their starter roster."
        return Task("Spend the budget", detail, "Build the roster", team.url("build"))
    if (rolls := sum(isinstance(each, BoughtRoll) for each in grants)) and any(locks):
        detail = f"{team} have bought {words.count(rolls, 'roll')}, and the rosters are locked."
        return Task("Roll the advancements", detail, "Roll", team.url("roll-bought"))
    return None
