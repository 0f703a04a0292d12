from django.urls import path

from league.core.views import accounts, home, links

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.password, name="password"),
    path("set-up/<slug:token>/", links.set_up, name="set-up"),
    path("sign-in/<slug:token>/", links.sign_in, name="sign-in-link"),
    path("join/<slug:token>/", links.join, name="join"),
]
