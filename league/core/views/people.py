"""The organiser's page: invitations, members, and handing over teams and armies."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core import actions, address, links
from league.core.models import Link
from league.core.responses import announce, page, refusals, row_in
from league.core.routes import for_organisers
from league.core.write import Caller


@for_organisers
def organise(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, site = caller.competition, address.site_url(request)
    live = links.unexpired().filter(competition=competition).select_related("entrant").order_by("-id")
    shared = [(link, site + links.path_of(link)) for link in live]
    return page(
        request,
        "core/organise.html",
        caller,
        invitation=next((each for each in shared if each[0].purpose == Link.Purpose.INVITATION), None),
        one_time_links=[each for each in shared if each[0].purpose != Link.Purpose.INVITATION],
        only_this_computer=address.is_loopback(site),
        members=competition.memberships.select_related("user").order_by("-is_organiser", "user__name"),
        entrants=competition.entrants.filter(is_disbanded=False).select_related("coach"),
        buttons=competition.plays.organiser_links(competition),
    )


@for_organisers
@require_POST
def issue_link(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    with refusals(request):
        entrant = (
            row_in(request, "entrant", competition.entrants.filter(is_disbanded=False))
            if "entrant" in request.POST
            else None
        )
        announce(
            request, actions.issue_link(caller, purpose=request.POST.get("purpose", ""), entrant=entrant)
        )
    return redirect(competition.url("organise"))


@for_organisers
@require_POST
def revoke_link(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        announce(
            request, actions.revoke_link(caller, link=row_in(request, "link", caller.competition.links.all()))
        )
    return redirect(caller.competition.url("organise"))


@for_organisers
@require_POST
def set_organiser(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        member = row_in(request, "member", caller.competition.memberships.all())
        announce(
            request, actions.set_organiser(caller, member=member, is_organiser="organiser" in request.POST)
        )
    return _back_if_still_organiser(caller)


@for_organisers
@require_POST
def remove_member(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        member = row_in(request, "member", caller.competition.memberships.all())
        announce(request, actions.remove_member(caller, member=member))
    return _back_if_still_organiser(caller)


def _back_if_still_organiser(caller: Caller) -> HttpResponse:
    still = Caller(caller.user, caller.competition).is_organiser
    return redirect(caller.competition.url("organise") if still else "home")
