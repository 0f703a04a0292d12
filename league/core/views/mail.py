"""Choosing e-mails, and the links in them. Mail scanners fetch every link, so only a POST acts."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt

from league.core.mail import choices
from league.core.mail.forms import TopicsForm
from league.core.models import User
from league.core.views.links import gone
from league.core.web.access import for_anyone, for_signed_in
from league.core.web.params import DoForm
from league.core.web.responses import page, posted
from league.core.web.stale import filled_from


@for_signed_in
def topics(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if DoForm(request.POST).get("do") == "ask":
        choices.ask_to_confirm(user)
        return redirect("emails")
    mailbox = choices.mailbox_of(user)
    form = TopicsForm(posted(request), initial={"topics": mailbox.topics})
    filled = filled_from(request, None, form)
    if filled.is_fresh and form.is_valid():
        choices.choose(user, chosen := form.cleaned_data["topics"])
        messages.success(request, "Your choices are saved." if chosen else "Your e-mails are off.")
        return redirect("emails")
    return page(
        request,
        "core/mail/topics.html",
        form=form,
        filled=filled,
        mailbox=mailbox,
        sends_mail=settings.SENDS_MAIL,
    )


@for_signed_in
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """It takes both the inbox and the account, so a stranger who was sent it by mistake can do nothing."""
    if (user := choices.holder_of(token, choices.CONFIRM)) is None or user != request.user:
        return gone(request, "It is for another account, or for an address that has since been changed.")
    if request.method != "POST":
        return page(request, "core/mail/confirm.html")
    choices.confirm(user)
    messages.success(request, "Your address is confirmed.")
    return redirect("emails")


@for_anyone
@csrf_exempt
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A mail app posts here with no cookie, and must not be redirected (RFC 8058)."""
    if (user := choices.holder_of(token, choices.STOP)) is None:
        return gone(request, "That address is no longer the account’s, so it is sent nothing more.")
    if is_stopped := request.method == "POST":
        choices.choose(user, [])
    return page(request, "core/mail/stop.html", is_stopped=is_stopped)
