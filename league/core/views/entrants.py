from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core import entrants
from league.core.competition_forms import EntrantForm
from league.core.models import Entrant
from league.core.responses import announce, page, posted, refusals
from league.core.routes import for_members, of_entrant
from league.core.write import Caller

for_its_coach = of_entrant(Entrant, "entrant", "whoever it belongs to, and organisers", Caller.may_act_for)


@for_members
def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    return caller.competition.plays.found_page(request, caller)


@for_its_coach
def edit(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    form = EntrantForm(posted(request), competition=caller.competition, initial=vars(entrant))
    if entrant.coach:
        del form.fields["coach_label"]
    if form.is_valid():
        with refusals(form):
            announce(request, entrants.edit_entrant(caller, entrant=entrant, **form.cleaned_data))
            return redirect(entrant)
    may_disband = not caller.competition.plays.why_not_disband(caller, entrant)
    return page(
        request, "core/edit_entrant.html", caller, entrant=entrant, form=form, may_disband=may_disband
    )


@for_its_coach
@require_POST
def disband(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    with refusals(request):
        announce(request, entrants.disband(caller, entrant=entrant))
    return redirect(caller.competition)


@of_entrant(Entrant, "entrant", "readers", lambda caller, entrant: True)
def on_paper(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    game = caller.competition.plays
    return page(
        request, f"{game.templates}/paper/sheet.html", caller, entrant=entrant, **game.sheet_details(entrant)
    )
