"""Both sides of a match before kick-off: bonus, hires and rosters."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.models import Action
from league.core.responses import announce, number_in, page, posted, refusals, row_in
from league.core.text import NOTE_LIMIT
from league.core.write import Caller
from league.dreadball.actions import hires
from league.dreadball.market import Market
from league.dreadball.match_sheets import hires_for, market_of
from league.dreadball.present import present
from league.dreadball.views.teams import cards
from league.season.models import Match, Team
from league.season.results import may_report
from league.season.routes import match_for_its_coaches, match_for_organisers, match_for_readers
from rules.refusal import Refusal


@match_for_readers
def line_ups(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if match.is_walkover or match.is_imported or match.has_kicked_off or not match.is_published:
        return redirect(match)
    league, market = caller.competition, market_of(match)
    abilities = {each.key: each for each in league.abilities.all()}
    sides = []
    for team in sorted(match.teams.values(), key=lambda team: not caller.coaches(team)):
        side: dict[str, Any] = {
            "team": team,
            "cards": cards(league, present(team).roster),
            "hires": [
                (hire, [abilities[key] for key in hire.abilities]) for hire in hires_for(match, team, market)
            ],
            "may_act": hires.may_hire_for(caller, match, team),
        }
        side |= _purse(caller, market, team) if market and match.round else {}
        if "undecided" in side:
            side["undecided_abilities"] = [abilities[key] for key in side["undecided"].hire.abilities]
        sides.append(side)
    mine = [side["purse"] for side in sides if side["may_act"] and "purse" in side]
    return page(
        request,
        "dreadball/line_ups.html",
        caller,
        match=match,
        sides=sides,
        may_report=may_report(caller, match),
        table=league.free_agent_faces.select_related("position__team_type"),
        has_agreed=bool(mine) and all(purse.waives for purse in mine),
        may_agree=bool(mine) and any(side.get("is_bidding") for side in sides),
    )


def _purse(caller: Caller, market: Market, team: Team) -> dict[str, Any]:
    purse, rolled = market.purses[team.pk], market.purses[team.pk].free_agents
    shown = {
        "purse": purse,
        "gap": max(0, market.opponent(team.pk).ranking - purse.ranking),
        "rival_ranking": market.opponent(team.pk).ranking,
        "on_mvps": sum(lot.from_bonus for lot in market.lots if lot.buyer_id == team.pk),
        "on_free_agents": sum(each.bonus_used for each in rolled),
        "left": market.bonus_left(team.pk),
        "is_bidding": market.is_bidding(team),
        "rolls_left": market.rolls_left(team),
        "refused": [each.hire.name for each in rolled if each.taken is False],
    }
    if not market.has_free_agents_waiting(team):
        return shown
    if rolled and rolled[-1].taken is None:
        return shown | {"undecided": rolled[-1], "why_no_place": hires.why_no_place(market, team)}
    return shown | {"may_roll": True} | hires.next_roll(purse).standing(caller)


@match_for_its_coaches
@require_POST
def hire(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    with refusals(request):
        announce(request, _take_step(request, caller, match))
    return redirect(match.url("line-ups"))


def _take_step(request: HttpRequest, caller: Caller, match: Match) -> list[Action]:
    do = request.POST.get("do")
    if do in ("waive", "wait"):
        return hires.waive_hires(caller, match=match, agree=do == "waive")
    team = row_in(request, "team", Team.objects.filter(competition=caller.competition))
    match do:
        case "roll":
            face = number_in(request, "face", "Tap the face that you rolled, or let the app roll.")
            return hires.roll_free_agent(caller, match=match, team=team, face=face)
        case "roll:app":
            return hires.roll_free_agent(caller, match=match, team=team)
        case "take" | "refuse":
            return hires.decide_on_free_agent(caller, match=match, team=team, take=do == "take")
        case "undo":
            return hires.undo_free_agent(caller, match=match, team=team)
    raise Refusal("There is no such step.")


class BonusForm(forms.Form):
    side = forms.ChoiceField(label="Team", widget=forms.RadioSelect)
    bonus = forms.IntegerField(label="Its bonus, in mc", min_value=0)
    reason = forms.CharField(
        max_length=NOTE_LIMIT, help_text="Everyone sees it.", widget=forms.Textarea({"rows": 2})
    )


@match_for_organisers
def correct_bonus(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    form = BonusForm(posted(request))
    form.fields["side"].choices = [(side, team.name) for side, team in match.teams.items()]  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals(form):
            team = match.teams[form.cleaned_data.pop("side")]
            announce(request, hires.correct_bonus(caller, match=match, team=team, **form.cleaned_data))
            return redirect(match.url("line-ups"))
    return page(request, "dreadball/bonus.html", caller, match=match, form=form)
