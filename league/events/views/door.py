"""The organiser's page at the door: the list, check-in, late arrivals and drop-outs."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.accounts import links
from league.core.competitions.members import revoke_link
from league.core.journal.write import Caller
from league.core.system import address
from league.core.web.access import View
from league.core.web.params import INCOMPLETE, DoForm, FlagField, ParamsForm, RowField
from league.core.web.previews import with_preview
from league.core.web.responses import announce, page, refusals
from league.events.actions import comings_and_goings as late
from league.events.actions import door as at_the_door
from league.events.actions.details import open_sign_up
from league.events.game import game_of
from league.events.models import SignUp
from league.events.queries.door_code import door_path
from league.events.queries.late import opponent_for, without_an_opponent
from league.events.queries.sign_ups import SignUps, sign_ups_of
from league.events.views.access import event_for_organisers
from league.season.models import Team
from league.season.views.checking import CHECK_PAIRINGS, Question, checked
from rules.refusal import Refusal


@dataclass(frozen=True)
class Line:
    sign_up: SignUp
    position: int | None
    lack: str
    builder: str
    # Whom they could play in the round that is under way, if they have no match in it.
    opponent: Team | None
    may_be_taken_out: bool


@event_for_organisers
def door(request: HttpRequest, caller: Caller) -> HttpResponse:
    sought = ParamsForm(request.GET, q=forms.CharField(required=False)).get("q", "")
    here = request.path + (f"?{urlencode({'q': sought})}" if sought else "")
    if request.method == "POST":
        with refusals(request):
            return _pressed(request, caller, here)
        return redirect(here)
    listed = sign_ups_of(caller)
    lines = {each: line for each, line in _lines(listed) if _is_sought(each, sought)}
    groups = {
        "With a place": sorted(listed.placed, key=lambda each: str(each).casefold()),
        "Waiting list": listed.waiting,
        "No-shows": listed.no_shows,
        "Dropped out": listed.dropped_out,
    }
    return page(
        request,
        "events/door.html",
        caller,
        listed=listed,
        groups={title: [lines[each] for each in rows if each in lines] for title, rows in groups.items()},
        is_any_found=bool(lines),
        paid=sum(each.has_paid for each in listed.all),
        sought=sought,
        here=here,
        **_links(request, listed),
    )


def _lines(listed: SignUps) -> list[tuple[SignUp, Line]]:
    season, teams = listed.season, game_of(listed.competition).event_teams
    free, positions = without_an_opponent(season), {each: n for n, each in enumerate(listed.waiting, start=1)}

    def line(sign_up: SignUp) -> Line:
        team = sign_up.team
        matches = season.matches_of(team) if team else []
        is_paired = any(each.round == season.round for each in matches)
        return Line(
            sign_up,
            positions.get(sign_up),
            listed.unready.get(sign_up.team_id or 0, ""),
            teams.builder_url(team) if team else "",
            None if is_paired else opponent_for(team, free),
            bool(team and matches and late.may_be_taken_out(season, team)),
        )

    return [(each, line(each)) for each in listed.all]


def _is_sought(sign_up: SignUp, sought: str) -> bool:
    return sought.casefold() in f"{sign_up} {sign_up.coach_name}".casefold()


def _links(request: HttpRequest, listed: SignUps) -> dict[str, object]:
    site = address.site_url(request)
    link = listed.link
    return {
        "link": link,
        "sign_up_url": site + links.path_of(link) if link else "",
        "door_url": site + door_path(listed.event),
        "only_this_computer": address.is_loopback(site),
    }


def _pressed(request: HttpRequest, caller: Caller, here: str) -> HttpResponse:
    """Each button says what is to be so, rather than "the other way", since two organisers may press it."""
    event = caller.competition
    form = DoForm(
        request.POST,
        sign_up=RowField(event.sign_ups.all()),
        opponent=RowField(Team.objects.filter(competition=event)),
        link=RowField(event.links.all()),
        extra=FlagField(),
    )
    match do := form.get("do"):
        case "open":
            announce(request, open_sign_up(caller))
        case "close":
            announce(request, revoke_link(caller, link=form.require("link")))
        case "new-code":
            announce(request, at_the_door.replace_door_code(caller))
        case "in" | "out":
            at_the_door.check_in(caller, sign_up=form.require("sign_up"), is_here=do == "in")
            return redirect(f"{here}#sign-up-{form.require('sign_up').pk}")
        case "paid" | "unpaid":
            at_the_door.mark_paid(caller, sign_up=form.require("sign_up"), has_paid=do == "paid")
            return redirect(f"{here}#sign-up-{form.require('sign_up').pk}")
        case _:
            return _coming_or_going(request, caller, form, here)
    return redirect(here)


def _coming_or_going(request: HttpRequest, caller: Caller, form: DoForm, here: str) -> HttpResponse:
    who, extra = form.require("sign_up"), form.get("extra")
    match form.get("do"):
        case "let-in":
            change = partial(late.let_in, sign_up=who, raising_the_cap=extra)
            return checked(request, caller, change, Question(f"Let {who} in", here))
        case "drop":
            return checked(request, caller, partial(late.drop_out, sign_up=who), Question("Drop out", here))
        case "pair":
            opponent = form.require("opponent")
            act = partial(
                late.pair_late_arrival, caller, sign_up=who, opponent=opponent, raising_the_cap=extra
            )
            question = Question(f"Pair {who} with {opponent}", here)
        case "take-out":
            act, question = partial(late.take_out, caller, sign_up=who), Question(f"Leave {who} out", here)
        case _:
            raise Refusal(INCOMPLETE)
    return with_preview(request, caller, act, CHECK_PAIRINGS, then=here, question=question)


def _on_paper(template: str) -> View:
    @event_for_organisers
    def view(request: HttpRequest, caller: Caller) -> HttpResponse:
        listed = sign_ups_of(caller)
        placed = sorted([*listed.placed, *listed.no_shows], key=lambda each: str(each).casefold())
        return page(request, template, caller, listed=listed, placed=placed, **_links(request, listed))

    return view


door_list = _on_paper("events/paper/door_list.html")
door_sign = _on_paper("events/paper/door_sign.html")
