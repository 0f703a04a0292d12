from collections.abc import Iterator
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.books import live_entries
from league.core.journal.write import Caller
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.suggesting import has_suggested
from league.dreadball.actions.roster import rename_players
from league.dreadball.forms.teams import ShirtsForm
from league.dreadball.journal.book import BOOKS
from league.dreadball.queries.player_cards import cards
from league.dreadball.queries.team_state import read_team
from league.dreadball.records.careers import careers_in
from league.season.models import Match, Team
from league.season.views.access import team_for_its_coach, team_for_readers
from rules.dreadball import story


@team_for_its_coach
def rename(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    form = ShirtsForm(posted(request), players=read_team(team).roster)
    filled = filled_from(request, caller, *form.parts())
    unnamed = {f"name-{each.id}": [each.plays_as] for each in form.players}
    if not has_suggested(form, "dreadball", unnamed) and filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, rename_players(caller, team=team, shirts=form.shirts()))
            return redirect(team)
    return page(request, "dreadball/rename.html", caller, team=team, form=form, filled=filled)


@team_for_readers
def career(request: HttpRequest, caller: Caller, team: Team, player: UUID) -> HttpResponse:
    if (found := read_team(team).players.get(player)) is None:
        raise Http404
    in_event = careers_in(caller.competition)[player] if caller.competition.is_event else None
    return page(
        request,
        "dreadball/event/player.html" if in_event else "dreadball/player.html",
        caller,
        team=team,
        player=found,
        card=cards(caller.competition, [found])[0],
        for_ranks=found.value - found.cost,
        figures=in_event and in_event.figures,
        career=list(in_event.told if in_event else _career(team, player))[::-1],
    )


def _career(team: Team, player: UUID) -> Iterator[tuple[Match | None, list[str]]]:
    matches = {
        each.uuid: each
        for each in Match.objects.of(team).select_related("round", "home", "away", "competition")
    }
    for match, lines in story.career(map(BOOKS.decode, live_entries(team)), player).items():
        yield matches.get(match) if match else None, lines
