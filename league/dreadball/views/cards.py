from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller
from league.core.models import Competition
from league.core.web.params import FlagField, NumberField, ParamsForm
from league.core.web.responses import page
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.dreadball.actions.card_boxes import STRIKES_MISSING, BadBoxes, UnlikelyWinner
from league.dreadball.actions.cards import enter_card
from league.dreadball.queries.matches import MatchFacts, board_of, facts_of, is_tapped, market_of
from league.dreadball.queries.score_card import MOST_TIMES, Card, blank_card, card_of, numbered
from league.dreadball.queries.team_state import read_teams
from league.season.models import Match, Team
from league.season.queries.cards import next_card
from rules import words
from rules.dreadball.report import Report
from rules.dreadball.report_words import Details
from rules.refusal import Refusal


def to_print(league: Competition, matches: Sequence[Match]) -> list[Card]:
    market = market_of(matches[0]) if matches else None
    teams = read_teams([team for match in matches for team in match.teams.values()])
    return [card_of(match, facts_of(match, market, teams), teams) for match in matches] or [
        blank_card(has_steps=league.plays.has_steps)
    ]


def type_in(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    form = ParamsForm(request.POST, seen=NumberField(), times=NumberField(most=MOST_TIMES), more=FlagField())
    boxes, refused = request.POST.dict(), None
    times = min(MOST_TIMES, (form.get("times") or 1) + form.get("more"))
    market, teams = market_of(match), read_teams(list(match.teams.values()))
    facts = facts_of(match, market, teams)
    board = board_of(match, facts) if is_tapped(match) else None
    saved = f"{match.told}. {Details(facts.report or Report(), facts.line_ups)}" if match.has_result else ""
    log = Part("The scoresheet", " ".join(board.story) if board else "")
    filled = filled_from(request, caller, Part("The result", saved), log, *_line_ups(facts))
    if request.method == "POST" and not form.get("more") and filled.is_fresh:
        try:
            enter_card(
                caller,
                match=match,
                boxes=boxes,
                seen=form.require("seen"),
                saw_scoresheet=filled.was_compared,
            )
        except Refusal as refusal:
            refused = refusal
        else:
            messages.success(request, _saved(Match.objects.get(pk=match.pk)))
            return redirect(next_card(caller.competition, match.round, match))
    card = card_of(match, facts, teams, times)
    found = {each.box: each for each in refused.mistakes} if isinstance(refused, BadBoxes) else {}
    mistakes = {box: f"{label}: {found[box]}" for box, label in card.labels.items() if box in found}
    response = page(
        request,
        "dreadball/type_card.html",
        caller,
        match=match,
        card=card,
        filled=filled,
        saved=saved,
        tapped=str(Details(board.report(), facts.line_ups)) if board else "",
        times=times,
        typed=boxes,
        refused=refused,
        mistakes=mistakes,
        focus=next(iter(mistakes), "winner"),
        doubts_the_winner=isinstance(found.get("winner"), UnlikelyWinner) or STRIKES_MISSING in boxes,
        bidding=market.still_bidding(match) if market else [],
        skip=next_card(caller.competition, match.round, match),
    )
    if refused:
        response.status_code = 422
    return response


def _line_ups(facts: MatchFacts) -> Iterator[Part]:
    """Whom the card's numbers stand for."""
    for line_up in facts.line_ups.values():
        members = (f"{number} {each.name} ({each.role})" for number, each in numbered(line_up).items())
        yield Part(f"The line-up of {line_up.team}", ", ".join(members))


def _saved(match: Match) -> str:
    if not match.competition.plays.has_steps:
        return f"{match.told}."
    teams: list[Team] = list(match.teams.values())
    left = [f"{team} have still to {team.due[0].lower()}{team.due[1:]}." for team in teams if team.due]
    return " ".join(
        [f"{match.told}.", f"Rankings: {words.listed(f'{team} {team.ranking}' for team in teams)}.", *left]
    )
