"""What a league prints, and typing in the cards that come back."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.core.journal.write import Caller
from league.core.system import address
from league.core.web.access import for_organisers, for_readers
from league.core.web.responses import page
from league.season.game import game_of
from league.season.models import Match
from league.season.queries.cards import by_table, next_card
from league.season.queries.lean_season import LeanSeason, season_with_round
from league.season.queries.marks import Marks
from league.season.queries.sections import in_sections
from league.season.queries.tables import ordering_of
from league.season.views.access import match_for_organisers
from league.season.views.pages import pages_of

ROUNDS_AHEAD = 3


@for_readers
def notice(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = LeanSeason(caller.competition)
    rounds = [each for each in season.rounds if each.is_published][-2:] + season.planned[:ROUNDS_AHEAD]
    season.include(rounds=rounds)
    return page(
        request,
        "season/paper/notice.html",
        caller,
        season=season,
        marks=Marks(season),
        **ordering_of(season.league),
        rounds=[(round, in_sections(season, round, season.noted(round))) for round in rounds],
        postponed=[
            each for each in season.unfinished_matches if not each.has_result and each.round not in rounds
        ],
        url=address.site_url(request) + season.league.get_absolute_url(),
    )


@for_readers
def cards(request: HttpRequest, caller: Caller, number: int | None = None) -> HttpResponse:
    """With no round, a blank one."""
    game, season, matches = game_of(caller.competition), season_with_round(caller.competition, number), []
    round = next((each for each in season.rounds if each.number == number and each.is_published), None)
    to_print = pages_of(caller.competition).cards
    if to_print is None or (number is not None and round is None):
        raise Http404
    if round:
        matches = [match for match in by_table(season, round) if not match.has_result]
    site = address.site_url(request)
    made = zip(matches, to_print(caller.competition, matches), strict=True) if matches else []
    return page(
        request,
        "season/paper/cards.html",
        caller,
        round=round,
        card_template=f"{game.templates}/paper/card.html",
        cards=[(match, card, site + match.url("report")) for match, card in made]
        if round
        else [(None, card, "") for card in to_print(caller.competition, [])],
    )


@for_organisers
def first_card(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = get_object_or_404(caller.competition.rounds, number=number)
    if (url := next_card(caller.competition, round)) == round.get_absolute_url():
        messages.info(request, f"{round} has no card left to type in.")
    return redirect(url)


@match_for_organisers
def card(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if match.is_walkover or not match.is_published or (match.is_fully_reported and request.method != "POST"):
        return redirect(match)
    type_in = pages_of(caller.competition).type_in_card
    return type_in(request, caller, match) if type_in else redirect(match.url("report"))
