from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller
from league.core.models.writing import About
from league.core.web.access import for_organisers, for_readers
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.writing.about import edit_about, organisers_of
from league.core.writing.forms import AboutForm


@for_readers
def about(request: HttpRequest, caller: Caller) -> HttpResponse:
    about = About.of(caller.competition)
    organisers = [] if about.contact else organisers_of(caller.competition)
    return page(request, "core/writing/about.html", caller, about=about, organisers=organisers)


@for_organisers
def edit(request: HttpRequest, caller: Caller) -> HttpResponse:
    about = About.of(caller.competition)
    form = AboutForm(posted(request), about=about)
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, edit_about(caller, parts=form.cleaned_data))
            return redirect(about)
    return page(request, "core/writing/about_form.html", caller, form=form, filled=filled)
