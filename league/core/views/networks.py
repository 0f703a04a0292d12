"""A laptop on several networks cannot know which one the phones are on, so whoever is at it may say."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league.core.system import address
from league.core.web.access import for_anyone
from league.core.web.params import ParamsForm
from league.core.web.responses import back


@for_anyone
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """For this browser alone, so it needs no permission."""
    url = ParamsForm(request.POST, url=forms.CharField()).get("url")
    if url in [each.url for each in address.guesses(request)]:
        request.session[address.CHOSEN] = url
        messages.success(request, f"Links and QR codes in this browser now lead to {url}.")
    else:
        messages.error(request, "Touchline is not at that address now.")
    return back(request, "/")
