from typing import cast

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core import accounts
from league.core.forms import NameForm, PasswordForm, SignInForm, SignUpForm
from league.core.models import Site, User
from league.core.routes import for_anyone, for_signed_in, page, posted

CAME_BY_LINK = "came-by-link"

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
        form.save()
        messages.success(request, "Your name is saved.")
        return redirect("account")
    return page(request, "core/account.html", form=form)


@for_signed_in
def password(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordForm(posted(request), user=user, came_by_link=CAME_BY_LINK in request.session)
    if form.is_valid():
        user.set_password(form.cleaned_data["new_password"])
        user.save(update_fields=["password"])
        update_session_auth_hash(request, user)
        request.session.pop(CAME_BY_LINK, None)
        messages.success(request, "Your password is changed.")
        return redirect("home")
    return page(request, "core/password.html", form=form)
