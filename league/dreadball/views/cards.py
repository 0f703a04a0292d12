from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.responses import number_in, page
from league.core.write import Caller
from league.dreadball.actions.cards import enter_card
from league.dreadball.actions.matches import still_bidding
from league.dreadball.card import Card, card_of
from league.dreadball.card_reader import BadBox
from league.dreadball.match_sheets import market_of, sheet_of
from league.dreadball.present import all_present
from league.season.models import Match, Team
from league.season.views.paper import next_card
from rules import words
from rules.refusal import Refusal

MOST_TIMES = 5


def to_print(matches: Sequence[Match]) -> list[Card]:
    market = market_of(matches[0]) if matches else None
    teams = all_present([team for match in matches for team in match.teams.values()])
    return [card_of(sheet_of(match, market, teams)) for match in matches] or [card_of(None)]


def type_in(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    refused, sent = None, request.POST.get("times", "")
    times = min(MOST_TIMES, (int(sent) if sent in set("12345") else 1) + ("more" in request.POST))
    if request.method == "POST" and "more" not in request.POST:
        try:
            seen, without_hires = number_in(request, "seen"), "without_hires" in request.POST
            enter_card(caller, match=match, boxes=request.POST.dict(), seen=seen, without_hires=without_hires)
        except Refusal as refusal:
            refused = refusal
        else:
            messages.success(request, _saved(Match.objects.get(pk=match.pk)))
            return redirect(next_card(caller, match.round, match))
    market = market_of(match)
    card = card_of(sheet_of(match, market), times, is_friendly=match.is_friendly)
    response = page(
        request,
        "dreadball/type_card.html",
        caller,
        match=match,
        card=card,
        refused_box=card.label_of(refused.box) if isinstance(refused, BadBox) else "",
        times=times,
        typed=request.POST.dict(),
        refused=refused,
        focus=refused.box if isinstance(refused, BadBox) else "winner",
        bidding=still_bidding(match, market),
        skip=next_card(caller, match.round, match),
    )
    response.status_code = 422 if refused else 200
    return response


def _saved(match: Match) -> str:
    teams: list[Team] = list(match.teams.values())
    left = [f"{team} have still to {team.due[0].lower()}{team.due[1:]}." for team in teams if team.due]
    return " ".join(
        [f"{match.told}.", f"Rankings: {words.listed(f'{team} {team.ranking}' for team in teams)}.", *left]
    )
