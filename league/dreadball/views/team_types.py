"""Typing in a whole team type, deciding on a coach's, and copying from another league."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from league.core.journal.write import Caller
from league.core.web.access import for_members, for_organisers, in_competition
from league.core.web.params import DoForm, ParamsForm, PickField
from league.core.web.responses import announce, back, page, posted, refusals
from league.core.web.stale import filled_from
from league.dreadball.actions import copying, team_types
from league.dreadball.forms.team_types import CopyForm, DeclineForm, TeamTypeForm
from league.dreadball.forms.teams import FoundingSoFar
from league.dreadball.models import Proposal
from league.dreadball.queries import designs, proposals
from league.dreadball.queries.content import BLANK

FORM = "dreadball/content/team_type.html"


def _form(request: HttpRequest, caller: Caller, **options: Any) -> TeamTypeForm:
    return TeamTypeForm(
        posted(request),
        league=caller.competition,
        is_organiser=caller.is_organiser,
        is_only_adding_up=DoForm(request.POST).get("do") == "add-up",
        **options,
    )


@for_members
def new(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The address carries what was typed in the form for founding a team, if that is where they came from."""
    league, founding = caller.competition, FoundingSoFar(request.GET).typed()
    seed = designs.seeded(ParamsForm(request.GET, like=forms.CharField(required=False)).get("like", ""))
    form = _form(request, caller, design=designs.design_from(seed) if seed else BLANK, must_check=True)
    # The second of two taps finds the name taken, and the action answers as it did the first time.
    if (form.is_valid() or caller.already_done()) and not form.is_only_adding_up:
        with refusals(form):
            if not caller.is_organiser:
                told = {"team_name": founding.get("name", ""), "colour": founding.get("colour", "")}
                announce(request, team_types.propose_team_type(caller, design=form.design(), **told))
                return redirect(league)
            at_any_worth = form.cleaned_data["at_any_worth"]
            announce(
                request, team_types.add_team_type(caller, design=form.design(), at_any_worth=at_any_worth)
            )
            if not founding:
                return redirect("content", league.slug)
            made = league.team_types.latest("id")
            return redirect(f"{league.url('found')}?{urlencode(founding | {'team_type': made.pk})}")
    starts = {
        each.team_type.name: urlencode(founding | {"like": each.team_type.name})
        for each in ([] if seed else designs.types_lacking(league, in_any_season=True))
    }
    return page(request, FORM, caller, form=form, starts=starts, is_founding=bool(founding))


@for_members
@require_POST
def worth(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = TeamTypeForm(request.POST, league=caller.competition, is_only_adding_up=True)
    return render(request, "dreadball/content/worth.html", {"worth": form.worth()})


def _admit(caller: Caller, id: int) -> dict[str, Any] | None:
    if caller.already_done():
        # The second of two taps finds it approved or withdrawn.
        return {"row": None}
    row = get_object_or_404(caller.competition.proposals, pk=id)
    return {"row": row} if caller.is_organiser or (caller.is_member and row.coach == caller.user) else None


for_its_proposer = in_competition("whoever it belongs to, and organisers", _admit)


def _after(caller: Caller) -> str:
    return caller.competition.url("desk") if caller.is_organiser else caller.competition.get_absolute_url()


@for_its_proposer
def proposal(request: HttpRequest, caller: Caller, row: Proposal | None) -> HttpResponse:
    """Its coach changes it here, and an organiser edits and approves it."""
    league = caller.competition
    if row is None:
        return redirect(_after(caller))
    if row.status == Proposal.Status.APPROVED and request.method == "GET":
        return redirect(
            f"{league.url('found')}?proposal={row.pk}" if row.coach == caller.user else league.url("content")
        )
    form = _form(request, caller, design=designs.design_of(row))
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid() and not form.is_only_adding_up:
        with refusals(form):
            if not caller.is_organiser:
                announce(request, team_types.propose_team_type(caller, design=form.design(), proposal=row))
                return redirect(league)
            edited = {"design": form.design(), "at_any_worth": form.cleaned_data["at_any_worth"]}
            announce(request, team_types.approve_team_type(caller, proposal=row, **edited))
            return redirect(league.url("desk"))
    notes = list(proposals.notes_on(row))
    return page(
        request, FORM, caller, form=form, filled=filled, proposal=row, notes=notes, decline=DeclineForm()
    )


@for_its_proposer
@require_POST
def decide(request: HttpRequest, caller: Caller, row: Proposal | None) -> HttpResponse:
    if row is None:
        return redirect(_after(caller))
    with refusals(request):
        match DoForm(request.POST).get("do"):
            case "approve":
                announce(request, team_types.approve_team_type(caller, proposal=row))
            case "withdraw":
                announce(request, team_types.withdraw_proposal(caller, proposal=row))
            case _:
                reason = ParamsForm(request.POST, reason=forms.CharField(required=False)).get("reason", "")
                announce(request, team_types.decline_team_type(caller, proposal=row, reason=reason))
        return back(request, _after(caller))
    return redirect(row)


@for_organisers
def copy(request: HttpRequest, caller: Caller) -> HttpResponse:
    league, sources = caller.competition, list(copying.sources(caller))
    asked = ParamsForm(request.GET, source=PickField({each.slug: each for each in sources}))
    source = asked.get("source")
    form = CopyForm(posted(request), league=league, source=source) if source else None
    if form and form.is_valid():
        with refusals(form):
            announce(request, copying.copy_content(caller, source=source.slug, **form.ticked()))
            return redirect("content", league.slug)
    return page(request, "dreadball/content/copy.html", caller, form=form, source=source, sources=sources)
