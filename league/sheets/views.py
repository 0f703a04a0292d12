"""A competition's data: exports, and imports with their preview."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from league.core.journal.write import Caller
from league.core.system import address
from league.core.web.access import for_organisers, for_readers
from league.core.web.params import ParamsForm, RowField
from league.core.web.previews import (
    PreviewForm,
    with_preview,
)
from league.core.web.responses import announce, page, refusals
from league.sheets import exporting
from league.sheets.actions import imports
from league.sheets.files.decoding import ENCODINGS, WrongEncoding
from league.sheets.files.writing import FORMATS
from league.sheets.forms import ChoicesForm, UploadForm
from league.sheets.models import Upload
from league.sheets.questions import NEW_TEAMS, Question
from league.sheets.sheet import imported_sheets, sheets_of
from league.sheets.tables.finding import Choices
from league.sheets.tables.table import Table
from rules.refusal import Refusal

MOST_SHOWN, MOST_HEADINGS = 200, 60
KEPT_FOR = timedelta(days=1)


@for_readers
def data(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    return page(
        request,
        "sheets/data.html",
        caller,
        sheets=sheets_of(competition),
        formats=list(FORMATS),
        live=address.site_url(request) + competition.url("export", "standings", "csv"),
        imports=competition.imports.filter(action__is_live=True)
        .select_related("action__actor")
        .only("competition", "action")
        .reverse()[:20]
        if caller.is_organiser
        else [],
    )


@for_readers
def export(request: HttpRequest, caller: Caller, sheet: str, format: str) -> HttpResponse:
    try:
        content = exporting.export(caller.competition, sheet, format)
    except Refusal as refusal:
        raise Http404 from refusal
    disposition = content_disposition_header(format != "json", f"{caller.competition.slug}-{sheet}.{format}")
    headers = {"Content-Disposition": disposition or "", "Cache-Control": "private, no-cache"}
    return HttpResponse(content, FORMATS[format].content_type, headers=headers)


@for_organisers
def upload(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid() and caller.user:
        with refusals(form):
            name, content = form.content()
            # The preview has a list of encodings to choose from.
            with suppress(WrongEncoding):
                imports.read_tables(competition, content, Choices())
            Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
            theirs = competition.uploads.filter(user=caller.user)
            theirs.filter(pk__in=list(theirs.order_by("-pk").values_list("pk", flat=True)[4:])).delete()
            kept = competition.uploads.create(user=caller.user, name=name, content=content)
            return redirect(competition.url("check-import", kept.pk))
    return page(request, "sheets/upload.html", caller, form=form, sheets=imported_sheets(competition))


def _to_match(tables: Sequence[Table], left_out: Collection[str]) -> list[dict[str, Any]]:
    """Each heading once, however many tabs have it: open, if it needs an answer or has had one."""
    found: dict[str, dict[str, Any]] = {}
    for table in tables:
        if table.tab in left_out:
            continue
        unknown = set(table.unknown)
        for each in table.headings:
            is_open = each in table.at_fault or bool(each.said) or (each in unknown and bool(table.faults))
            found.setdefault(
                each.label,
                {
                    "heading": each,
                    "id": len(found),
                    "example": table.examples.get(each.index, "")[:40],
                    "is_open": is_open,
                },
            )
    return list(found.values())[:MOST_HEADINGS]


def _by_kind(asked: Sequence[Question], choices: Choices) -> list[dict[str, Any]]:
    """Where there are several of a kind, one answer can do for all those that have none of their own."""
    kinds = defaultdict(list)
    for each in sorted(asked, key=lambda each: each.kind != NEW_TEAMS):
        kinds[each.kind].append(each)
    return [
        {
            "kind": kind,
            "shown": [(each, choices.answers.get(each.key)) for each in its[:MOST_SHOWN]],
            "unshown": len(its[MOST_SHOWN:]),
            "for_all": its[0].answers
            if len(its) > 2 and all(each.answers == its[0].answers for each in its)
            else None,
            "answer": choices.answers.get(kind),
        }
        for kind, its in kinds.items()
    ]


@for_organisers
def check(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    competition, choices = caller.competition, ChoicesForm(request.GET).choices()
    if request.method == "POST" and (done := caller.already_done()):
        announce(request, done)
        return redirect(competition)
    kept = get_object_or_404(competition.uploads, pk=id, user=caller.user)
    tables: list[Table] = []
    asked: list[Question] = []
    context: dict[str, Any] = {}
    try:
        tables = imports.read_tables(competition, bytes(kept.content), choices)
        previewed = PreviewForm(request.POST).get("previewed", "")
        done = imports.import_sheets(
            caller, tables=tables, source=kept.name, choices=choices, previewed=previewed
        )
    except imports.NotSaved as shown:
        asked = shown.outcome.asked
        context = {"outcome": shown.outcome, "is_stale": request.method == "POST"}
    except imports.NotImported as refused:
        asked, unclear = refused.asked, dict.fromkeys(refused.unclear_dates)
        context = {
            "faults": [each for each in refused.faults if each.cause not in unclear],
            "not_read": refused.not_read,
            "unanswered": len(refused.questions) + bool(unclear),
            "unclear_date": next(iter(unclear), ""),
        }
    except Refusal as refusal:
        context = {"refusal": refusal, "asks_about_encoding": isinstance(refusal, WrongEncoding)}
    else:
        kept.delete()
        announce(request, done)
        if not done:
            messages.success(request, "That is all here already, so nothing changed.")
        return redirect(competition)
    headings, read = _to_match(tables, choices.tabs_left_out), [table.sheet for table in tables]
    return page(
        request,
        "sheets/check.html",
        caller,
        upload=kept,
        tables=tables,
        choices=choices,
        encodings=ENCODINGS,
        encoding=choices.encoding or (tables[0].encoding if tables else ""),
        questions=_by_kind(asked, choices),
        unknown=[each for each in headings if each["is_open"]],
        known=[each for each in headings if not each["is_open"]],
        sheets=[
            each
            for each in imported_sheets(competition)
            if each in read or None in read or context.get("faults")
        ],
        most_shown=MOST_SHOWN,
        **context,
    )


@for_organisers
@require_POST
def undo(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(request.POST, **{"import": RowField(caller.competition.imports.all())})
    then = caller.competition.url("data")
    with refusals(request):
        done = form.require("import")
        act = partial(imports.undo_import, caller, done=done)
        return with_preview(request, caller, act, "sheets/undo.html", then=then, done=done)
    return redirect(then)
