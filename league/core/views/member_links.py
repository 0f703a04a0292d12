"""An organiser's sign-in link for a member. Only a POST spends it, so a chat app's preview does not."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.accounts import links, signing_in
from league.core.accounts.forms import PasswordForm
from league.core.competitions import member_links
from league.core.journal.write import Caller
from league.core.models import Link
from league.core.views.links import gone
from league.core.web.access import for_anyone, for_organisers
from league.core.web.params import ParamsForm, RowField
from league.core.web.responses import announce, page, posted, refusals


@for_organisers
@require_POST
def issue(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(request.POST, member=RowField(caller.competition.memberships.all()))
    with refusals(request):
        announce(request, member_links.issue_member_link(caller, **form.require_all()))
    return redirect(caller.competition.url("organise"))


@for_anyone
def use(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token, Link.Purpose.MEMBER)
    if not (link and link.user and member_links.still_works(link)):
        return gone(request, "Ask an organiser or the site admin for a new one.")
    form = PasswordForm(posted(request), user=link.user, came_by_link=True)
    if form.is_valid():
        with refusals(form):
            signing_in.sign_in(request, member_links.use(token, password=form.cleaned_data["new_password"]))
            messages.success(request, "You are signed in, with your new password.")
            return redirect("home")
    return page(request, "core/member_link.html", form=form, account=link.user, organiser=link.made_by)
