from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.core.accounts import erasure, let_in, links, resets, signing_in
from league.core.accounts.forms import (
    DeleteAccountForm,
    EmailForm,
    ForgottenForm,
    NameForm,
    PasswordForm,
    SignInForm,
    SignUpForm,
)
from league.core.models import Link, Site, User
from league.core.web.access import for_anyone, for_signed_in
from league.core.web.feeds import own_subscription
from league.core.web.params import DoForm, NextForm
from league.core.web.responses import back, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part


class SignInView(LoginView):
    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        signing_in.warn_if_let_in(self.request, form.get_user())
        return super().form_valid(form)


sign_in = for_anyone(SignInView.as_view(template_name="core/sign_in.html", authentication_form=SignInForm))
sign_out = for_anyone(LogoutView.as_view())


@for_anyone
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Site.current().open_sign_up:
        return page(request, "core/sign_up.html")
    form = SignUpForm(posted(request))
    if form.is_valid() and (user := form.create_account()):
        signing_in.sign_in(request, user)
        return back(request, reverse("home"))
    return page(request, "core/sign_up.html", form=form, next=NextForm(request.GET).get("next", ""))


@for_signed_in
def account(request: HttpRequest) -> HttpResponse:
    form = NameForm(posted(request), instance=User.objects.get(pk=cast(User, request.user).pk))
    filled = filled_from(request, None, form)
    if filled.is_fresh and form.is_valid():
        signing_in.note_former_name(form.instance)
        form.instance.save(update_fields=["name", "former_names"])
        messages.success(request, "Your name is saved.")
        return redirect("account")
    return page(
        request,
        "core/account.html",
        form=form,
        filled=filled,
        own_feed=own_subscription(request, links.calendar_token(form.instance)),
        sends_mail=settings.SENDS_MAIL,
        link_warning=let_in.warning(form.instance),
    )


@for_signed_in
@require_POST
def own_calendar(request: HttpRequest) -> HttpResponse:
    user, pressed = cast(User, request.user), DoForm(request.POST).get("do")
    if pressed == "stop":
        links.revoke(Link.Purpose.CALENDAR, user)
        messages.success(request, "Your calendar addresses no longer work.")
    elif pressed in ("make", "reset"):
        signing_in.renew_calendar(user, only_if_none=pressed == "make")
        old = " The old one no longer works." if pressed == "reset" else ""
        messages.success(request, f"Your calendar address is below.{old}")
    return back(request, reverse("account"))


@for_signed_in
def email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(posted(request), user=user)
    filled = filled_from(request, None, Part("E-mail address", user.email, [form["email"]]))
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            let_in.require_unlocked(user)
            signing_in.set_email(user, form.cleaned_data["email"])
            messages.success(request, f"Your e-mail address is {user.email or 'removed'}.")
            return redirect("emails" if user.email and settings.SENDS_MAIL else "account")
    return page(request, "core/email.html", form=form, filled=filled, sends_mail=settings.SENDS_MAIL)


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
    form = PasswordForm(posted(request), user=user, came_by_link=signing_in.came_by_link(request))
    if form.is_valid():
        signing_in.set_password(user, form.cleaned_data["new_password"])
        update_session_auth_hash(request, user)
        request.session.pop(signing_in.CAME_BY_LINK, None)
        ended = " Any calendar addresses and API tokens have ended with it." if user.let_in_at else ""
        messages.success(request, f"Your password is changed.{ended}")
        return redirect("home")
    return page(request, "core/password.html", form=form)


@for_signed_in
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(posted(request), user=user, came_by_link=signing_in.came_by_link(request))
    if form.is_valid():
        with refusals(form):
            let_in.require_unlocked(user)
            erasure.delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return page(request, "core/delete_account.html", form=form, first=erasure.to_do_first(user))
