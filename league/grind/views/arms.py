from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.core.models import Competition
from league.core.responses import announce, page, posted, refusals
from league.core.routes import for_organisers, for_readers
from league.core.write import Caller
from league.grind.actions.arms import save_arm
from league.grind.models import Arm
from rules import words
from rules.grind.steamjacks import CRUSHER, RUNNER


@for_readers
def arms(request: HttpRequest, caller: Caller) -> HttpResponse:
    rows = [arm for arm in caller.competition.arms.all() if caller.is_organiser or not arm.is_retired]
    groups = [
        (chassis, [arm for arm in rows if arm.chassis == chassis.name]) for chassis in (RUNNER, CRUSHER)
    ]
    return page(request, "grind/arms.html", caller, groups=groups)


@for_organisers
def edit(request: HttpRequest, caller: Caller, id: int | None = None) -> HttpResponse:
    arm = None if id is None else get_object_or_404(caller.competition.arms, pk=id)
    form = forms.Form(posted(request), initial=vars(arm or Arm()))
    form.fields = forms.fields_for_model(Arm, fields=Arm.editable)
    for name, field in form.fields.items():
        field.validators += (
            getattr(Arm._meta.get_field(name), "validators", []) if name.endswith("dice") else []
        )
    if form.is_valid():
        with refusals(form):
            announce(request, save_arm(caller, arm=arm, values=form.cleaned_data))
            return redirect(caller.competition.url("arms"))
    return page(request, "grind/edit_arm.html", caller, form=form, arm=arm)


def differences(league: Competition) -> list[str]:
    told = []
    for arm in league.arms.all():
        if arm.as_seeded is None:
            told += [] if arm.is_retired else [f"The {arm} is this league’s own."]
        elif arm.is_retired:
            told.append(f"The {arm} is retired.")
        elif changed := [
            f"{label} {now}" for label, now in arm.facts().items() if now != arm.as_seeded.get(label)
        ]:
            told.append(f"The {arm} has {words.listed(changed)}, as an organiser gave it.")
    return told
