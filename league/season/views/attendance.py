from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.responses import announce, number_in, page, refusals, row_in
from league.core.text import NOTE_LIMIT
from league.core.write import Caller
from league.season import attendance
from league.season.models import Match, Team
from league.season.routes import match_for_its_coaches, team_for_organisers


class RulingForm(forms.Form):
    points = forms.IntegerField(help_text="Such as 2 to add them, or -1 to dock one.")
    reason = forms.CharField(max_length=NOTE_LIMIT, help_text="Everyone sees it, under the table.")


@team_for_organisers
def standing(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    do = request.POST.get("do", "")
    form = RulingForm(request.POST if do == "points" else None)
    if form.is_valid():
        with refusals(form):
            announce(request, attendance.rule_on_points(caller, team=team, **form.cleaned_data))
            return redirect(request.path)
    elif do and not form.is_bound:
        with refusals(request):
            match do.partition(":"):
                case "withdraw", _, results:
                    announce(request, attendance.withdraw_team(caller, team=team, results=results))
                case "reinstate", _, _:
                    announce(request, attendance.reinstate_team(caller, team=team))
                case "house", _, wanted:
                    announce(request, attendance.set_house_team(caller, team=team, is_house=wanted == "yes"))
                case "lift", _, _:
                    announce(
                        request,
                        attendance.lift_ruling(caller, ruling=row_in(request, "ruling", team.rulings.all())),
                    )
        return redirect(request.path)
    return page(request, "season/standing.html", caller, team=team, form=form, rulings=team.rulings.all())


@match_for_its_coaches
@require_POST
def forfeit(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    by = [team for side, team in match.teams.items() if request.POST.get("by") in (side, "both")]
    with refusals(request):
        announce(request, attendance.forfeit(caller, match=match, by=by, seen=number_in(request, "seen")))
    return redirect(match)
