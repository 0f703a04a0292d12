"""A competition's data: exports, and imports with their preview."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from league.core import address
from league.core.responses import announce, page, refusals, row_in
from league.core.routes import for_organisers, for_readers
from league.core.write import Caller
from league.sheets import actions, exporting
from league.sheets.files.cells import DAY_FIRST, MONTH_FIRST
from league.sheets.files.grid import MOST_BYTES
from league.sheets.files.writing import FORMATS
from league.sheets.models import Upload
from league.sheets.names import quoted
from league.sheets.rows import Faults
from league.sheets.sheet import SHEETS, imported_sheets
from league.sheets.tables import Choices, Table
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
        sheets=SHEETS[competition.game],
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


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        max_length=255,
        help_text="CSV, TSV, xlsx or ods, up to 5 MB. A workbook can hold every sheet.",
        error_messages={"empty": "That file is empty."},
    )
    cells = forms.CharField(
        label="Or paste cells",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
        help_text="Copy them from your spreadsheet, with their headings.",
    )

    def content(self) -> tuple[str, bytes]:
        file, cells = self.cleaned_data["file"], self.cleaned_data["cells"]
        if bool(file) == bool(cells.strip()):
            raise Refusal("Choose a file or paste some cells" + (", but not both." if file else "."))
        return (quoted(file.name), file.read(MOST_BYTES + 1)) if file else ("pasted cells", cells.encode())


@for_organisers
def upload(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid() and caller.user:
        with refusals(form):
            name, content = form.content()
            actions.read_tables(competition, content, Choices())
            Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
            theirs = competition.uploads.filter(user=caller.user)
            theirs.filter(pk__in=list(theirs.order_by("-pk").values_list("pk", flat=True)[4:])).delete()
            kept = competition.uploads.create(user=caller.user, name=name, content=content)
            return redirect(competition.url("check-import", kept.pk))
    return page(request, "sheets/upload.html", caller, form=form, sheets=imported_sheets(competition))


def _choices(request: HttpRequest) -> Choices:
    said = request.GET
    columns = {key.removeprefix("as:"): value for key, value in said.items() if key.startswith("as:")}
    return Choices(
        columns={label: str(column) for label, column in columns.items() if column},
        tabs_left_out=said.getlist("without"),
        dates=next((each for each in (DAY_FIRST, MONTH_FIRST) if each == said.get("dates")), ""),
    )


def _to_match(tables: Sequence[Table]) -> list[dict[str, Any]]:
    """Each heading once, however many tabs have it: open, if it needs an answer or has had one."""
    found: dict[str, dict[str, Any]] = {}
    for table in tables:
        if not (table.sheet or table.faults):
            continue
        unknown = set(table.unknown)
        for each in table.headings:
            is_at_fault = any(each.place in str(fault) for fault in table.faults)
            is_open = is_at_fault or bool(each.said) or each in unknown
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


@for_organisers
def check(request: HttpRequest, caller: Caller, id: int) -> HttpResponse:
    competition, choices = caller.competition, _choices(request)
    if request.method == "POST" and (done := caller.already_done()):
        announce(request, done)
        return redirect(competition)
    kept = get_object_or_404(competition.uploads, pk=id, user=caller.user)
    tables: list[Table] = []
    context: dict[str, Any] = {}
    try:
        tables = actions.read_tables(competition, bytes(kept.content), choices)
        previewed = request.POST.get("previewed", "")
        done = actions.import_sheets(
            caller, tables=tables, source=kept.name, dates=choices.dates, previewed=previewed
        )
    except actions.NotSaved as shown:
        context = {"outcome": shown.outcome, "is_stale": request.method == "POST"}
    except Faults as refused:
        context = {"faults": refused.faults, "asks_about_dates": isinstance(refused, actions.DatesUnclear)}
    except Refusal as refusal:
        context = {"refusal": refusal}
    else:
        kept.delete()
        announce(request, done)
        if not done:
            messages.success(request, "That is all here already, so nothing changed.")
        return redirect(competition)
    headings, read = _to_match(tables), [table.sheet for table in tables]
    return page(
        request,
        "sheets/check.html",
        caller,
        upload=kept,
        tables=tables,
        choices=choices,
        unknown=[each for each in headings if each["is_open"]],
        known=[each for each in headings if not each["is_open"]],
        sheets=[
            each
            for each in imported_sheets(competition)
            if each in read or None in read or "faults" in context
        ],
        most_shown=MOST_SHOWN,
        **context,
    )


@for_organisers
@require_POST
def undo(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        announce(
            request,
            actions.undo_import(caller, done=row_in(request, "import", caller.competition.imports.all())),
        )
    return redirect(caller.competition.url("data"))
