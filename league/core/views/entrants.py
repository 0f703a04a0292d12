from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.competitions import entrants
from league.core.competitions.forms import EntrantForm
from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.models import Entrant
from league.core.pictures.forms import StoryForm
from league.core.web.access import for_members, of_entrant
from league.core.web.pages import own_or, pages_of
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from

for_its_coach = of_entrant(Entrant, "entrant", "whoever it belongs to, and organisers", Caller.may_act_for)


@for_members
def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    if caller.competition.is_event and request.method != "POST":
        return redirect(
            caller.competition.url("paste-names" if "for-another" in request.GET else "event-sign-up")
        )
    return pages_of(caller.competition).found(request, caller)


@for_its_coach
def edit(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    form = EntrantForm(posted(request), competition=caller.competition, initial=vars(entrant))
    if entrant.coach:
        del form.fields["coach_label"]
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, entrants.edit_entrant(caller, entrant=entrant, **form.cleaned_data))
            return redirect(entrant)
    may_disband = not game_of(caller.competition).format.why_not_disband(caller, entrant)
    return page(
        request,
        "core/edit_entrant.html",
        caller,
        entrant=entrant,
        form=form,
        filled=filled,
        may_disband=may_disband,
    )


@for_its_coach
def story(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    form = StoryForm(posted(request), initial=vars(entrant))
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, entrants.describe_entrant(caller, entrant=entrant, **form.cleaned_data))
            return redirect(entrant)
    return page(request, "core/pictures/story.html", caller, entrant=entrant, form=form, filled=filled)


@for_its_coach
@require_POST
def disband(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    with refusals(request):
        announce(request, entrants.disband(caller, entrant=entrant))
    return redirect(caller.competition)


@of_entrant(Entrant, "entrant", "readers", lambda caller, entrant: True)
def on_paper(request: HttpRequest, caller: Caller, entrant: Entrant) -> HttpResponse:
    template = [*own_or("core/paper/sheet.html", caller.competition), "core/sheet.html"]
    return page(request, template, caller, entrant=entrant, **pages_of(caller.competition).printed(entrant))
