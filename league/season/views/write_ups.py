from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller
from league.core.web.access import for_members
from league.core.web.params import ParamsForm, PickField
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.season.actions import write_ups
from league.season.actions.results import speaks_for
from league.season.forms.write_ups import WriteUpForm
from league.season.models import Match
from league.season.views.access import match_for_its_coaches


@match_for_its_coaches
def write(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    mine = {team.slug: team for team in match.teams.values() if speaks_for(caller, team)}
    if not mine:
        return redirect(match)
    team = ParamsForm(request.GET, of=PickField(mine)).get("of", next(iter(mine.values())))
    row = caller.competition.write_ups.filter(subject=match.uuid, team=team).first()
    form = WriteUpForm(posted(request), initial={"text": row.text if row else ""})
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, write_ups.write_up(caller, match=match, team=team, **form.cleaned_data))
            return redirect(match)
    context = {"match": match, "team": team, "write_up": row}
    return page(request, "season/write_ups/form.html", caller, form=form, filled=filled, **context)


@for_members
def remove(request: HttpRequest, caller: Caller, write_up: int) -> HttpResponse:
    league = caller.competition
    if (row := league.write_ups.select_related("team").filter(pk=write_up).first()) is None:
        # The second of two taps finds it gone.
        if request.method == "POST":
            return redirect(league.url("news"))
        raise Http404
    if not caller.may_act_for(row.team):
        raise PermissionDenied("That is for the team’s coach and organisers.")
    match = league.matches.filter(uuid=row.subject).first()
    home = match.get_absolute_url() if match else league.url("news")
    filled = filled_from(request, caller, Part("The write-up", row.text))
    if request.method != "POST" or not (filled.was_compared and filled.is_fresh):
        return page(request, "season/write_ups/removal.html", caller, write_up=row, home=home, filled=filled)
    with refusals(request):
        announce(request, write_ups.remove_write_up(caller, write_up=row))
    return redirect(home)
