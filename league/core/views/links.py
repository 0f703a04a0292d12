"""Pages behind secret links. Chat apps fetch links to preview them, so only a POST spends one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers

from league.core.accounts import links, signing_in
from league.core.accounts.forms import PasswordForm, SetUpForm, SignUpForm
from league.core.competitions import demo, members
from league.core.models import Competition, Link
from league.core.web.access import caller_of, for_anyone, user_of
from league.core.web.responses import announce, page, posted, refusals


@for_anyone
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := links.find(token, Link.Purpose.SET_UP)):
        return gone(request, "If the site has no admin yet, start Touchline again: it prints a new link.")
    form = SetUpForm(posted(request))
    if Competition.objects.filter(is_demo=True).exists():
        del form.fields["demo"]
    if form.is_valid():
        with refusals(form):
            signing_in.claim_site(link=link, user=form.new_user())
            form.save_choices()
            signing_in.sign_in(request, form.instance)
            messages.success(request, "The site is yours.")
            if form.cleaned_data.get("demo"):
                with refusals(request):
                    demo.play()
            return redirect("home")
    return page(request, "core/set_up.html", form=form)


@for_anyone
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token, Link.Purpose.SIGN_IN)
    if link and link.user and link.user.is_active:
        if request.method != "POST":
            return page(request, "core/sign_in_link.html", account=link.user)
        if links.spend(link):
            signing_in.sign_in_by_link(request, link.user)
            return redirect("password")
    return gone(request, "Ask the site admin for a new one.")


@for_anyone
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token, Link.Purpose.RESET)
    if link and (user := link.user) and user.is_active:
        form = PasswordForm(posted(request), user=user, came_by_link=True)
        if not form.is_valid():
            return page(request, "core/reset_password.html", form=form, account=user)
        if links.spend(link):
            signing_in.set_password(user, form.cleaned_data["new_password"])
            signing_in.sign_in(request, user)
            messages.success(request, "Your password is changed.")
            return redirect("home")
    return gone(request, "Ask for a new one from the sign-in page.")


@for_anyone
def join(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token, *links.TO_A_COMPETITION)
    if not link or not link.competition:
        return gone(request, "Ask an organiser for a new one.")
    competition = link.competition
    if competition.is_event and link.purpose == Link.Purpose.INVITATION:
        return redirect("event-invitation", token)
    form = SignUpForm(posted(request)) if not user_of(request) and links.makes_accounts(competition) else None
    if form and form.is_valid() and (user := form.create_account()):
        signing_in.sign_in(request, user)
    if request.method == "POST" and user_of(request):
        caller = caller_of(request, competition)
        with refusals(request):
            announce(request, members.join(caller, token=token))
            if link.purpose == Link.Purpose.INVITATION and not competition.entrants.filter(coach=caller.user):
                return redirect(competition.url("found"))
            return redirect(competition)
        return redirect("home")
    return page(request, "core/join.html", link=link, form=form)


def gone(request: HttpRequest, advice: str) -> HttpResponse:
    response = render(request, "core/link_gone.html", {"advice": advice}, status=410)
    # A browser keeps a 410 for good, but a link works again when its account is switched back on.
    add_never_cache_headers(response)
    return response
