from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions import chapters
from campaigns.forms.chapters import ChapterForm
from campaigns.queries.campaign import Campaign
from campaigns.queries.chronicle import Chronicle
from league.core.journal.write import Caller
from league.core.web.access import for_organisers
from league.core.web.responses import announce, page, posted, refusals, unless_removed
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part


@for_organisers
def write(request: HttpRequest, caller: Caller, chapter: int | None = None) -> HttpResponse:
    """A chapter that was removed while someone was changing it can be saved as a new one."""
    row = None if chapter is None else unless_removed(request, caller.competition.chapters, chapter)
    form = ChapterForm(posted(request), chronicle=Chronicle(Campaign(caller.competition)), chapter=row)
    filled = filled_from(request, caller, *([form] if row else []))
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            if row:
                announce(request, chapters.change_chapter(caller, chapter=row, **form.cleaned_data))
            else:
                announce(request, chapters.write_chapter(caller, **form.cleaned_data))
            return redirect(row or caller.competition.chapters.order_by("id").last() or caller.competition)
    return page(request, "campaigns/chapter_form.html", caller, form=form, filled=filled, chapter=row)


@for_organisers
def remove(request: HttpRequest, caller: Caller, chapter: int) -> HttpResponse:
    if row := unless_removed(request, caller.competition.chapters, chapter):
        filled = filled_from(request, caller, Part("Title", row.title), Part("The chapter", row.text))
        if request.method != "POST" or not (filled.was_compared and filled.is_fresh):
            return page(request, "campaigns/chapter_removal.html", caller, chapter=row, filled=filled)
        with refusals(request):
            announce(request, chapters.remove_chapter(caller, chapter=row))
    return redirect(caller.competition.url("chronicle"))
