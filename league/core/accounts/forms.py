from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction

from league.core.accounts.signing_in import DEMO_ORGANISER
from league.core.mail import choices
from league.core.models import Site, Topic, User
from league.core.web.fields import NameField


def new_password() -> forms.CharField:
    return forms.CharField(
        strip=False,
        help_text="8 characters or more.",
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        "invalid_login": "That username and password do not match.",
        "inactive": "That account is switched off.",
    }


class NameForm(forms.ModelForm[User]):
    name = NameField(label="Your name", help_text="As the rest of the club knows you.")

    class Meta:
        model = User
        fields = ["name"]


class SignUpForm(NameForm):
    password = new_password()
    email = forms.EmailField(
        label="E-mail address, if you like",
        required=False,
        max_length=254,
        help_text="For resetting a forgotten password. No other coach sees it.",
    )
    wants_mail = forms.BooleanField(required=False, label="E-mail me when something waits for me")

    class Meta:
        model = User
        fields = ["name", "username"]
        field_classes = {"username": auth.UsernameField}
        help_texts = {"username": "To sign in with. One word."}
        error_messages = {
            "username": {"invalid": "A username is letters, digits and @ . + - _ with no spaces."}
        }

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        if not settings.SENDS_MAIL:
            del self.fields["email"], self.fields["wants_mail"]

    def clean_wants_mail(self) -> bool:
        if self.cleaned_data["wants_mail"] and self.cleaned_data.get("email") == "":
            raise ValidationError("Give an e-mail address, or untick this.")
        return bool(self.cleaned_data["wants_mail"])

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if username.lower() == DEMO_ORGANISER or User.objects.called(username).exists():
            raise ValidationError("That username is taken. If it is yours, sign in instead.")
        return username

    def new_user(self) -> User:
        self.instance.set_password(self.cleaned_data["password"])
        self.instance.email = self.cleaned_data.get("email", "")
        return self.instance

    def save_choices(self) -> None:
        if self.cleaned_data.get("wants_mail"):
            choices.choose(self.instance, Topic.values)

    def create_account(self) -> User | None:
        """None, with the mistake on the form, if someone else has just taken the username."""
        user = self.new_user()
        with transaction.atomic():
            Site.lock()
            # A double tap gets past the form twice, since hashing the password takes a while.
            if (first := User.objects.called(user.username).first()) is None:
                user.save()
                self.save_choices()
        if first and not first.check_password(self.cleaned_data["password"]):
            self.add_error("username", "That username is taken.")
            return None
        return first or user


class SetUpForm(SignUpForm):
    demo = forms.BooleanField(required=False, label="Add a demo league to look around in")


class PasswordForm(forms.Form):
    old_password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    new_password = new_password()

    def __init__(self, data: Any, *, user: User, came_by_link: bool) -> None:
        super().__init__(data)
        self.user = user
        if came_by_link:
            del self.fields["old_password"]

    def clean_old_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["old_password"]):
            raise ValidationError("That is not your password.")


class OwnPasswordForm(forms.Form):
    """For what a phone left signed in must not be enough to do."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError("That is not your password.")


class EmailForm(OwnPasswordForm):
    """Whoever can change the address can take the account."""

    field_order = ["email", "password"]
    email = forms.EmailField(
        label="E-mail address",
        required=False,
        max_length=254,
        help_text="For resetting a forgotten password, and for any reminders that you ask for. "
        "No other coach sees it. Leave it empty for none.",
    )

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data, user=user)
        self.initial["email"] = user.email


class DeleteAccountForm(OwnPasswordForm):
    is_sure = forms.BooleanField(label="I understand that this cannot be undone")

    def __init__(self, data: Any, *, user: User, came_by_link: bool) -> None:
        super().__init__(data, user=user)
        if came_by_link:
            del self.fields["password"]


class ForgottenForm(forms.Form):
    who = auth.UsernameField(label="Username or e-mail address", max_length=254)


class TokenForm(forms.Form):
    name = NameField(label="What a new token is for", help_text="Such as “Discord bot”.")
