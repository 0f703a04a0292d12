from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.core import accounts, address, erasure, links, resets
from league.core.forms import (
    DeleteAccountForm,
    EmailForm,
    ForgottenForm,
    NameForm,
    PasswordForm,
    SignInForm,
    SignUpForm,
)
from league.core.models import Link, Site, User
from league.core.responses import back, page, posted, refusals
from league.core.routes import for_anyone, for_signed_in

sign_in = for_anyone(LoginView.as_view(template_name="core/sign_in.html", authentication_form=SignInForm))
sign_out = for_anyone(LogoutView.as_view())


def signed_up(request: HttpRequest, form: SignUpForm) -> User | None:
    """Makes the account and signs it in, if the form is good."""
    if not form.is_valid():
        return None
    user = form.new_user()
    with transaction.atomic():
        Site.lock()
        # A double tap gets past the form twice, since hashing the password takes a while.
        if (first := User.objects.filter(username__iexact=user.username).first()) is None:
            user.save()
    if first and not first.check_password(form.cleaned_data["password"]):
        form.add_error("username", "That username is taken.")
        return None
    accounts.sign_in(request, first or user)
    return first or user


@for_anyone
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Site.current().open_sign_up:
        return page(request, "core/sign_up.html")
    form = SignUpForm(posted(request))
    return redirect("home") if signed_up(request, form) else page(request, "core/sign_up.html", form=form)


@for_signed_in
def account(request: HttpRequest) -> HttpResponse:
    form = NameForm(posted(request), instance=User.objects.get(pk=cast(User, request.user).pk))
    if form.is_valid():
        accounts.note_former_name(form.instance)
        form.instance.save(update_fields=["name", "former_names"])
        messages.success(request, "Your name is saved.")
        return redirect("account")
    token = links.calendar_token(form.instance)
    own_feed = subscription(request, token and reverse("own-calendar-feed", args=[token]))
    return page(request, "core/account.html", form=form, own_feed=own_feed, sends_mail=settings.SENDS_MAIL)


def subscription(request: HttpRequest, path: str) -> dict[str, str]:
    """A calendar's address, to copy and to open. With no path, there is none."""
    url = address.site_url(request) + path
    return {"url": url, "webcal": f"webcal://{url.partition('://')[2]}"} if path else {}


@for_signed_in
@require_POST
def own_calendar(request: HttpRequest) -> HttpResponse:
    user, pressed = cast(User, request.user), request.POST.get("do")
    if pressed == "stop":
        links.revoke(Link.Purpose.CALENDAR, user)
        messages.success(request, "Your calendar addresses no longer work.")
    elif pressed in ("make", "reset"):
        accounts.renew_calendar(user, only_if_none=pressed == "make")
        old = " The old one no longer works." if pressed == "reset" else ""
        messages.success(request, f"Your calendar address is below.{old}")
    return back(request, reverse("account"))


@for_signed_in
def email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(posted(request), user=user)
    if form.is_valid():
        accounts.set_email(user, form.cleaned_data["email"])
        messages.success(request, f"Your e-mail address is {user.email or 'removed'}.")
        return redirect("account")
    return page(request, "core/email.html", form=form, sends_mail=settings.SENDS_MAIL)


@for_anyone
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request)) if settings.SENDS_MAIL else None
    if form and form.is_valid():
        resets.ask(form.cleaned_data["who"])
        return redirect(f"{reverse('forgotten')}?asked")
    return page(request, "core/forgotten.html", form=form, is_asked="asked" in request.GET)


@for_signed_in
def password(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordForm(posted(request), user=user, came_by_link=accounts.came_by_link(request))
    if form.is_valid():
        accounts.set_password(user, form.cleaned_data["new_password"])
        update_session_auth_hash(request, user)
        request.session.pop(accounts.CAME_BY_LINK, None)
        messages.success(request, "Your password is changed.")
        return redirect("home")
    return page(request, "core/password.html", form=form)


@for_signed_in
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(posted(request), user=user, came_by_link=accounts.came_by_link(request))
    if form.is_valid():
        with refusals(form):
            erasure.delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return page(request, "core/delete_account.html", form=form, first=erasure.to_do_first(user))
