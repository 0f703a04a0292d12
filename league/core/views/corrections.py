"""The record of a correction, and the page of one past step."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.core.competitions import desk
from league.core.corrections import past_steps
from league.core.corrections.appeals import ask_for_correction, let_stand, open_appeals
from league.core.corrections.forms import AppealForm
from league.core.corrections.undoing import undoing_of, why_not_undo
from league.core.game.interface import game_of
from league.core.journal.history import history_of
from league.core.journal.write import Caller
from league.core.models import Action
from league.core.web.access import for_members, for_organisers, for_readers
from league.core.web.params import NextForm, ParamsForm, RowField
from league.core.web.previews import CorrectionForm, correction_page, is_back_from_preview
from league.core.web.responses import announce, back, page, refusals


@for_readers
def correction(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    made = get_object_or_404(caller.competition.corrections, pk=id)
    return page(
        request,
        "core/correction.html",
        caller,
        correction=made,
        why_not_undo=why_not_undo(made),
        done=history_of(made.actions.all()),
    )


@for_organisers
@require_POST
def undo(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    made = get_object_or_404(caller.competition.corrections, pk=id)
    with refusals(request):
        about = f"{'Redo' if made.undoes else 'Undo'} a correction"
        return correction_page(request, caller, undoing_of(made), about=about, then=made.get_absolute_url())
    return redirect(made)


@for_members
def past_step(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    competition = caller.competition
    step = get_object_or_404(competition.actions.filter(is_minor=False), pk=id)
    entrants = sorted(step.entrants.all(), key=lambda each: not caller.coaches(each))
    if not entrants:
        raise Http404
    history = f"{competition.url('history')}?of={entrants[0].slug}"
    # The page that sent them here, such as a battle's, if it is one of this competition's.
    came_from = NextForm(request.GET).get("next", "")
    came_from = came_from if came_from.startswith(competition.get_absolute_url()) else ""
    if not past_steps.correctable(caller, [step]):
        # A second tap on the button that applied a correction ends here too.
        return redirect(came_from or history)
    if not caller.is_organiser:
        form = AppealForm(request.POST or None)
        if form.is_valid():
            with refusals(form):
                announce(
                    request,
                    ask_for_correction(caller, entrant=entrants[0], step=step, **form.cleaned_data),
                )
                return redirect(came_from or request.path)
        appeals = open_appeals(competition).filter(action=step, entrant=entrants[0])
        return page(
            request,
            "core/appeal.html",
            caller,
            step=step,
            form=form,
            history=history,
            came_from=came_from,
            appeals=appeals,
        )
    if not past_steps.is_a_step(competition, step):
        return redirect(game_of(competition).corrections.url(competition, step))
    return _correct_step(request, caller, step, history)


def _correct_step(request: HttpRequest, caller: Caller, step: Action, history: str) -> HttpResponse:
    competition, past = caller.competition, past_steps.past_step(caller.competition, step)
    is_withdrawn = CorrectionForm(request.POST).get("withdraw")
    form = forms.Form(None if is_withdrawn else request.POST or None)
    form.fields = past.revision.fields if past.revision else {}
    if is_withdrawn or (form.is_valid() and not is_back_from_preview(request)):
        with refusals(request if is_withdrawn else form):
            change = past_steps.changing(competition, step, None if is_withdrawn else form.cleaned_data)
            return correction_page(request, caller, change, about=past.entrant.name, then=history)
    appeals = open_appeals(competition).filter(action__in=past.actions)
    return page(
        request, "core/past_step.html", caller, past=past, form=form, history=history, appeals=appeals
    )


@for_members
@require_POST
def dismiss_appeal(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(request.POST, appeal=RowField(caller.competition.appeals.all()))
    with refusals(request):
        announce(request, let_stand(caller, **form.require_all()))
    return back(request, caller.competition.get_absolute_url())


@for_organisers
def the_desk(request: HttpRequest, caller: Caller) -> HttpResponse:
    limit = "" if "all" in request.GET else desk.MOST_IN_A_PILE
    return page(request, "core/desk.html", caller, piles=desk.piles(caller.competition), limit=limit)
