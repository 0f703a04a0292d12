"""Turns away a request that is too large, one too many or of the wrong method, with a page that says so."""

from collections.abc import Callable, Hashable
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from league.core.accounts import tokens
from league.core.api.errors import error
from league.core.archive.file import UPLOAD_LIMIT
from league.core.pictures.encoding import MOST_UPLOADED
from league.core.sizes import MB
from league.core.web import busy
from league.core.web.throttle import Rate, Throttle, address_of

Respond = Callable[[HttpRequest], HttpResponse]

MINUTE, HOUR = 60, 3600
# A whole club shares one address, so each of these has room for 128 phones.
SIGN_UPS = Rate(400, HOUR, "sign-ups from this network")
RESETS = Rate(100, HOUR, "requests to reset a password from this network")
DEAD_LINKS = Rate(200, HOUR, "links that do not work from this network")
QUESTIONS = Rate(10_000, 10 * MINUTE, "requests from this network without signing in")
DOWNLOADS = Rate(1_000, 10 * MINUTE, "downloads from this network without signing in")
PICTURES = Rate(200, HOUR, "pictures sent from this account")
POSTERS = Rate(300, 10 * MINUTE, "pictures drawn for this network without signing in")
PASSWORDS = Rate(20, HOUR, "tries at this account’s password")

SECRET_LINKS = {
    "set-up",
    "sign-in-link",
    "reset-password",
    "member-link",
    "join",
    "event-invitation",
    "check-in",
    "own-calendar-feed",
    "members-calendar-feed",
}
POSTS = {"sign-up": SIGN_UPS, "join": SIGN_UPS, "event-invitation": SIGN_UPS, "forgotten": RESETS}
OPEN = {
    **dict.fromkeys(["odds", "odds-of", "build-alone", "print-built", "keep-built"], QUESTIONS),
    **dict.fromkeys(["export", "calendar-feed", "coach", "ratings"], DOWNLOADS),
    **dict.fromkeys(["poster", "entrant-poster", "match-poster"], POSTERS),
}
ASK_FOR_THE_PASSWORD = {"password", "email", "delete-account"}
# A refused form is sent back, escaped. The report of a battle between the largest armies fits.
MOST_IN_A_FORM = MB
TAKE_A_PICTURE = {"pictures", "crest", "entrant-photographs", "photographs", "set-kept-crest"}
# By route, what it takes and how many bytes of it.
TAKE_A_FILE = {
    "import": ("sheet", 5 * MB),
    "load-archive": ("archive", UPLOAD_LIMIT),
    **dict.fromkeys(TAKE_A_PICTURE, ("picture", MOST_UPLOADED)),
}
AROUND_A_FILE = 64 * 1024

throttle = Throttle()


class Limits:
    def __init__(self, get_response: Respond) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if busy.TURNED_AWAY in request.META:
            return busy.answer(request)
        # The API answers that for itself.
        if not _is_api(request) and (refusal := _too_large(request)):
            return refusal
        response = self.get_response(request)
        # A link counts as dead until it is found, so that guesses sent together cannot all slip through.
        if (guesser := vars(request).get("guesser")) and response.status_code != 410:
            throttle.give_back(DEAD_LINKS, guesser)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        route = (request.resolver_match and request.resolver_match.url_name) or ""
        if _is_api(request):
            return _limit_visitors(request, QUESTIONS)
        if route in SECRET_LINKS:
            # By kind, so that old calendar subscriptions cannot keep an invitation from working.
            guesser = route, address_of(request)
            if refusal := _limit(request, DEAD_LINKS, guesser):
                return refusal
            vars(request)["guesser"] = guesser
        if route in OPEN:
            return _limit_visitors(request, OPEN[route])
        if request.method == "POST" and route in POSTS:
            return _limit(request, POSTS[route], address_of(request))
        if request.method == "POST" and route in ASK_FOR_THE_PASSWORD:
            return _limit(request, PASSWORDS, request.user.pk)
        if request.method == "POST" and route in TAKE_A_PICTURE:
            return _limit(request, PICTURES, request.user.pk)
        return None


def wrong_method_page(get_response: Respond) -> Respond:
    """Django's answer is empty. Signing in leads to one, after pressing a button while signed out."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405 and not response.content:
            response.content = render_to_string("405.html", request=request)
        return response

    return respond


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _too_large(request: HttpRequest) -> HttpResponse | None:
    length = request.META.get("CONTENT_LENGTH") or ""
    if not length.isdecimal() or int(length) <= MOST_IN_A_FORM:
        return None
    # Not left to `process_view`, by when the CSRF check has parsed the form.
    try:
        route = resolve(request.path_info).url_name or ""
    except Resolver404:
        route = ""
    takes, most = TAKE_A_FILE.get(route, ("", 0))
    if int(length) <= most + AROUND_A_FILE:
        return None
    return render(request, "core/too_large.html", {"takes": takes, "megabytes": most // MB}, status=413)


def _limit(request: HttpRequest, rate: Rate, client: Hashable) -> HttpResponse | None:
    wait = throttle.take(rate, client)
    return _too_many(request, rate, wait) if wait else None


def _limit_visitors(request: HttpRequest, rate: Rate) -> HttpResponse | None:
    """Who is asking takes a query to find, so it matters only once the allowance has gone."""
    if not (wait := throttle.take(rate, address_of(request))) or request.user.is_authenticated:
        return None
    secret = request.headers.get("Authorization", "").partition(" ")[2].strip()
    if secret and _is_api(request) and tokens.owner_of(secret):
        return None
    return _too_many(request, rate, wait)


def _too_many(request: HttpRequest, rate: Rate, wait: int) -> HttpResponse:
    said = (
        f"There have been too many {rate.what}: "
        f"the limit is {rate.most:,} in {rate.seconds // MINUTE} minutes. "
        f"Try again in {'a minute' if wait <= MINUTE else f'{ceil(wait / MINUTE)} minutes'}."
    )
    if _is_api(request):
        response = error(429, "too_many", said)
    else:
        response = render(request, "core/too_many.html", {"said": said}, status=429)
    response["Retry-After"] = str(wait)
    return response
