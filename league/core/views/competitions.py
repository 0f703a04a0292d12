"""Starting a competition, its settings and its history."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.competitions import creating, members
from league.core.competitions.forms import NewCompetitionForm, SettingsForm
from league.core.competitions.house_rules import change_rules
from league.core.corrections.past_steps import correctable
from league.core.game.interface import GAMES
from league.core.journal.history import history_of
from league.core.journal.write import Caller
from league.core.models import Link
from league.core.web.access import for_organisers, for_readers, for_signed_in, request_key, user_of
from league.core.web.params import ParamsForm
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from


@for_signed_in
def start(request: HttpRequest, game: str) -> HttpResponse:
    plays, user = GAMES.get(game), user_of(request)
    if plays is None:
        raise Http404
    if not user or not user.can_create_leagues:
        raise PermissionDenied("The site admin decides who may start leagues and campaigns. Ask them.")
    form = NewCompetitionForm(posted(request), game=plays)
    if form.is_valid():
        with refusals(form):
            chosen = dict(form.cleaned_data)
            rules = {key: chosen.pop(key) for key in ("table_order", *plays.first_choices)}
            competition = creating.create_competition(
                user, game=game, settings=rules, request_key=request_key(request), **chosen
            )
            if not competition.links.exists():
                members.issue_link(Caller(user, competition), purpose=Link.Purpose.INVITATION)
            return redirect(competition.url("organise"))
    return page(request, "core/new_competition.html", form=form, game=plays)


@for_organisers
def settings(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    form = SettingsForm(posted(request), competition=competition)
    filled = filled_from(request, caller, *form.parts())
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            chosen = dict(form.cleaned_data)
            order = {"table_order": chosen.pop("table_order")}
            announce(request, creating.edit_competition(caller, **chosen))
            # With no request key, which the first action has used.
            if order["table_order"] != competition.settings["table_order"]:
                announce(request, change_rules(Caller(caller.user, competition), settings=order))
            return redirect(competition)
    return page(request, "core/settings.html", caller, form=form, filled=filled)


@for_readers
def history(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    of = forms.ModelChoiceField(competition.entrants.all(), to_field_name="slug", required=False)
    asked = ParamsForm(request.GET, of=of)
    if not asked.is_valid():
        raise Http404
    whose = asked.get("of")
    done = Paginator(history_of((whose or competition).actions.all()), 50).get_page(request.GET.get("page"))
    entrants = competition.entrants.filter(is_disbanded=False)
    return page(
        request,
        "core/history_page.html",
        caller,
        done=done,
        whose=whose,
        entrants=entrants,
        correctable=correctable(caller, done) if caller.competition.answers_on("past-step") else set(),
    )


@for_organisers
@require_POST
def reopen(request: HttpRequest, caller: Caller) -> HttpResponse:
    announce(request, creating.reopen_competition(caller))
    return redirect(caller.competition)
