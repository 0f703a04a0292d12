from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core import actions
from league.core.house_rules_form import HouseRulesForm
from league.core.responses import announce, page, posted, refusals
from league.core.routes import for_organisers, for_readers
from league.core.write import Caller


@for_readers
def in_force(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, game = caller.competition, caller.competition.plays
    rows = []
    for key, setting in game.settings.items():
        now, usual = (game.tell_setting(key, value) for value in (competition.settings[key], setting.default))
        rows.append((setting, now, "" if now == usual else usual))
    return page(
        request,
        f"{game.templates}/rules.html",
        caller,
        changed=[row for row in rows if row[2]],
        groups=[(group, list(within)) for group, within in groupby(rows, key=lambda row: row[0].group)],
        **game.rules_details(competition),
    )


@for_organisers
def change(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    form = HouseRulesForm(posted(request), known=competition.plays.settings, values=competition.settings)
    if form.is_valid():
        with refusals(form):
            announce(request, actions.change_rules(caller, settings=form.changes()))
            return redirect(competition.url("rules"))
    return page(request, "core/house_rules.html", caller, form=form)
