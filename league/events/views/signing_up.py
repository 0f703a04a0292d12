"""A player's pages: the sign-up link, their own sign-up, and who is coming."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from league.core.accounts import links, signing_in
from league.core.accounts.forms import SignUpForm
from league.core.journal.write import Caller
from league.core.kept.offers import Offer, still_to_bring
from league.core.models import Link
from league.core.views.links import gone
from league.core.web.access import caller_of, for_anyone, user_of
from league.core.web.params import DoForm
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.events.actions import signing_up
from league.events.actions.comings_and_goings import drop_out
from league.events.forms.names import NameForm
from league.events.game import game_of
from league.events.models import SignUp
from league.events.queries.sign_ups import SignUps, sign_ups_of
from league.events.tasks.players import standing_of, tell_places
from league.events.views.access import event_for_members, event_for_readers
from league.season.actions.attendance import has_been_paired
from league.season.views.checking import Question, checked


@for_anyone
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """One form makes the account and signs up."""
    link = links.find(token, Link.Purpose.INVITATION)
    if not (link and link.competition and link.competition.is_event) or link.competition.has_ended:
        return gone(request, "Sign-up has closed, or has a new link. Ask an organiser.")
    event = link.competition
    listed = sign_ups_of(caller := caller_of(request, event))
    if listed.of(caller):
        return redirect(event.url("event-sign-up"))
    form = _own_form(request, offer := Offer(request, caller))
    account = None if user_of(request) else SignUpForm(posted(request))
    if form.is_valid() and account and account.is_valid() and (user := account.create_account()):
        signing_in.sign_in(request, user)
        account = None
    if form.is_valid() and not account:
        with refusals(form):
            return _sign_up(request, caller_of(request, event), form, offer, token)
    with timezone.override(event.time_zone):
        context = {"event": event, "listed": listed, "places": tell_places(listed), "account": account}
        response = page(request, "events/invitation.html", None, form=form, offer=offer, **context)
    if account and account.errors:
        response.status_code = 422
    return response


def _own_form(request: HttpRequest, offer: Offer) -> NameForm:
    types = game_of(offer.competition).event_teams.types(offer.competition)
    initial = {"team": offer.initial.get("name"), "type_name": offer.initial.get("type_name")}
    return NameForm(posted(request), types=types, is_own=True, initial=initial)


def _sign_up(
    request: HttpRequest, caller: Caller, form: NameForm, offer: Offer, token: str = ""
) -> HttpResponse:
    name = form.as_name()
    sign_up = partial(signing_up.sign_up, name=name.team, type_name=name.type_name, invitation=token)
    announce(request, offer.around(sign_up)(caller))
    if offer.chosen and not caller.competition.entrants.filter(coach=caller.user, is_disbanded=False):
        messages.info(
            request, f"Once you have a place, you can bring the rest of {offer.chosen} from this page."
        )
    return redirect(caller.competition.url("event-sign-up"))


@event_for_members
def own_sign_up(request: HttpRequest, caller: Caller) -> HttpResponse:
    listed = sign_ups_of(caller)
    if mine := listed.of(caller):
        if request.method == "POST":
            return redirect(request.path)
        return _sign_up_page(request, caller, listed, mine[0])
    if not listed.is_open_to(caller):
        messages.error(request, signing_up.CLOSED)
        return redirect(caller.competition.url("sign-ups"))
    form = _own_form(request, offer := Offer(request, caller))
    if form.is_valid():
        with refusals(form):
            return _sign_up(request, caller, form, offer)
    return page(
        request,
        "events/sign_up.html",
        caller,
        form=form,
        offer=offer,
        listed=listed,
        places=tell_places(listed),
    )


@event_for_members
def one_sign_up(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    """Its coach's, and an organiser's."""
    event, listed = caller.competition, sign_ups_of(caller)
    theirs = listed.all if caller.is_organiser else listed.of(caller)
    if (sign_up := next((each for each in theirs if each.pk == id), None)) is None:
        if not caller.already_done():
            messages.error(request, "That sign-up is not yours, or is no longer on the list.")
        return redirect(event.url("door" if caller.is_organiser else "sign-ups"))
    return _sign_up_page(request, caller, listed, sign_up)


def _sign_up_page(request: HttpRequest, caller: Caller, listed: SignUps, sign_up: SignUp) -> HttpResponse:
    event, teams, team = caller.competition, game_of(caller.competition).event_teams, sign_up.team
    here, pressed = event.url("one-sign-up", sign_up.pk), DoForm(request.POST).get("do")
    initial = {"team": sign_up.name, "coach": sign_up.coach_label, "type_name": sign_up.type_name}
    form = NameForm(
        request.POST if pressed == "edit" else None,
        types=() if team else teams.types(event),
        is_own=bool(sign_up.member),
        initial=initial,
    )
    status = Part("The sign-up", sign_up.status.label)
    filled = filled_from(request, caller, status, *([] if team else [form]))
    if filled.is_fresh and pressed == "cancel":
        with refusals(request):
            announce(request, signing_up.cancel_sign_up(caller, sign_up=sign_up))
            return redirect(event.url("door") if caller.is_organiser else event)
        return redirect(here)
    if filled.is_fresh and pressed == "drop":
        with refusals(request):
            return checked(request, caller, partial(drop_out, sign_up=sign_up), Question("Drop out", here))
        return redirect(here)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, signing_up.edit_sign_up(caller, sign_up=sign_up, name=form.as_name()))
            return redirect(here)
    return page(
        request,
        "events/one_sign_up.html",
        caller,
        listed=listed,
        sign_up=sign_up,
        here=here,
        standing=standing_of(listed, sign_up),
        builder=teams.builder_url(team) if team else "",
        lack=listed.unready.get(sign_up.team_id or 0),
        late=still_to_bring(caller, team) if team and not listed.has_begun else [],
        may_cancel=team is None or not has_been_paired(team),
        form=form,
        filled=filled,
    )


@event_for_readers
def sign_ups(request: HttpRequest, caller: Caller) -> HttpResponse:
    listed = sign_ups_of(caller)
    return page(request, "events/sign_ups.html", caller, listed=listed, mine=listed.of(caller))
