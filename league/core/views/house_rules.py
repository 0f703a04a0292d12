from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core import actions
from league.core.house_rules_form import HouseRulesForm
from league.core.routes import announce, for_organisers, for_readers, page, posted, refusals
from league.core.write import Caller


@for_readers
def in_force(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, game = caller.competition, caller.competition.plays
    rows = []
    for key, setting in game.settings.items():
        tell = game.tell_order if key == "table_order" else setting.tell
        value = competition.settings[key]
        rows.append((setting, tell(value), "" if value == setting.default else tell(setting.default)))  # type: ignore[arg-type]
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
