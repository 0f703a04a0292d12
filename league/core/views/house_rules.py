from functools import partial
from itertools import groupby

from django.http import HttpRequest, HttpResponse

from league.core.competitions.house_rules import change_rules
from league.core.competitions.house_rules_form import HouseRulesForm
from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.web.access import for_organisers, for_readers
from league.core.web.pages import own_or, pages_of
from league.core.web.previews import (
    is_back_from_preview,
    with_preview,
)
from league.core.web.responses import page, posted, refusals
from league.core.web.sharing import shared
from league.core.web.stale import filled_from


@for_readers
def in_force(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, game = caller.competition, game_of(caller.competition)
    rows = []
    for key, setting in game.open_settings.items():
        now, usual = (game.tell_setting(key, value) for value in (competition.settings[key], setting.default))
        rows.append((setting, now, "" if now == usual else usual))
    return page(
        request,
        own_or("core/rules.html", competition),
        caller,
        changed=[row for row in rows if row[2]],
        groups=[(group, list(within)) for group, within in groupby(rows, key=lambda row: row[0].group)],
        **shared(request, competition, "rules", lambda: pages_of(competition).rules(competition)),
    )


@for_organisers
def change(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    form = HouseRulesForm(
        posted(request), known=game_of(competition).open_settings, values=competition.settings
    )
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid() and not is_back_from_preview(request):
        with refusals(form):
            act = partial(
                change_rules,
                caller,
                settings=form.changes(),
                for_played_too=form.cleaned_data["for_played_too"],
            )
            return with_preview(request, caller, act, "core/check_rules.html", then=competition.url("rules"))
    return page(request, "core/house_rules.html", caller, form=form, filled=filled)
