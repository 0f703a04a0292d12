"""Bringing a kept team into a league or an event, by that competition's own rules and prices."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from league.core.journal.write import Write
from league.core.kept.builder import Brought, Builder, Details
from league.core.models import Competition, Entrant
from league.dreadball.actions import roster
from league.dreadball.actions.builds import build_roster
from league.dreadball.forms.builder import name_box
from league.dreadball.forms.kept import StarterForm, ready_types
from league.dreadball.models import TeamType
from league.dreadball.queries.builds import shop_of, why_not_build
from league.dreadball.queries.content import team_type_of, types_on_offer
from league.dreadball.queries.team_state import read_team
from league.season.models import Team
from rules import words
from rules.dreadball import content, starters
from rules.dreadball.entries import Shirt
from rules.dreadball.tournament import Build, Pick
from rules.refusal import Refusal


class DreadBallBuilder(Builder):
    def form(self, data: Details) -> StarterForm:
        return StarterForm(data)

    def details_of(self, entrant: Entrant) -> Details:
        team = Team.objects.select_related("roster__team_type").get(pk=entrant.pk)
        row = team.roster.team_type
        if not row or (name := row.printed_name) not in ready_types():
            return {}
        details, seen = {"type": name}, Counter[str]()
        for player in read_team(team).roster:
            if player.name != player.plays_as:
                details[name_box(player.position, seen[player.position])] = player.name
            seen[player.position] += 1
        return details

    def initial(self, competition: Competition, details: Details) -> dict[str, Any]:
        row = _type_in(competition, details)
        return {"team_type": row.pk, "type_name": row.name} if row else {}

    def cautions(self, competition: Competition, details: Details) -> list[str]:
        form, here, told = StarterForm(details), competition.words.competition, []
        if not form.chosen:
            return []
        if (row := _type_in(competition, details)) is None:
            told.append(
                f"This {here} does not offer {form.chosen.name}. Choose another team type, "
                "and each name will go to a player in the same position, if there is one."
            )
        elif row.worth != (built := starters.worth(form.chosen, form.shop.settings)):
            told.append(f"At this {here}’s prices, {row} start at {row.worth}mc, and not {built}mc.")
        elif _figures(team_type_of(row)) != _figures(form.chosen):
            told.append(f"This {here} has its own figures for {row}, and the team will have those.")
        if form.has_extras and not competition.is_event:
            cash = competition.settings["starting_cash"]
            told.append(
                f"Its extras come only as far as the {cash}mc that a new team has here will buy them."
                if cash
                else f"A new team has no cash here, so its extras stay behind: {_extras(form)}."
            )
        return told

    def bring(self, write: Write, entrant: Entrant, details: Details) -> Brought:
        form, brought = StarterForm(details), Brought()
        team = Team.objects.select_related("roster__team_type", "competition").get(pk=entrant.pk)
        if not form.chosen:
            return brought
        if write.competition.is_event and (locked := why_not_build(write, team)):
            return Brought(notes=[f"Their players stayed behind. {locked}"])
        same = _type_in(write.competition, details)
        if same is None or team.roster.team_type not in (same, None):
            brought.notes.append(f"They were kept as {form.chosen.name}.")
            if form.has_extras:
                brought.notes.append(f"Their extras stayed behind: {_extras(form)}.")
        elif write.competition.is_event:
            _build(write, team, same, form, brought)
        elif form.has_extras and write.competition.is_listed:
            _buy(write, team, form, brought)
        _name(write, team, form.build, brought)
        return brought


def _type_in(competition: Competition, details: Details) -> TeamType | None:
    wanted = details.get("type")
    return next((row for row in types_on_offer(competition) if wanted in (row.name, row.printed_name)), None)


def _figures(team_type: content.TeamType) -> set[content.Position]:
    return {replace(each, abilities=tuple(sorted(each.abilities))) for each in team_type.positions}


def _extras(form: StarterForm) -> str:
    return words.listed(what for what, _ in form.shop.bill(form.build))


def _build(write: Write, team: Team, team_type: TeamType, form: StarterForm, brought: Brought) -> None:
    """An event's roster is built whole, so its extras all come, or none do."""
    shop = shop_of(write.competition, team_type)
    build = replace(form.build, players=tuple(Pick(each.position) for each in form.build.players))
    if mistakes := shop.mistakes(build):
        build = shop.starters
        brought.notes += ["They have the starter roster here, as their own cannot be played.", *mistakes]
    elif form.has_extras:
        brought.came.append(f"extras for {shop.spent(build)}mc ({_extras(form)})")
        if shop.spent(build) != (built := form.shop.spent(build)):
            brought.notes.append(f"At the usual prices those were {built}mc.")
    if not shop.mistakes(build):
        build_roster(write, team=team, team_type=team_type, build=build)


def _buy(write: Write, team: Team, form: StarterForm, brought: Brought) -> None:
    bought, cash = [], read_team(team).cash
    for what, buy in _purchases(form):
        try:
            buy(write, team=team)
            bought.append(what)
        except Refusal as refusal:
            brought.notes.append(f"An extra {what} stayed behind. {refusal}")
    brought.notes[:] = dict.fromkeys(brought.notes)
    if bought:
        brought.came.append(f"extras for {cash - read_team(team).cash}mc ({words.listed(bought)})")


def _purchases(form: StarterForm) -> Iterator[tuple[str, Callable[..., object]]]:
    build = form.build
    for each in form.shop.positions:
        for _ in range(build.held(each) - each.starts_with):
            yield each.name, partial(roster.buy_player, position=each.key)
    yield from [("coaching die", roster.buy_die)] * build.dice
    yield from [("card", roster.buy_card)] * build.cards
    for key in build.staff:
        yield form.shop.staff[key].name, partial(roster.buy_staff, staff=key)


def _name(write: Write, team: Team, build: Build, brought: Brought) -> None:
    free, shirts, left = read_team(Team.objects.get(pk=team.pk)).roster, [], []
    for pick in build.players:
        if player := next((each for each in free if each.position == pick.position), None):
            free.remove(player)
        if pick.name and player:
            shirts.append(Shirt(player=player.id, number=player.number, name=pick.name))
        elif pick.name:
            left.append(pick.name)
    if shirts:
        roster.rename_players(write, team=team, shirts=shirts)
        brought.came.insert(0, words.count(len(shirts), "player’s name", "players’ names"))
    if left:
        brought.notes.append(f"The roster has no place for {words.listed(left)}.")
