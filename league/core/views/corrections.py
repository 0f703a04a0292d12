"""The preview of a correction, its record, and the page of one past step."""

from collections.abc import Iterable
from contextlib import suppress

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.core import corrections, desk, past_steps
from league.core.history import history_of
from league.core.models import Action
from league.core.previews import Unseen
from league.core.responses import announce, back, page, refusals, row_in
from league.core.routes import for_members, for_organisers, for_readers
from league.core.text import NOTE_LIMIT, clean_note
from league.core.write import Caller
from rules.refusal import Refusal

OF_THE_PREVIEW = ("csrfmiddlewaretoken", "form_key", "why", "previewed", "apply", "answer")


def carried(request: HttpRequest) -> list[tuple[str, str]]:
    """What was sent, for a preview to send again."""
    return [
        (name, each) for name, sent in request.POST.lists() if name not in OF_THE_PREVIEW for each in sent
    ]


def correcting(
    request: HttpRequest, caller: Caller, change: corrections.Change, *, about: str, then: str
) -> HttpResponse:
    """Shows the preview, which posts back to this address until it is applied. Raises any other refusal."""
    keep, why, error = _answers(request.POST.getlist("answer")), request.POST.get("why", ""), ""
    previewed = request.POST.get("previewed", "") if "apply" in request.POST else ""
    if previewed:
        try:
            clean_note(why, "The reason")
        except Refusal as refusal:
            previewed, error = "", str(refusal)
    try:
        announce(
            request, corrections.correct(caller, change=change, reason=why, keep=keep, previewed=previewed)
        )
    except Unseen as unseen:
        # The first card is the result or the step itself. What there is to decide comes straight after it.
        changes = unseen.preview.changes
        headline = [each for each in changes if each[0] == changes[0][0]]
        return page(
            request,
            "core/check_correction.html",
            caller,
            about=about,
            then=then,
            preview=unseen.preview,
            headline=headline,
            other_changes=[each for each in changes if each not in headline],
            is_stale=bool(previewed),
            error=error,
            why=why,
            carried=carried(request),
            answers=[f"{place}:{'keep' if kept else 'reverse'}" for place, kept in keep.items()],
            may_revise="seen" in request.POST and "withdraw" not in request.POST,
        )
    return redirect(then)


def _answers(sent: Iterable[str]) -> dict[int, bool]:
    """A later answer overrules an earlier."""
    answers = {}
    for text in sent:
        place, _, answer = text.partition(":")
        with suppress(ValueError):
            answers[int(place)] = answer == "keep"
    return answers


@for_readers
def correction(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    made = get_object_or_404(caller.competition.corrections, pk=id)
    return page(
        request,
        "core/correction.html",
        caller,
        correction=made,
        why_not_undo=corrections.why_not_undo(made),
        done=history_of(made.actions.all()),
    )


@for_organisers
@require_POST
def undo(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    made = get_object_or_404(caller.competition.corrections, pk=id)
    with refusals(request):
        about = f"{'Redo' if made.undoes else 'Undo'} a correction"
        return correcting(
            request, caller, corrections.undoing(made), about=about, then=made.get_absolute_url()
        )
    return redirect(made)


class AppealForm(forms.Form):
    reason = forms.CharField(
        label="What is wrong, and what should it be?",
        max_length=NOTE_LIMIT,
        widget=forms.Textarea({"rows": 3}),
    )


@for_members
def past_step(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    competition = caller.competition
    step = get_object_or_404(competition.actions.filter(is_minor=False), pk=id)
    entrants = sorted(step.entrants.all(), key=lambda each: not caller.coaches(each))
    if not entrants:
        raise Http404
    history = f"{competition.url('history')}?of={entrants[0].slug}"
    # The page that sent them here, such as a battle's, if it is one of this competition's.
    came_from = request.GET.get("next", "")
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
                    past_steps.ask_for_correction(
                        caller, entrant=entrants[0], step=step, **form.cleaned_data
                    ),
                )
                return redirect(came_from or request.path)
        appeals = past_steps.open_appeals(competition).filter(action=step, entrant=entrants[0])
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
        return redirect(competition.plays.correction_url(competition, step))
    return _correct_step(request, caller, step, history)


def _correct_step(request: HttpRequest, caller: Caller, step: Action, history: str) -> HttpResponse:
    competition, past = caller.competition, past_steps.past_step(caller.competition, step)
    is_withdrawn, revision = "withdraw" in request.POST, past.revision
    form = forms.Form(None if is_withdrawn else request.POST or None)
    form.fields = revision.fields if revision else {}
    if is_withdrawn or (form.is_valid() and "revise" not in request.POST):
        with refusals(request if is_withdrawn else form):
            change = past_steps.changing(competition, step, None if is_withdrawn else form.cleaned_data)
            return correcting(request, caller, change, about=past.entrant.name, then=history)
    appeals = past_steps.open_appeals(competition).filter(action__in=past.actions)
    return page(
        request, "core/past_step.html", caller, past=past, form=form, history=history, appeals=appeals
    )


@for_members
@require_POST
def let_stand(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        appeal = row_in(request, "appeal", caller.competition.appeals.all())
        announce(request, past_steps.let_stand(caller, appeal=appeal))
    return back(request, caller.competition.get_absolute_url())


@for_organisers
def the_desk(request: HttpRequest, caller: Caller) -> HttpResponse:
    return page(request, "core/desk.html", caller, piles=desk.piles(caller.competition))
