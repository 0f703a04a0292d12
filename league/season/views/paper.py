"""What a league prints, and typing in the cards that come back."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.core import address
from league.core.responses import page
from league.core.routes import for_organisers, for_readers
from league.core.write import Caller
from league.season.models import Match, Round, game_of
from league.season.routes import match_for_organisers
from league.season.season import Season

ROUNDS_AHEAD = 3


@for_readers
def notice(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = Season(caller.competition)
    rounds = [each for each in season.rounds if each.is_published][-2:] + season.planned[:ROUNDS_AHEAD]
    return page(
        request,
        "season/paper/notice.html",
        caller,
        season=season,
        order=game_of(season.league).tell_order(season.league.settings["table_order"]),
        how_points_are_won=game_of(season.league).tell_points(season.league),
        rounds=[(round, season.noted(round)) for round in rounds],
        postponed=[
            each for each in season.unfinished_matches if not each.has_result and each.round not in rounds
        ],
        url=address.site_url(request) + season.league.get_absolute_url(),
    )


@for_readers
def cards(request: HttpRequest, caller: Caller, number: int | None = None) -> HttpResponse:
    """With no round, a blank one."""
    game, season, matches = game_of(caller.competition), Season(caller.competition), []
    round = next((each for each in season.rounds if each.number == number and each.is_published), None)
    if number is not None and round is None:
        raise Http404
    if round:
        matches = [match for match in _in_order(season, round) if not match.has_result]
    site = address.site_url(request)
    made = zip(matches, game.cards(matches), strict=True) if matches else []
    return page(
        request,
        "season/paper/cards.html",
        caller,
        round=round,
        card_template=f"{game.templates}/paper/card.html",
        cards=[(match, card, site + match.url("report")) for match, card in made]
        if round
        else [(None, card, "") for card in game.cards([])],
    )


def _in_order(season: Season, round: Round) -> list[Match]:
    return sorted(season.matches_in(round), key=lambda match: match.table_number or 0)


def next_card(caller: Caller, round: Round | None, after: Match | None = None) -> str:
    """The address of the next that is still to be typed in, or else of the round."""
    if round is None:
        return caller.competition.get_absolute_url()
    matches = _in_order(Season(caller.competition), round)
    at = matches.index(after) + 1 if after in matches else 0
    waiting = (each for each in matches[at:] + matches[:at] if each != after and each.is_published)
    return next(
        (each.url("card") for each in waiting if not (each.is_finished or each.is_walkover)),
        round.get_absolute_url(),
    )


@for_organisers
def first_card(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = get_object_or_404(caller.competition.rounds, number=number)
    if (url := next_card(caller, round)) == round.get_absolute_url():
        messages.info(request, f"{round} has no card left to type in.")
    return redirect(url)


@match_for_organisers
def card(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if match.is_walkover or not match.is_published or (match.is_finished and request.method != "POST"):
        return redirect(match)
    return game_of(caller.competition).card_page(request, caller, match)
