from typing import cast

from django.http import HttpRequest, HttpResponse

from league.core.game.interface import GAMES
from league.core.models import User
from league.core.views.one_offs import to_the_table
from league.core.web.access import for_signed_in, phone_of, request_key
from league.core.web.responses import page, posted, refusals
from league.dreadball.actions.exhibitions import start_exhibition
from league.dreadball.forms.exhibitions import ExhibitionForm


@for_signed_in
def new_exhibition(request: HttpRequest) -> HttpResponse:
    game, user = GAMES["dreadball"], cast(User, request.user)
    form = ExhibitionForm(posted(request), game=game, user=user)
    if form.is_valid():
        with refusals(form):
            return to_the_table(
                start_exhibition(
                    user,
                    budget=form.cleaned_data["budget"],
                    extra_players=form.cleaned_data["extra_players"],
                    sides=form.sides(),
                    request_key=request_key(request),
                    phone=phone_of(request),
                )
            )
    return page(request, "dreadball/new_exhibition.html", game=game, form=form)
