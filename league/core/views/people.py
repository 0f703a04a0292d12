"""The organiser's page: invitations, members, and handing over teams and armies."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.accounts import links
from league.core.competitions import members
from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.models import Link
from league.core.system import address
from league.core.web.access import for_organisers
from league.core.web.params import FlagField, ParamsForm, RowField
from league.core.web.responses import announce, page, refusals


@for_organisers
def organise(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, site = caller.competition, address.site_url(request)
    live = links.unexpired().filter(competition=competition).select_related("entrant", "user").order_by("-id")
    # A member's sign-in link is for its maker's eyes, since another organiser may not run all that it opens.
    shared = [
        (link, site + links.path_of(link)) for link in live if link.made_by_id in (None, request.user.pk)
    ]
    return page(
        request,
        "core/organise.html",
        caller,
        invitation=next((each for each in shared if each[0].purpose == Link.Purpose.INVITATION), None),
        one_time_links=[
            each for each in shared if each[0].purpose in (Link.Purpose.CLAIM, Link.Purpose.ORGANISER)
        ],
        sign_in_links=[each for each in shared if each[0].purpose == Link.Purpose.MEMBER],
        only_this_computer=address.is_loopback(site),
        members=competition.memberships.select_related("user").order_by("-is_organiser", "user__name"),
        entrants=competition.entrants.filter(is_disbanded=False).select_related("coach"),
        buttons=game_of(competition).format.organiser_links(competition),
    )


@for_organisers
@require_POST
def issue_link(request: HttpRequest, caller: Caller) -> HttpResponse:
    entrant = RowField(caller.competition.entrants.filter(is_disbanded=False), required=False)
    form = ParamsForm(request.POST, entrant=entrant, purpose=forms.CharField(required=False))
    with refusals(request):
        announce(request, members.issue_link(caller, **form.require_all()))
    return redirect(caller.competition.url("organise"))


@for_organisers
@require_POST
def revoke_link(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(request.POST, link=RowField(caller.competition.links.all()))
    with refusals(request):
        announce(request, members.revoke_link(caller, **form.require_all()))
    return redirect(caller.competition.url("organise"))


@for_organisers
@require_POST
def set_organiser(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(
        request.POST, member=RowField(caller.competition.memberships.all()), organiser=FlagField()
    )
    with refusals(request):
        member = form.require("member")
        announce(request, members.set_organiser(caller, member=member, is_organiser=form.get("organiser")))
    return _back_if_still_organiser(caller)


@for_organisers
@require_POST
def remove_member(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(request.POST, member=RowField(caller.competition.memberships.all()))
    with refusals(request):
        for done in members.remove_member(caller, **form.require_all()):
            if not done.is_minor:
                messages.success(request, done.summary)
    return _back_if_still_organiser(caller)


def _back_if_still_organiser(caller: Caller) -> HttpResponse:
    still = Caller(caller.user, caller.competition).is_organiser
    return redirect(caller.competition.url("organise") if still else "home")
